"""catspec record --listen as an HTTP proxy and as a process."""

import gzip
import http.client
import json
import os
import resource
import signal
import socket
import ssl
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from rest_recording import Recording, ScriptedServer, answer, error

LISTING = answer(200, {"namespaces": [["a"]]})
NEW_NAMESPACE = ("POST", "/v1/namespaces", {"namespace": ["a"]})


def record(catspec, upstream, *flags, **keywords):
    return Recording(catspec.program, upstream, catspec.folder / "t.jsonl", *flags, **keywords)


def message(first, *headers, body=b""):
    return "\r\n".join([first, *headers, "", ""]).encode() + body


def test_a_request_and_its_response_pass_byte_for_byte(catspec):
    target = "/v1/a%2Fb/namespaces/x%1Fy+z//é?q=a+b%26?c&q=&r"
    packed = gzip.compress(os.urandom(3 << 20), 1)
    kept = [
        "x-twice: 1",
        "x-twice: 2",
        "X-Escaped: a%20b+c%0A",
        "X-Long: " + "x" * 30000,
        "X-Empty: ",
        "Range: bytes=0-1",
        "Accept-Encoding: gzip, br",
        "Content-Encoding: gzip",
        f"Content-Length: {len(packed)}",
    ]
    hop_by_hop = ["Connection: keep-alive, X-Hop", "X-Hop: 1", "Keep-Alive: timeout=5"]
    first = "HTTP/1.1 299 Quite Fine"
    with (
        ScriptedServer(message(first, *hop_by_hop, *kept, body=packed)) as server,
        record(catspec, server.url + "/base/") as proxy,
    ):
        request = message(f"PURGE {target} HTTP/1.1", "Host: x", *hop_by_hop, *kept, body=packed)
        assert proxy.exchange(request) == message(first, *kept, body=packed)
    host = f"Host: 127.0.0.1:{server.port}"
    sent = message(f"PURGE /base{target} HTTP/1.1", host, *kept, body=packed)
    assert server.received == [sent.replace(b"X-Empty: ", b"X-Empty:")]


def test_chunks_and_interim_responses_belong_to_one_connection(catspec):
    chunked, chunks = "Transfer-Encoding: chunked", b"1\r\n{\r\n1\r\n}\r\n0\r\n\r\n"
    hints = message("HTTP/1.1 103 Early Hints", "Link: x")
    reply = hints + message("HTTP/1.1 200 OK", "X-Folded: a", " b", chunked, body=chunks)
    with ScriptedServer(reply) as server, record(catspec, server.url) as proxy:
        request = message("POST /x HTTP/1.1", "Expect: 100-continue", chunked, body=chunks)
        assert proxy.exchange(request) == message("HTTP/1.1 100 Continue") + message(
            "HTTP/1.1 200 OK", "X-Folded: a b", "Content-Length: 2", body=b"{}"
        )
    host = f"Host: 127.0.0.1:{server.port}"
    assert server.received == [message("POST /x HTTP/1.1", host, "Content-Length: 2", body=b"{}")]


def test_responses_without_a_body_keep_their_length_and_the_connection(catspec):
    replies = [
        message("HTTP/1.1 200 OK", "Content-Length: 77"),
        message("HTTP/1.1 304 Not Modified", "Content-Length: 77"),
        message("HTTP/1.1 204 No Content"),
    ] * 50
    methods = ["HEAD", "GET", "DELETE"] * 50
    with ScriptedServer(*replies) as server, record(catspec, server.url) as proxy:
        requests = b"".join(message(f"{method} /x HTTP/1.1") for method in methods)
        assert proxy.exchange(requests) == b"".join(replies)
    host = f"Host: 127.0.0.1:{server.port}"
    assert server.received == [message(f"{method} /x HTTP/1.1", host) for method in methods]


def test_many_requests_are_in_flight_together_and_have_a_client_each(catspec):
    count = 40
    together = threading.Barrier(count, timeout=60)
    replies = [lambda: together.wait() * b"" + LISTING] * count
    with ScriptedServer(*replies, LISTING) as server, record(catspec, server.url) as proxy:
        with ThreadPoolExecutor(count) as pool:
            asked = [pool.submit(proxy.ask, "GET", "/v1/namespaces") for _ in range(count)]
        assert [it.result()[0] for it in asked] == [200] * count
        proxy.ask("GET", "/v1/namespaces")
    *overlapping, last = proxy.steps
    assert sorted(step["client"] for step in overlapping) == list(range(count))
    assert max(step["start"] for step in overlapping) < min(step["end"] for step in overlapping)
    assert (last["client"], last["start"] > overlapping[-1]["end"]) == (0, True)


