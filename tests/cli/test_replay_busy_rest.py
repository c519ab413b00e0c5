"""Eight clients that append to two tables of a REST server, recorded through the proxy."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from rest_recording import Recording
from rest_server import RestServer

TABLES = "/v1/namespaces/a/tables"
SCHEMA = {"type": "struct", "fields": [{"id": 1, "name": "x", "type": "long", "required": False}]}
CLIENTS = 8


def append_to(metadata, snapshot_id):
    parent = metadata.get("refs", {}).get("main", {}).get("snapshot-id")
    snapshot = {
        "snapshot-id": snapshot_id,
        "sequence-number": metadata["last-sequence-number"] + 1,
        "timestamp-ms": int(time.time() * 1000),
        "manifest-list": f"{metadata['location']}/metadata/snap-{snapshot_id}.avro",
        "summary": {"operation": "append"},
        **({} if parent is None else {"parent-snapshot-id": parent}),
    }
    main = {"ref-name": "main", "type": "branch", "snapshot-id": snapshot_id}
    return {
        "requirements": [{"type": "assert-ref-snapshot-id", "ref": "main", "snapshot-id": parent}],
        "updates": [
            {"action": "add-snapshot", "snapshot": snapshot},
            {"action": "set-snapshot-ref", **main},
        ],
    }


def work(proxy, client, rounds):
    dice = random.Random(client)
    for turn in range(rounds):
        table = f"{TABLES}/{dice.choice('tu')}"
        metadata = json.loads(proxy.ask("GET", table)[-1])["metadata"]
        setting = {"action": "set-properties", "updates": {dice.choice("pq"): f"{client}-{turn}"}}
        commits = [
            append_to(metadata, 1 + turn * CLIENTS + client),
            {"requirements": [], "updates": [setting]},
        ]
        proxy.ask("POST", table, dice.choice(commits))


@pytest.mark.parametrize(
    ("faults", "rules"), [([], set()), (["commit-overwrites-rival"], {"race.lost-update"})]
)
def test_only_a_server_that_loses_commits_is_accused(catspec, faults, rules):
    with (
        RestServer(*faults) as server,
        Recording(catspec.program, server.url, catspec.folder / "t.jsonl") as proxy,
    ):
        proxy.ask("POST", "/v1/namespaces", {"namespace": ["a"]})
        for name in "tu":
            proxy.ask("POST", TABLES, {"name": name, "schema": SCHEMA})
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(lambda client: work(proxy, client, rounds=12), range(CLIENTS)))
    done = catspec("replay", "t.jsonl", "--out", "out")
    assert (done.status, done.report["inconclusive"]) == (len(rules), 0), done.output
    assert rules <= {finding["rule"] for finding in done.findings}
    assert sum(step["op"] == "updateTable" and "ok" in step for step in proxy.steps) > 40
