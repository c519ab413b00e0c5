"""Where the package's programs are, and the entry points that start them."""

import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NoReturn

PACKAGE = Path(__file__).resolve().parent
COULD_NOT_CHECK = 2


def command() -> Path:
    """In a wheel, the package's folder is also a prefix. A checkout has none, so CATSPEC_BIN."""
    own = PACKAGE / "bin/catspec"
    return own if own.exists() else Path(os.environ.get("CATSPEC_BIN", own))


def shared_folder() -> Path:
    """The folder of the command's bridges, schemas and config files."""
    return command().resolve().parents[1] / "share/catspec"


def environment() -> dict[str, str]:
    """Has the bridges use this Python, or else CATSPEC_PYTHON, as though it were activated."""
    python = os.environ.get("CATSPEC_PYTHON") or sys.executable
    folder, path = os.path.dirname(python), os.environ.get("PATH", os.defpath)
    if folder and folder != os.path.dirname(shutil.which("python3") or ""):
        path = folder + os.pathsep + path
    return {**os.environ, "PATH": path, "CATSPEC_PYTHON": python}


def _become(program: Path) -> NoReturn:
    # Python ignores these two, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execve(program, [str(program), *sys.argv[1:]], environment())
    except OSError as error:
        print(f"catspec: cannot start {program}: {error.strerror}", file=sys.stderr)
        sys.exit(COULD_NOT_CHECK)


def run_catspec() -> NoReturn:
    """Replaces this process, so signals and the exit status are the command's own."""
    _become(command())


def run_catspec_jvm() -> NoReturn:
    """The same for the JVM bridge's launcher."""
    _become(shared_folder() / "jvm/catspec-jvm")