def test_it_talks_only_to_its_url(catspec):
    with ScriptedServer() as other:
        moved = answer(307, headers=f"Location: {other.url}/v1/namespaces\r\n")
        environment = catspec.environment({"http_proxy": other.url, "no_proxy": ""})
        with (
            ScriptedServer(moved) as server,
            record(catspec, server.url + "/base", env=environment) as proxy,
        ):
            assert proxy.exchange(message("GET /v1/namespaces HTTP/1.1")) == moved
            for target in [
                f"{other.url}/v1/config",
                f"@127.0.0.1:{other.port}/",
                "/../v1/config",
                "/v1/%2e%2E/..;x/y",
                "/v1/..%2F..%5Cy",
                "/a%2Fb/../../y",
                "//./..",
            ]:
                assert proxy.exchange(message(f"GET {target} HTTP/1.1")).startswith(b"HTTP/1.1 400")
    assert (len(server.received), other.received) == (1, [])
    assert "redirects" in proxy.stderr
    assert "was refused" in proxy.stderr


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"hello\r\n\r\n", b"400"),
        (message("POST /x HTTP/1.1", f"Content-Length: {(256 << 20) + 1}"), b"413"),
        (message("GET /x HTTP/1.1", "X-Long: " + "x" * 66000), b"431"),
    ],
    ids=["malformed", "long-body", "long-head"],
)
def test_a_request_that_cannot_be_read_is_refused(catspec, request_, status):
    with ScriptedServer(LISTING) as server, record(catspec, server.url) as proxy:
        assert proxy.exchange(request_).split()[1] == status
        assert proxy.ask("GET", "/v1/namespaces")[0] == 200


def test_a_lost_response_is_lost_to_the_engine_too_and_the_write_is_not_sent_again(catspec):
    with ScriptedServer(LISTING, None) as server, record(catspec, server.url) as proxy:
        body = b'{"namespace":["a"]}'
        write = message("POST /v1/namespaces HTTP/1.1", f"Content-Length: {len(body)}", body=body)
        assert proxy.exchange(message("GET /v1/namespaces HTTP/1.1") + write) == LISTING
    assert len(server.received) == 2
    assert (proxy.steps[1]["error"], proxy.steps[1]["attribution"]) == ("Unknown", "transient")


def test_a_server_that_cannot_be_reached_gives_502(catspec):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with record(catspec, f"http://127.0.0.1:{closed.getsockname()[1]}") as proxy:
            status, body = proxy.ask(*NEW_NAMESPACE)
    assert (status, json.loads(body)["error"]["code"]) == (502, 502)
    assert "cannot reach the server" in proxy.stderr
    assert catspec("replay", "t.jsonl").status == 2


def test_only_a_time_out_that_is_given_cuts_a_request_short(catspec):
    over = threading.Event()
    with ScriptedServer(lambda: over.wait(60) and None) as server:
        with (
            record(catspec, server.url, "--timeout", "100ms") as proxy,
            pytest.raises(http.client.RemoteDisconnected),
        ):
            proxy.ask(*NEW_NAMESPACE)
        over.set()
    assert "timed out" in proxy.steps[0]["message"]


def test_the_server_may_have_tls_and_a_certificate_of_its_own(catspec):
    key, certificate = catspec.folder / "key.pem", catspec.folder / "certificate.pem"
    make = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=127.0.0.1"
    )
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = ScriptedServer(LISTING)
    server.listener = context.wrap_socket(server.listener, True, do_handshake_on_connect=False)
    url = f"https://127.0.0.1:{server.port}"
    with server:
        for flags, status in [([], 502), (["--conf", f"ca-file={certificate}"], 200)]:
            with record(catspec, url, "--conf", "warehouse=w", *flags) as proxy:
                assert proxy.ask("GET", "/v1/namespaces")[0] == status
        server.answers.append(answer(200, b"{}"))
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(certificate))
            with record(catspec, url) as trusting:
                assert trusting.ask("GET", "/v1/namespaces")[0] == 200
    assert "`warehouse` is not used" in proxy.stderr


