"""What catspec record --listen makes of Iceberg's requests and responses."""

import gzip
import json

import pytest
from faulty_proxy import FaultyProxy
from rest_recording import Recording, ScriptedServer, answer, error
from rest_server import RestServer, html_page
from trace_steps import CORPUS

TABLE = "/v1/namespaces/a/tables/t"
SCHEMA = {"type": "struct", "fields": [{"id": 1, "name": "x", "type": "long", "required": False}]}
METADATA = {"format-version": 1, "table-uuid": "u", "schema": SCHEMA}
DONE = answer(204)
SET = {"action": "set-properties", "updates": {"k": "v"}}
NOVEL = {"action": "set-novelty"}


def record(catspec, upstream):
    return Recording(catspec.program, upstream, catspec.folder / "t.jsonl")


def recorded(catspec, *exchanges):
    """The steps for these requests, each with its response last."""
    with (
        ScriptedServer(*[each[-1] for each in exchanges]) as server,
        record(catspec, server.url) as proxy,
    ):
        for each in exchanges:
            proxy.ask(*each[:-1])
    assert proxy.status == 0
    return proxy.steps


def gist(step):
    """The operation or the extent of a mark, the name, and what is unusual."""
    name = "/".join(step.get("ident", step.get("namespace", [])))
    words = [step.get("changed", step["op"]), name, step.get("error"), step.get("attribution")]
    return " ".join(filter(None, [*words, "unfinished" if step.get("unfinished") else None]))


def configuration(**overrides):
    return ("GET", "/v1/config", answer(200, {"defaults": {}, "overrides": overrides}))


def change(name, *updates):
    identifier = {"namespace": ["a"], "name": name}
    return {"identifier": identifier, "requirements": [], "updates": updates}


def page(token, names, next_token=None, target="/v1/namespaces"):
    body = {"namespaces": [[name] for name in names], "next-page-token": next_token}
    return ("GET", f"{target}?pageSize=1&pageToken={token}", answer(200, body))


def judged(catspec):
    done = catspec("replay", "t.jsonl", "--out", "out")
    return done, [it for it in done.findings if it["severity"] != "advice"]


def test_a_check_through_the_proxy_is_recorded_with_no_false_alarm(catspec):
    with (
        RestServer("own-404-types", "no-endpoints") as server,
        record(catspec, server.url) as proxy,
    ):
        check = catspec.check(f"iceberg-rest:{proxy.url}", "--no-reproductions", calls=1500)
    assert check.status == 0, check.output
    done, deviations = judged(catspec)
    assert (done.status, deviations) == (0, []), done.output
    held = {rule for rule, status in done.rules.items() if status == "held"}
    assert {"commit.applies", "rest.commit-requirement", "table.list", "view.create"} <= held


def test_failures_of_the_network_accuse_no_one(catspec):
    with (
        RestServer() as server,
        FaultyProxy(server.url, "gateway", share=0.02) as gateway,
        FaultyProxy(gateway.url, "reset", share=0.02, seed=2) as network,
        record(catspec, network.url) as proxy,
    ):
        catspec("replay", CORPUS / "spark-iceberg.jsonl", "--against", f"iceberg-rest:{proxy.url}")
    assert min(gateway.faults, network.faults) > 3
    done, deviations = judged(catspec)
    assert (done.status, deviations) == (0, []), done.output


def test_a_planted_bug_is_named_at_its_line_and_a_mark_excuses_only_its_own_table(catspec):
    removal = {"action": "remove-properties", "removals": ["k"]}
    with RestServer("removal-is-ignored") as server, record(catspec, server.url) as proxy:
        proxy.ask("POST", "/v1/namespaces", {"namespace": ["a"]})
        for name in "tu":
            table = {"name": name, "schema": SCHEMA, "properties": {"k": "v"}}
            proxy.ask("POST", "/v1/namespaces/a/tables", table)
        proxy.ask("DELETE", "/v1/namespaces/a/tables/u?force=true")
        assert proxy.ask("GET", "/v1/namespaces/a/tables/u")[0] == 404
        assert proxy.ask("POST", TABLE, change("t", removal))[0] == 200
    done, deviations = judged(catspec)
    assert [finding["sighting"]["line"] for finding in deviations] == [7], done.output


