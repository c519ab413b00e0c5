"""Runs `catspec check`, and reads its report."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO

from catspec import programs
from catspec.report import CouldNotCheckError, Report

Value = str | int | float | os.PathLike[str]
Flag = Value | bool | Iterable[Value] | Mapping[str, Value | bool] | None

_STATUS_OF_VERDICT = {"conforms": 0, "deviates": 1}


def check(
    target: object = None,
    *,
    config: str | os.PathLike[str] | None = None,
    conf: Mapping[str, Value | bool] | None = None,
    out: str | os.PathLike[str] | None = None,
    **flags: Flag,
) -> Report:
    """Checks a catalog, and gives the report. Raises CouldNotCheckError if there is no verdict.

    `target` is a target of the command, such as "pyiceberg:sql", or None if `config` has one. Or it
    is an object, which is called on this thread: a PyIceberg or pypaimon catalog, or an adapter
    with the method `answer(call)`.

    Each keyword is a flag: `fail_on="data-loss"` is `--fail-on data-loss`. True gives a switch, a
    list repeats the flag, a mapping gives its pairs, and None leaves it out. `conf` stays off the
    command line, unless `config` is given too. Without `out`, the reports go to a temporary folder,
    which is kept only if they tell of a failure.
    """
    if "help" in flags:
        raise TypeError("help is no flag of a check; run: catspec check --help")
    if not isinstance(conf, Mapping | None):
        raise TypeError("conf takes a mapping of the catalog's options")
    piped = ""
    if conf and config is None:
        piped, config, conf = _as_config(conf), "/dev/stdin", None
    words = _words({"config": config, "conf": conf, **flags})

    folder = Path(tempfile.mkdtemp(prefix="catspec-") if out is None else out).absolute()
    keeps = out is not None
    try:
        status, text = _run(target, [f"--out={folder}", *words], piped)
        file = folder / "report.json"
        data = json.loads(file.read_bytes()) if file.is_file() else None
        keeps = keeps or (data is not None and status != 0)
    finally:
        if not keeps:
            shutil.rmtree(folder)

    report = None if data is None else Report(status == 0, text, data, folder if keeps else None)
    if report is None or _STATUS_OF_VERDICT.get(report.data["verdict"]) != status:
        raise CouldNotCheckError(f"{text}(catspec ended with status {status})", report)
    return report


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str | int | float | os.PathLike):
        raise TypeError(f"a flag takes text, numbers and paths, not {type(value).__name__}")
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _pairs(mapping: Mapping[str, object]) -> list[str]:
    return [f"{key}={_text(value)}" for key, value in mapping.items()]


def _words(flags: Mapping[str, Flag]) -> list[str]:
    words = []
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            values = _pairs(value)
        elif isinstance(value, Iterable) and not isinstance(value, str | bytes):
            values = [_text(each) for each in value]
        else:
            values = [] if value is None else [_text(value)]
        for text in values:
            # After a bare `=`, the command would take the next word for the value.
            words += [f"{flag}={text}"] if text else [flag, ""]
    return words


def _as_config(conf: Mapping[str, object]) -> str:
    """TOML with these pairs. Its strings are JSON's, but for DEL and catspec's variables."""
    pairs = json.dumps(_pairs(conf), ensure_ascii=False)
    return "conf = " + pairs.replace("\x7f", r"\u007f").replace("${", "$${")


def _run(target: object, words: list[str], piped: str) -> tuple[int, str]:
    """Gives the command's exit status, and all that it printed."""
    with ExitStack() as stack:
        output = stack.enter_context(tempfile.TemporaryFile())
        wait: Callable[[subprocess.Popen[bytes]], object] = subprocess.Popen.wait
        environment, inherited = programs.environment(), []
        if not isinstance(target, str | None):
            from catspec.serving import ObjectServer

            server = stack.enter_context(closing(ObjectServer(target)))
            target, wait, inherited = server.TARGET, server.serve, [server.descriptor]
            environment |= server.environment()
        if target is not None:
            words = [*words, "--", target] if target.startswith("-") else [target, *words]
        process = _start(words, environment, inherited, output)
        try:
            assert process.stdin is not None
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(piped.encode())
            wait(process)
        except BaseException:
            _stop(process, wait)
            raise
        output.seek(0)
        return process.returncode, output.read().decode(errors="replace")


def _start(
    words: list[str], environment: dict[str, str], inherited: list[int], output: IO[bytes]
) -> subprocess.Popen[bytes]:
    try:
        # In a session of its own, it hears of Ctrl-C once, from `_stop`.
        return subprocess.Popen(
            [programs.command(), "check", *words],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            env=environment,
            pass_fds=inherited,
            start_new_session=True,
        )
    except OSError as error:
        raise CouldNotCheckError(f"cannot start {programs.command()}: {error.strerror}") from error


def _stop(
    process: subprocess.Popen[bytes], wait: Callable[[subprocess.Popen[bytes]], object]
) -> None:
    """Lets the command remove what it made in the catalog, unless that is interrupted too."""
    process.terminate()
    try:
        while process.poll() is None:
            with suppress(Exception):
                wait(process)
    finally:
        process.kill()
        process.wait()
