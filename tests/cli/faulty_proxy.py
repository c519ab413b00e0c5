"""A loopback proxy that fails as networks and gateways do, by a seed.

    with FaultyProxy(server.url, "503", share=0.005, seed=1) as proxy:
        catspec.check(f"iceberg-rest:{proxy.url}")

As a command, it prints `ready URL`, and its counts when it is ended.
"""

import argparse
import contextlib
import http.client
import random
import signal
import socket
import struct
import threading
from urllib.parse import urlsplit

from rest_server import LoopbackServer, html_page, read_message, response

FAULTS = {
    "503": "a 503 without a body, before the work",
    "403": "a 403 without a body, before the work",
    "gateway": "a 408, 502 or 504 with an HTML page, after the work",
    "reset": "a reset connection, before or after the work",
    "hang": "no reply",
    "refuse": "a reset, and from then on no connection is taken",
}


class FaultyProxy(LoopbackServer):
    """Passes requests on to the origin of `upstream`, whose path `url` keeps.

    `fault`, a key of FAULTS, meets a `share` of the requests from number `start` on, or of the
    writes among them, until it has met `burst` of them. `requests` and `faults` count.
    """

    def __init__(
        self, upstream, fault, *, share=1.0, start=1, burst=None, writes_only=False, seed=1, port=0
    ):
        if fault not in FAULTS:
            raise ValueError(f"unknown fault: {fault}")
        super().__init__(port)
        self.upstream = urlsplit(upstream)
        self.url += self.upstream.path
        self.fault, self.share, self.start, self.burst = fault, share, start, burst
        self.writes_only = writes_only
        self.random = random.Random(seed)
        self.lock = threading.Lock()
        self.requests = 0
        self.faults = 0
        self.placeholder = socket.socket()

    def __exit__(self, *_):
        self.stop()
        self.placeholder.close()

    def draw(self, method):
        """Counts a request. Gives None to pass it on, or else a number to vary its fault by."""
        with self.lock:
            self.requests += 1
            spared = self.writes_only and method in ("GET", "HEAD")
            if spared or self.requests < self.start or self.faults == self.burst:
                return None
            if self.random.random() >= self.share:
                return None
            self.faults += 1
            return self.random.randrange(6)

    def converse(self, connection, stream):
        secure = self.upstream.scheme == "https"
        opener = http.client.HTTPSConnection if secure else http.client.HTTPConnection
        with contextlib.closing(opener(self.upstream.netloc)) as upstream:
            while message := read_message(stream):
                reply = self.reply_to(message, upstream)
                if reply is None:
                    no_linger = struct.pack("ii", 1, 0)
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
                    return
                connection.sendall(reply)

    def reply_to(self, message, upstream):
        """The bytes to send, or None to reset the connection."""
        method = message[0].split(" ")[0]
        variant = self.draw(method)
        if variant is None:
            return forward(message, upstream)
        match self.fault:
            case "503" | "403":
                return response(method, int(self.fault))
            case "gateway":
                forward(message, upstream)
                return html_page(method, (408, 502, 504)[variant % 3])
            case "hang":
                return b""
            case "reset" if variant % 2:
                forward(message, upstream)
            case "refuse":
                self.stop()
                # Keeps the port, so that the client cannot reach another program there.
                self.placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                self.placeholder.bind(("127.0.0.1", self.port))
        return None


def forward(message, upstream):
    """The upstream's reply, with its status, content type and body."""
    first, headers, body = message
    method, target, _ = first.split(" ")
    headers.pop("host", None)
    try:
        upstream.request(method, target, body or None, headers)
        reply = upstream.getresponse()
        content_type = reply.getheader("Content-Type", "application/octet-stream")
        return response(method, reply.status, reply.read(), content_type)
    except (OSError, http.client.HTTPException):
        upstream.close()
        return html_page(method, 502)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("upstream", help="the server's URL")
    meanings = "; ".join(f"{name}: {meaning}" for name, meaning in FAULTS.items())
    parser.add_argument("fault", choices=FAULTS, help=meanings)
    parser.add_argument("--share", type=float, default=1.0, help="of requests that fail")
    parser.add_argument("--start", type=int, default=1, help="the first request that may fail")
    parser.add_argument("--burst", type=int, help="how many fail at most")
    parser.add_argument("--writes-only", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--port", type=int, default=0)
    proxy = FaultyProxy(**vars(parser.parse_args()))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    proxy.run_until_ended()
    print(f"{proxy.requests} requests, {proxy.faults} faults")


if __name__ == "__main__":
    main()