@pytest.mark.parametrize(
    ("exchange", "expected"),
    [
        (("HEAD", "/v1/namespaces/a%1fb%20c/tables/t%2F%2B", DONE), "tableExists a/b c/t/+"),
        (("DELETE", TABLE + "?purgeRequested=True", DONE), "purgeTable a/t"),
        (("DELETE", TABLE + "?purgeRequested=false", DONE), "dropTable a/t"),
        (("GET", "/v1/namespaces?parent=a+b%1Fc", answer(200, {})), "listNamespaces a b/c"),
        (("GET", TABLE, None, {"If-None-Match": '"1"'}, answer(304)), "reloadTable a/t"),
        (("GET", TABLE, error(404, "NoSuchTableException")), "loadTable a/t NoSuchTable"),
        (("DELETE", TABLE, error(401, "NotAuthorized")), "dropTable a/t Unsupported denied"),
        (("DELETE", TABLE, error(403, "Forbidden")), "dropTable a/t Unsupported denied"),
        (("DELETE", TABLE, answer(429)), "dropTable a/t Unsupported denied"),
        (("DELETE", TABLE, error(503, "Unavailable")), "dropTable a/t Unknown"),
        # What only reads.
        (("POST", TABLE + "/metrics", {}, DONE), "nothing"),
        (("DELETE", TABLE + "/plan/1", DONE), "nothing"),
        (("POST", "/v1/oauth/tokens", b"a=b", answer(200, {})), "nothing"),
        (("GET", TABLE + "/credentials", answer(200, {})), "nothing"),
        # What may not be the catalog's answer.
        (("HEAD", TABLE, answer(404)), "nothing"),
        (("GET", TABLE, error(404, "NotFoundException")), "nothing"),
        (("DELETE", TABLE, error(404, "NotFoundException")), "anything a/t"),
        (("DELETE", TABLE, html_page("DELETE", 400)), "nothing"),
        (("DELETE", TABLE, answer(307, headers="Location: /x\r\n")), "anything a/t unfinished"),
        (("POST", TABLE, {}, answer(200, b"?", "Content-Encoding: br\r\n")), "content a/t"),
        (("POST", TABLE, {}, answer(200, b"?", "Content-Encoding: gzip\r\n")), "content a/t"),
        # What no call says.
        (("POST", TABLE, change("t", SET, NOVEL), answer(200, {})), "content a/t"),
        (("POST", TABLE, change("t", NOVEL), error(400, "BadRequest")), "nothing"),
        (("POST", TABLE, change("t", NOVEL), error(500, "Oops")), "content a/t unfinished"),
        (("POST", TABLE, b"{", DONE), "anything a/t"),
        (("POST", "/v1/namespaces/a/tables", {"name": "t"}, DONE), "anything a/t"),
        (("POST", "/v1/transactions/commit", {"table-changes": []}, DONE), "anything"),
        (("DELETE", TABLE + "?purgeRequested=1", DONE), "anything a/t"),
        (("DELETE", "/v1/namespaces/a?cascade=true", DONE), "anything a"),
        (("DELETE", "/v1/namespaces/a/tables/t+u", DONE), "anything a"),
        (("DELETE", "/v1/namespaces/a/tables/%FF", DONE), "anything a"),
        (("DELETE", "/v1/namespaces/a/../b", DONE), "anything"),
        (("POST", "/v1/namespaces/a/functions", {}, DONE), "anything a"),
        (("PUT", "/management/warehouses/1", {}, DONE), "anything"),
    ],
    ids=lambda it: " ".join(it[:2]) if isinstance(it, tuple) else it,
)
def test_a_request_is_a_call_or_a_mark(catspec, exchange, expected):
    assert [gist(step) for step in recorded(catspec, exchange)] == [expected]


def test_a_transaction_that_no_call_says_marks_each_of_its_tables(catspec):
    creation = {**change("u", NOVEL), "requirements": [{"type": "assert-create"}]}
    body = {"table-changes": [change("t", SET), creation]}
    steps = recorded(catspec, ("POST", "/v1/transactions/commit", body, DONE))
    assert [gist(step) for step in steps] == ["content a/t", "anything a/u"]
    assert "set-novelty" in steps[0]["reason"]


def test_a_refusal_that_may_be_of_a_header_is_no_reply(catspec):
    refusal = error(400, "IllegalArgumentException")
    steps = recorded(
        catspec,
        ("GET", TABLE, answer(200, {"metadata": METADATA})),
        ("GET", TABLE, None, {"X-Iceberg-Access-Delegation": "vended-credentials"}, refusal),
        ("GET", TABLE, refusal),
    )
    assert [gist(step) for step in steps[1:]] == ["nothing", "loadTable a/t IllegalArgument"]


def test_a_retry_under_one_idempotency_key_is_no_second_call(catspec):
    drop = ("DELETE", TABLE, None, {"Idempotency-Key": "1"}, DONE)
    assert [gist(step) for step in recorded(catspec, drop, drop)] == [
        "dropTable a/t",
        "anything a/t",
    ]


def test_the_prefix_and_the_separator_are_the_configurations(catspec):
    steps = recorded(
        catspec,
        configuration(**{"prefix": "main|w/tables", "namespace-separator": "%2E"}),
        ("HEAD", "/v1/main%7Cw/tables/namespaces/a%2Eb", DONE),
        ("HEAD", "//v1/main|w/tables/namespaces/a%1Fb", DONE),
        ("GET", "/v1/main%7Cw/tables/namespaces?parent=a.b", answer(200, {})),
        ("HEAD", "/v1/main%7Cw/tables/namespaces/a.b", DONE),
        configuration(prefix="other"),
        ("DELETE", "/v1/other/namespaces/c", DONE),
        ("DELETE", "/v1/main%7Cw/tables/namespaces/c%2Ed", DONE),
    )
    assert [gist(step) for step in steps[1:]] == [
        "namespaceExists a/b",
        "namespaceExists a/b",
        "listNamespaces a/b",
        "nothing",
        "nothing",
        "anything c",
        "dropNamespace c/d",
    ]


