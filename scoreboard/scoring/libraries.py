"""Released Python libraries, each in a virtual environment that is kept for the next run."""

import fcntl
import hashlib
import os
import subprocess
import sys
from pathlib import Path

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "catspec/libraries"


def python_with(*pip_arguments: str) -> Path:
    """The interpreter of an environment into which pip has installed just this."""
    key = hashlib.sha256(repr((sys.version, sys.base_prefix, pip_arguments)).encode())
    folder = _CACHE / key.hexdigest()[:16]
    python, complete = folder / "bin/python3", folder / "complete"
    _CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another run may be installing the same
        if not complete.exists():
            venv = [sys.executable, "-m", "venv", "--clear", "--without-pip", str(folder)]
            subprocess.run(venv, check=True)
            pip = [sys.executable, "-m", "pip", "--python", str(python), "install", "--quiet"]
            subprocess.run([*pip, "--disable-pip-version-check", *pip_arguments], check=True)
            complete.write_text(" ".join(pip_arguments))
    return python
