"""The `step` of a program that has a store of its own, where every error is the library's."""

from collections.abc import Callable
from typing import Any

from catspec_bridge.reproduction.runtime import outcomes, report_result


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