def test_a_path_with_two_readings_is_the_namespace_that_the_trace_has_shown(catspec):
    # Python's HTTP client turns the separator %2E into a dot.
    drop = ("DELETE", "/v1/namespaces/a.b/tables/t", DONE)
    steps = recorded(
        catspec,
        configuration(**{"namespace-separator": "%2E"}),
        drop,
        ("GET", "/v1/namespaces?parent=a", answer(200, {"namespaces": [["a", "b"]]})),
        drop,
        (*drop[:2], error(404, "NoSuchTableException")),
        ("POST", "/v1/namespaces", {"namespace": ["a.b"]}, answer(200, {})),
        drop,
    )
    both = ["anything a/b", "anything a.b"]
    assert [gist(step) for step in steps[1:]] == [
        *both,
        "listNamespaces a",
        "dropTable a/b/t",
        "nothing",
        "createNamespace a.b",
        *both,
    ]


def test_pages_make_one_listing(catspec):
    failed = (*page("1", "")[:2], answer(503))
    steps = recorded(catspec, page("", "a", "1"), failed, page("1", "", "2"), page("2", "bc"))
    assert [gist(step) for step in steps] == ["nothing", "listNamespaces"]
    assert steps[1]["ok"] == [["a"], ["b"], ["c"]]


@pytest.mark.parametrize(
    "exchanges",
    [
        [page("", "a", "1")],
        [page("1", "b")],
        [page("", "a", "1"), ("DELETE", "/v1/namespaces/a", DONE), page("1", "c")],
    ],
    ids=["no-end", "no-start", "write-between"],
)
def test_pages_that_need_not_add_up_are_marked(catspec, exchanges):
    steps = recorded(catspec, *exchanges)
    assert [gist(step) for step in steps if step["op"] != "dropNamespace"] == ["nothing"]


def test_a_mark_that_changed_nothing_makes_no_second_client(catspec):
    def report_metrics_meanwhile():
        proxy.ask("POST", TABLE + "/metrics", {})
        return DONE

    with (
        ScriptedServer(report_metrics_meanwhile, DONE) as server,
        record(catspec, server.url) as proxy,
    ):
        proxy.ask("DELETE", TABLE)
    assert [step.get("client") for step in proxy.steps] == [None, 0]


def test_packed_bodies_are_read(catspec):
    request = gzip.compress(json.dumps(change("t", SET)).encode())
    reply = gzip.compress(json.dumps({"metadata": METADATA}).encode())
    headers = 'Content-Encoding: gzip\r\nETag: "7"\r\n'
    exchange = ("POST", TABLE, request, {"Content-Encoding": "gzip"}, answer(200, reply, headers))
    (step,) = recorded(catspec, exchange)
    assert (step["updates"], step["ok"]["metadata"]["etag"]) == ([SET], '"7"')


def test_what_does_not_fit_in_a_line_is_marked(catspec):
    update = {"action": "set-properties", "updates": {"k": "x" * (9 << 20)}}
    reply = answer(200, {"metadata": {**METADATA, "properties": update["updates"]}})
    steps = recorded(catspec, ("POST", TABLE, change("t", update), reply))
    assert [gist(step) for step in steps] == ["content a/t"]


def test_no_credential_is_written(catspec):
    secrets = [f"sesame/{number}-0123456" for number in range(8)]
    client, token, header, served, vended, stored, short, own = secrets
    short = short[:8]
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    loaded = {
        "metadata": {**METADATA, "properties": {"note": f"{vended} {stored}", "my.password": own}},
        "config": {"s3.secret-access-key": vended, "s3.access-key-id": short},
        "storage-credentials": [{"prefix": "s3", "config": {"s3.session-token": stored}}],
    }
    echo = error(401, "NotAuthorizedException", " ".join([*secrets[:6], short]))
    sign_in = f"client_secret={client.replace('/', '%2F')}".encode()
    steps = recorded(
        catspec,
        ("POST", "/v1/oauth/tokens", sign_in, form, answer(200, {"access_token": token})),
        configuration(token=served),
        ("GET", TABLE, answer(200, loaded)),
        ("GET", TABLE, None, {"Authorization": f"Bearer {header}"}, echo),
        ("GET", f"/v1/sessions/{token}?key=sesame", DONE),
    )
    assert "sesame" not in json.dumps(steps)
    assert steps[2]["ok"]["properties"] == {"note": "*** ***", "my.password": "***"}
    assert steps[3]["message"] == "HTTP 401 NotAuthorizedException: " + " ".join(["***"] * 7)
