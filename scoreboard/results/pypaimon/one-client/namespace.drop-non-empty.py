# Repeats a finding, seen with pypaimon 2.1.0. The calls are at the end.
# Needs: pip install 'pypaimon'
# Prints "reproduced" and exits 1 if the last call ends as recorded; else exits 0.
# Rule: 'namespace.drop-non-empty'
# Statement: 'Without cascade, a namespace that holds a table, a view or a namespace is not dropped.'
# Allowed: 'an error'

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
from pypaimon import CatalogFactory
from pypaimon import Schema
from pypaimon.common.identifier import Identifier
from pypaimon.schema import data_types as types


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


folder = temporary_folder()
options = {
    'warehouse': f'{folder}/warehouse',
}


def open_catalog():
    return CatalogFactory.create(dict(options))


catalog, held = open_catalog(), None


@step
def step_1_create_namespace():
    catalog.create_database('a', ignore_if_exists=False, properties={})


@step
def step_2_create_table():
    fields = [
        types.DataField(0, 'x', types.AtomicType('INT')),
    ]
    schema = Schema(fields)
    catalog.create_table(Identifier('a', '.t'), schema, ignore_if_exists=False)


@step
def step_3_drop_namespace():
    catalog.drop_database('a', ignore_if_not_exists=False, cascade=False)


recorded = {'ok': None}
sys.exit(verdict(outcomes[-1], recorded))
