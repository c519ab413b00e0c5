"""Answers the adapter protocol, with a thread and a catalog instance for each client."""

import importlib
import json
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, BinaryIO

from catspec_bridge.arguments import Arguments
from catspec_bridge.errors import error_keys, failure_of
from catspec_bridge.json_lines import InputError, Json, read_objects
from catspec_bridge.masking import message_of
from catspec_bridge.snippet import Snippet, Spelling, as_function
from catspec_bridge.target import Target

PROTOCOL_VERSION = 1
MAX_CLIENTS = 1024


class Client:
    """One catalog instance, and the globals that its snippets run in. Used by one thread."""

    def __init__(self, target: Target, options: dict[str, str]) -> None:
        self._globals: dict[str, Any] = {}
        for module in target.runtime:
            self._globals.update(vars(importlib.import_module(module)))
        self._globals.update(options=options, held=None, staged={}, listed={})
        exec(as_function("open_catalog", [f"return {target.opening}"]), self._globals)
        self.run(["global catalog", "catalog = open_catalog()"])

    @property
    def catalog(self) -> Any:
        return self._globals["catalog"]

    def run(self, snippet: Snippet) -> Any:
        exec(as_function("call", snippet), self._globals)
        return self._globals["call"]()


class Server:
    """Answers the calls to one target."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._clients: dict[int, Client] = {}
        self._options: dict[str, str] | None = None  # set by a successful `initialize`
        self._settings: dict[str, Any] = {}  # whose secrets no message may show
        self._lasting = False

    def serve(self, calls: BinaryIO, replies: BinaryIO) -> None:
        """Reads calls until they end. Each client's calls run in the order of their arrival."""
        writing = threading.Lock()

        def answer(call: Json) -> None:
            reply = self.reply_to(call)
            with writing:
                replies.write(reply)
                replies.flush()

        threads: dict[int, ThreadPoolExecutor] = {}
        try:
            for line, call in read_objects(calls):
                client = call.get("client", 0)
                if type(client) is not int or not 0 <= client < MAX_CLIENTS:
                    raise InputError(f"line {line}: 'client' must be 0 to {MAX_CLIENTS - 1}")
                if client not in threads:
                    threads[client] = ThreadPoolExecutor(max_workers=1)
                answered = threads[client].submit(answer, call)
                if call.get("op") == "initialize":
                    answered.result()
        finally:
            for thread in threads.values():
                thread.shutdown()

    def reply_to(self, call: Json) -> bytes:
        """Makes the call on this thread, and gives the line with its result or its failure."""
        seq, client = call.get("seq"), call.get("client", 0)
        try:
            line = json.dumps({"seq": seq, "ok": self._result(client, Arguments(call))})
        except BaseException as error:  # a panic in a native library is no Exception
            catalog = self._clients[client].catalog if client in self._clients else None
            keys = error_keys(failure_of(error, catalog))
            line = json.dumps({"seq": seq, **keys, "message": message_of(error, self._settings)})
        return line.encode() + b"\n"

    def _result(self, client: int, call: Arguments) -> Any:
        if call.text("op") == "initialize":
            return self._initialize(client, call.properties("options"))
        if self._options is None:
            raise RuntimeError("no catalog is open: the first call must be 'initialize'")
        if not self._lasting and (call.text("op") == "reopen" or client not in self._clients):
            raise NotImplementedError("a second instance of this catalog would not find its store")
        snippet = self._target.translate(call, Spelling())
        if client not in self._clients:
            with self._opening():
                self._clients[client] = Client(self._target, self._options)
        self._target.check_sendable(call, self._clients[client].catalog)
        return self._clients[client].run(snippet)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        """What fails in here is not the catalog's answer to the call at hand."""
        try:
            yield
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            library = self._target.library
            raise RuntimeError(f"cannot open the {library} catalog: {cause}") from error

    def _initialize(self, client: int, given: dict[str, str]) -> Json:
        if self._options is not None:
            raise RuntimeError("the catalog is already initialized")
        target = self._target
        self._settings = dict(given)
        target.releases.require()
        with self._opening():
            options = target.prepare(given)
            self._clients[client] = Client(target, options)
            catalog = self._clients[client].catalog
            self._settings.update(target.settings(catalog))
            self._lasting = target.is_lasting(catalog)
        self._options = options
        return {
            "protocol": PROTOCOL_VERSION,
            "dialect": target.dialect,
            "interfaces": target.interfaces,
            "features": [*target.features(), *(["concurrent", "durable"] if self._lasting else [])],
            "product": f"{type(catalog).__name__} ({target.release()})",
        }