@pytest.mark.parametrize("drops", [False, True])
def test_an_override_of_the_uri_is_named_or_dropped(catspec, drops):
    config = {"defaults": {"k": "v"}, "overrides": {"uri": "http://127.0.0.1:1", "prefix": "p"}}
    packed = gzip.compress(json.dumps(config).encode())
    with (
        ScriptedServer(answer(200, packed, "Content-Encoding: gzip\r\n")) as server,
        record(catspec, server.url, *["--drop-uri-override"] * drops) as proxy,
    ):
        _, body = proxy.ask("GET", "/v1/config")
    assert body == (b'{"defaults":{"k":"v"},"overrides":{"prefix":"p"}}' if drops else packed)
    assert ("goes around the proxy" in proxy.stderr) != drops


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_lets_the_request_under_way_end_and_waits_for_no_idle_engine(catspec, how):
    def slowly():
        proxy.process.send_signal(how)
        assert idle.recv(1) == b""
        return answer(200, {"namespace": ["a"]})

    with (
        ScriptedServer(LISTING, slowly) as server,
        record(catspec, server.url) as proxy,
        socket.create_connection(proxy.address, timeout=60) as idle,
    ):
        proxy.ask("GET", "/v1/namespaces")
        assert proxy.ask(*NEW_NAMESPACE)[0] == 200
        stderr = proxy.process.communicate(timeout=60)[1]
    assert proxy.process.returncode == 0
    assert [step["op"] for step in proxy.steps] == ["listNamespaces", "createNamespace"]
    assert "calls 2, marks 0" in stderr


def test_a_request_that_outlasts_the_proxy_is_recorded_as_lost(catspec):
    over = threading.Event()
    with (
        ScriptedServer(lambda: over.wait(60) and None) as server,
        record(catspec, server.url) as proxy,
        ThreadPoolExecutor(1) as pool,
    ):
        pool.submit(proxy.ask, *NEW_NAMESPACE)
        while not server.received:
            time.sleep(0.01)
        proxy.stop()
        over.set()
    assert (proxy.status, [step["error"] for step in proxy.steps]) == (0, ["Unknown"])


def test_a_proxy_that_is_killed_leaves_what_it_answered(catspec):
    with ScriptedServer(LISTING) as server, record(catspec, server.url, listen="0") as proxy:
        assert proxy.url.startswith("http://127.0.0.1:")
        proxy.ask("GET", "/v1/namespaces")
        proxy.stop(signal.SIGKILL)
    assert catspec("replay", "t.jsonl", "--out", "out").report["calls"] == 1


@pytest.mark.parametrize("trace", ["missing/t.jsonl", "t.jsonl"])
def test_a_trace_that_cannot_be_written_fails_no_request(catspec, trace):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))

    with (
        ScriptedServer(*[LISTING] * 9) as server,
        Recording(
            catspec.program, server.url, catspec.folder / trace, preexec_fn=limit_files
        ) as proxy,
    ):
        assert [proxy.ask("GET", "/v1/namespaces")[0] for _ in range(9)] == [200] * 9
    assert proxy.status == 2
    assert f"{trace}: " in proxy.stderr


def test_an_earlier_trace_is_moved_aside(catspec):
    (catspec.folder / "t.jsonl").write_text("second")
    (catspec.folder / "t.1.jsonl").write_text("first")
    with ScriptedServer(error(404, "x")) as server, record(catspec, server.url) as proxy:
        pass
    kept = [(catspec.folder / f"t.{number}.jsonl").read_text() for number in (1, 2)]
    assert kept == ["first", "second"]
    assert "t.2.jsonl" in proxy.stderr


@pytest.mark.parametrize(
    ("listen", "target", "cause"),
    [
        ("127.0.0.1:{port}", "iceberg-rest:{url}", "cannot listen on 127.0.0.1:"),
        ("127.0.0.1", "iceberg-rest:{url}", "[HOST:]PORT"),
        ("127.0.0.1:65536", "iceberg-rest:{url}", "[HOST:]PORT"),
        ("::1:0", "iceberg-rest:{url}", "[HOST:]PORT"),
        ("0", "memory", "iceberg-rest:URL"),
        ("0", "iceberg-rest:http://user:sesame@127.0.0.1:{port}", "without a user name"),
    ],
)
def test_a_proxy_that_cannot_start_says_why_and_leaves_the_file(catspec, listen, target, cause):
    (catspec.folder / "t.jsonl").write_text("earlier")
    with ScriptedServer() as server:
        words = [word.format(port=server.port, url=server.url) for word in (listen, target)]
        done = catspec("record", "--out", "t.jsonl", "--listen", *words)
    assert (done.status, cause in done.stderr, "sesame" in done.output) == (2, True, False)
    assert (catspec.folder / "t.jsonl").read_text() == "earlier"


def test_a_proxy_before_itself_is_refused(catspec):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    target = f"iceberg-rest:http://localhost:{port}"
    done = catspec("record", "--out", "t.jsonl", "--listen", port, target)
    assert (done.status, "the proxy's own" in done.stderr) == (2, True)
