"""Runs `catspec record --listen`, and a server that answers as a test tells it to."""

import contextlib
import http.client
import json
import signal
import socket
import subprocess
from pathlib import Path

from rest_server import LoopbackServer, response


class Recording:
    """The proxy before `upstream`, inside a `with`. Afterwards it has `status` and `stderr`."""

    def __init__(self, program, upstream, trace, *flags, listen="127.0.0.1:0", **keywords):
        self.trace = Path(trace)
        command = [program, "record", "--out", trace, "--listen", listen, *flags]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([*command, f"iceberg-rest:{upstream}"], **pipes, **keywords)
        line = self.process.stdout.readline()
        assert line.startswith("Listening on "), self.process.communicate()
        self.url = line.split()[-1]
        self.address = ("127.0.0.1", int(self.url.rpartition(":")[2]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
            self.stderr = self.process.communicate(timeout=60)[1]
            self.status = self.process.returncode

    @property
    def steps(self):
        return [json.loads(line) for line in self.trace.read_text("utf-8").splitlines()[1:]]

    def ask(self, method, target, body=None, headers=None):
        """The status and the body of the response. A body that is not bytes is sent as JSON."""
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with contextlib.closing(http.client.HTTPConnection(*self.address, timeout=60)) as client:
            client.request(method, target, payload, headers or {})
            answer = client.getresponse()
            return answer.status, answer.read()

    def exchange(self, request):
        """Sends these bytes, and gives all that come back."""
        with socket.create_connection(self.address, timeout=60) as client:
            client.sendall(request)
            client.shutdown(socket.SHUT_WR)
            return b"".join(iter(lambda: client.recv(1 << 20), b""))


def answer(status, body=None, headers=""):
    """The bytes of a response. A body that is not bytes is sent as JSON."""
    payload = (
        b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
    )
    return response("GET", status, payload).replace(b"\r\n", f"\r\n{headers}".encode(), 1)


def error(status, kind, message="no"):
    return answer(status, {"error": {"code": status, "type": kind, "message": message}})


class ScriptedServer(LoopbackServer):
    """Gives `answers` in turn: bytes, None to hang up, or a function that gives either.

    `received` has the bytes of each request.
    """

    def __init__(self, *answers):
        super().__init__()
        self.answers = list(answers)
        self.received = []

    def converse(self, connection, stream):
        while head := b"".join(iter(lambda: stream.readline().removeprefix(b"\r\n"), b"")):
            length = head.lower().partition(b"\r\ncontent-length:")[2].partition(b"\r\n")[0]
            self.received.append(head + b"\r\n" + stream.read(int(length or 0)))
            reply = self.answers.pop(0)
            reply = reply() if callable(reply) else reply
            if reply is None:
                return
            connection.sendall(reply)
