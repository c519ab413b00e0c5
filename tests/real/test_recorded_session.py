"""A Spark SQL session is recorded live by `--record-sql`, judged, and run again."""

import json
import os

import pytest
from spark_jobs import LAUNCHER, ROOT, read_trace, replayed, run

WORKLOADS = ROOT / "impls/jvm/workloads"
FULL = bool(os.environ.get("CATSPEC_FULL"))


# test_unseen_recorder.py records Iceberg in every run.
@pytest.fixture(scope="module", params=["relations", *(["iceberg"] if FULL else [])])
def session(request, tmp_path_factory):
    assert (WORKLOADS / f"{request.param}.sql").read_text().count(";\n") >= 50
    trace = tmp_path_factory.mktemp(request.param) / "session.jsonl"
    run(WORKLOADS / "record", request.param, trace)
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


@pytest.mark.skipif(not FULL, reason="needs CATSPEC_FULL")
@pytest.mark.parametrize("version", ["3.5_2.13", "4.3"])
def test_the_other_sparks_are_recorded(version, tmp_path):
    (tmp_path / "job.sql").write_text(
        "CREATE NAMESPACE A;\nCREATE TABLE A.T (X INT);\nINSERT INTO A.T VALUES (1);\n"
        "SELECT * FROM A.T;\n-- fails\nSELECT * FROM A.T VERSION AS OF 7;\n"
        "-- fails\nSELECT * FROM A.T TIMESTAMP AS OF TIMESTAMP '1970-01-01 00:00:01Z';\n"
    )
    trace = tmp_path / "job.jsonl"
    run(
        *(LAUNCHER, "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog"),
        *("--spark-version", version, "--jars", "com.h2database:h2:2.4.240", "--store", tmp_path),
        *("--conf", "url=jdbc:h2:mem:t;DB_CLOSE_DELAY=-1", "--conf", "driver=org.h2.Driver"),
        *("--record-sql", tmp_path / "job.sql", "--trace", trace),
    )
    loads = [step for step in read_trace(trace)[1:] if step["op"] == "loadTable"]
    asked = [(it.get("writePrivileges"), it.get("version"), it.get("timestamp")) for it in loads]
    assert {str(one) for one in asked} == {
        "(['INSERT'], None, None)",
        "(None, None, None)",
        "(None, '7', None)",
        "(None, None, 1000000)",
    }
    assert replayed(trace, tmp_path / "out")[0].returncode == 0
