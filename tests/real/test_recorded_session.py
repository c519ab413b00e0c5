"""A Spark SQL session is recorded live by `--record-sql`, judged, and run again."""

import json
import os

import pytest
from spark_jobs import LAUNCHER, ROOT, read_trace, replayed, run

WORKLOADS = ROOT / "impls/jvm/workloads"
# test_unseen_recorder.py records Iceberg in every run.
LONG = ["iceberg", "relations-4.3"] if os.environ.get("CATSPEC_FULL") else []


@pytest.fixture(scope="module", params=["relations", *LONG])
def session(request, tmp_path_factory):
    name = request.param.split("-")[0]
    assert (WORKLOADS / f"{name}.sql").read_text().count(";\n") >= 50
    folder = tmp_path_factory.mktemp(name)
    trace = folder / "session.jsonl"
    if request.param == "relations-4.3":
        catalog = "org.apache.spark.sql.connector.catalog.InMemoryRelationCatalog"
        spark = ["--jars", "org.apache.spark:spark-catalyst_2.13:4.3.0:tests", "--store", folder]
        script = ["--record-sql", WORKLOADS / "relations.sql", "--trace", trace]
        run(LAUNCHER, catalog, "--spark-version", "4.3.0", *spark, *script)
    else:
        run(WORKLOADS / "record", name, trace)
    return trace


@pytest.mark.parametrize("flags", [[], ["--against", "sqlite"]], ids=["recorded", "sqlite"])
def test_it_raises_no_alarm(session, tmp_path, flags):
    done, report = replayed(session, tmp_path, *flags)
    assert (done.returncode, report["findings"], report["inconclusive"]) == (0, [], 0), done.stdout
    held = {rule["id"] for rule in report["rules"] if rule["status"] == "held"}
    assert {"table.create", "table.drop", "view.create", "view.drop"} <= held


def test_an_altered_reply_is_named(session, tmp_path):
    lines = read_trace(session)
    index = max(n for n, it in enumerate(lines) if it.get("op") == "tableExists" and it["ok"])
    lines[index]["ok"] = False
    altered = tmp_path / "altered.jsonl"
    altered.write_text("".join(json.dumps(line) + "\n" for line in lines))
    done, report = replayed(altered, tmp_path / "out")
    assert done.returncode == 1
    assert [finding["sighting"]["line"] for finding in report["findings"]] == [index + 1]
    assert f"altered.jsonl:{index + 1}" in done.stdout
