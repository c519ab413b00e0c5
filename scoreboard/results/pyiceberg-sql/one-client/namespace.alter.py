# Repeats a finding, seen with pyiceberg 0.12.0. The calls are at the end.
# Needs: pip install 'pyiceberg[sql-sqlite,pyarrow]'
# Prints "reproduced" and exits 1 if the last call ends as recorded; else exits 0.
# Rule: 'namespace.alter'
# Statement: 'alterNamespace sets and removes the properties that it is told to, and does nothing else.'
# Allowed: 'true'

import sys

# Exit with 2 if the program itself fails, since 1 means "reproduced".
sys.excepthook = lambda *error: (sys.__excepthook__(*error), sys.exit(2))

import atexit
import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from typing import Any
from pyiceberg.catalog import Catalog
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.exceptions import NoSuchNamespaceError


outcomes: list[dict[str, Any]] = []


def temporary_folder() -> str:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def report_result(call: Callable[[], Any], result: Any) -> None:
    outcomes.append({"ok": result})
    plain = isinstance(result, bool | str | list | dict)
    print(f"{call.__name__}: {repr(result) if plain else 'done'}")


def step(call: Callable[[], Any]) -> None:
    """Makes the call at once, and prints and keeps its outcome."""
    try:
        result = call()
    except ImportError:
        raise
    except Exception as error:
        outcomes.append({"raised": type(error).__name__})
        print(f"{call.__name__}: raised {type(error).__name__}({str(error)!r})")
    else:
        report_result(call, result)


def verdict(outcome: Any, recorded: Any, ignore: str = "") -> int:
    """1 if the outcome is the recorded one, apart from the text `ignore`; 2 if nobody can tell."""
    if json.loads(json.dumps(outcome).replace(json.dumps(ignore)[1:-1], "")) == recorded:
        print("reproduced")
        return 1
    for number, other in enumerate(outcomes, 1):
        if "attribution" in other:
            print(f"cannot tell: step {number} failed for another cause ({other['attribution']})")
            return 2
    print(f"the catalog now behaves otherwise; the recorded outcome was {recorded!r}")
    return 0


def namespace_exists(catalog: Catalog, namespace: tuple[str, ...]) -> bool:
    """Before 0.11 most catalogs have no such method, and their callers load the properties."""
    if hasattr(catalog, "namespace_exists"):
        return catalog.namespace_exists(namespace)
    try:
        catalog.load_namespace_properties(namespace)
    except NoSuchNamespaceError:
        return False
    return True


folder = temporary_folder()
options = {
    'uri': f'sqlite:///{folder}/catalog.db',
    'warehouse': f'file://{folder}/warehouse',
}


def open_catalog():
    return SqlCatalog('sql', **options)


catalog, held = open_catalog(), None


@step
def step_1_create_namespace():
    catalog.create_namespace(('a',), {'k': 'w'})


@step
def step_2_alter_namespace():
    catalog.update_namespace_properties(('a',), removals={'k'})


@step
def step_3_namespace_exists():
    return namespace_exists(catalog, ('a',))


recorded = {'ok': False}
sys.exit(verdict(outcomes[-1], recorded))
