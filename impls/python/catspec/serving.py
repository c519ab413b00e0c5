"""Answers the command's calls from an object of this process.

All calls run on the caller's thread, since an object may be bound to it: SQLAlchemy gives each
thread an in-memory SQLite database of its own.
"""

import json
import os
import selectors
import socket
import subprocess
from contextlib import suppress

from catspec import programs, relay
from catspec.objects import Answer, connector_for

_SECONDS_BETWEEN_POLLS = 0.05


class _Connection:
    """The pipes of one relay, which ends when they are closed."""

    def __init__(self, descriptors: list[int], answer: Answer) -> None:
        self._descriptors = descriptors
        self.calls, self._replies, _ = descriptors
        self._answer = answer
        self._unread = b""

    def answer_what_has_come(self) -> bool:
        """Whether more may come."""
        received = os.read(self.calls, 1 << 16)
        *lines, self._unread = (self._unread + received).split(b"\n")
        for line in lines:
            call = json.loads(line)
            try:
                reply = self._answer(call)
            except BaseException:
                # The command needs this connection to clean up.
                self._write(json.dumps({"seq": call["seq"], "error": "Unknown"}).encode() + b"\n")
                raise
            self._write(reply)
        return bool(received)

    def _write(self, reply: bytes) -> None:
        # The command has left if the call took longer than --timeout.
        with suppress(BrokenPipeError), open(self._replies, "wb", closefd=False) as replies:
            replies.write(reply)

    def close(self) -> None:
        for descriptor in self._descriptors:
            os.close(descriptor)


class ObjectServer:
    """Serves one object to a command that has TARGET, `environment()` and `descriptor`."""

    TARGET = f"exec:python3 -m {relay.__name__}"

    def __init__(self, catalog: object) -> None:
        self._connect = connector_for(catalog)
        self._ours, self._theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        self.descriptor = self._theirs.fileno()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._ours, selectors.EVENT_READ)

    def environment(self) -> dict[str, str]:
        return {
            relay.SOCKET_VARIABLE: str(self.descriptor),
            "PYTHONPATH": str(programs.PACKAGE.parent),
            # A catspec.py in the working directory is not this package.
            "PYTHONSAFEPATH": "1",
        }

    def serve(self, command: subprocess.Popen[bytes]) -> None:
        """Answers until the command ends. After an exception it can be called again."""
        while command.poll() is None:
            for ready, _ in self._selector.select(_SECONDS_BETWEEN_POLLS):
                if ready.data is None:
                    self._accept()
                elif not ready.data.answer_what_has_come():
                    self._drop(ready.data)

    def close(self) -> None:
        for key in list(self._selector.get_map().values()):
            if key.data is not None:
                self._drop(key.data)
        self._selector.close()
        self._ours.close()
        self._theirs.close()

    def _accept(self) -> None:
        _, descriptors, _, _ = socket.recv_fds(self._ours, 1, 3)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        connection = _Connection(descriptors, self._connect())
        self._selector.register(connection.calls, selectors.EVENT_READ, connection)

    def _drop(self, connection: _Connection) -> None:
        self._selector.unregister(connection.calls)
        connection.close()
