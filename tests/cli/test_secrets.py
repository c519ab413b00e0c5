"""No command shows a secret of its target or its flags, whoever repeats it."""

import json
import shlex
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest
from trace_steps import as_text, on

FAULTY = "faulty:alter-missing-namespace-crashes"
# Every part of every secret has "hush" in it, so that half of one is noticed too.
WORDS = r"""
    "--password=hush1 hush2" --token 'hush3 "hush4' --secret hush5\ hush6
    -H 'X-Key: hush7 hush8' --header=X-Other:hush9 --conf 'rest.header.Y=hushA hushB'
"""
FLAGS = ("--conf", "header.X-Key=hushC hushD", "--conf", "spark.sql.catalog.x.HEADER.Y=hush")
CALLS = [{"op": "initialize", "name": "c", "options": {}}, on("listNamespaces", "a")]
COMMANDS = {
    "check": "check TARGET --calls 100 --out out --write-known known.json",
    "replay": "replay given.jsonl --against TARGET --out out",
    "shrink": "shrink given.jsonl --against TARGET --out out",
    "explore": "explore --against TARGET --out out",
    "clean": "clean TARGET",
    "serve": "serve TARGET",
    "record": "record TARGET --out recorded.jsonl",
}


def everything_written(catspec, done):
    files = [path for path in catspec.folder.rglob("*") if path.is_file()]
    return done.output + "".join(path.read_text() for path in files)


def talkative(catspec, patience):
    """An adapter that repeats its secrets in error messages and, when it dies, in its log."""
    command = catspec.unruly(FAULTY, "die", patience).removeprefix("exec:")
    line = f'API_TOKEN="hushE hushF" {command} {" ".join(WORDS.split())}'
    return "exec:sh -c " + shlex.quote(line)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_log_of_an_adapter_that_dies_has_no_secret(catspec, command):
    requests = as_text({"seq": seq, **call} for seq, call in enumerate(CALLS))
    catspec("record", "memory", "--out", "given.jsonl", stdin=requests)
    words = [talkative(catspec, 1) if it == "TARGET" else it for it in COMMANDS[command].split()]
    done = catspec(*words, *FLAGS, stdin=requests)
    written = everything_written(catspec, done)
    assert "last words --password=*** --token *** --secret *** -H X-Key: ***" in written
    assert "hush" not in written


def test_findings_and_their_replay_hints_have_no_secret(catspec):
    flags = ("--write-known", "known.json", *FLAGS)
    done = catspec.check(talkative(catspec, 10**9), *flags)
    written = everything_written(catspec, done)
    assert done.findings
    assert "I know" in written
    assert "header.X-Key=***" in written
    assert "hush" not in written


def test_a_secret_is_masked_before_its_line_is_cut(catspec):
    secret = "hush " * 200
    done = catspec.check(f"exec:say() {{ echo $2 >&2; }}; say --token '{secret}'")
    assert "ends with:\n    ***" in done.output
    assert "hush" not in everything_written(catspec, done)


def test_a_short_secret_changes_no_finding(catspec):
    flags = [f"--conf=header.X-{value}={value}" for value in ("1", "a", "table", "op")]
    plain = catspec.check("faulty:ten-bugs", "--seed", 1)
    masked = catspec.check("faulty:ten-bugs", "--seed", 1, *flags)
    assert plain.findings
    assert masked.rules == plain.rules


class Repeating(BaseHTTPRequestHandler):
    """Refuses every request, and quotes its credentials."""

    def do_GET(self):
        values = [self.headers[name] for name in ("X-Key", "X-Pin", "Authorization")]
        message = "refused " + " ".join(quote(value.split()[-1], safe="") for value in values)
        body = json.dumps({"error": {"message": message.lower(), "type": "Bad", "code": 400}})
        self.send_response(400)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())


def test_a_server_that_quotes_its_headers_shows_none(catspec):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repeating) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        done = catspec.check(
            f"iceberg-rest:http://127.0.0.1:{server.server_port}",
            *("--conf", "header.X-Key=hush/hush=", "--conf", "header.X-Pin=hush"),
            env={"CATSPEC_REST_TOKEN": "hush/token"},
        )
        server.shutdown()
    assert "refused *** *** ***" in done.output
    assert "hush" not in everything_written(catspec, done)


@pytest.mark.parametrize(
    "words",
    [
        ["memory", "--conf", "hush"],
        ["memory", "--conf", "header.X-Key: hush=="],
        ["memory", "--table-property", "password hush=="],
        ["memory", "--conf", "password", "hush"],
        ["./adapter --token hush"],
        ["PASSWORD=hush ./adapter"],
    ],
)
def test_a_usage_error_repeats_no_secret(catspec, words):
    done = catspec("check", *words)
    assert done.status == 2
    assert any(cause in done.stderr for cause in ("KEY=VALUE", "unknown target", "not expected"))
    assert "hush" not in done.output
