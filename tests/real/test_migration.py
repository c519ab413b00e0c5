"""A Spark job is recorded on a Hive metastore, and asked whether it could move."""

import json
import os
from pathlib import Path

import pytest
import tomllib
from real_catalogs import start

ROOT = Path(__file__).resolve().parents[2]

pytestmark = pytest.mark.skipif(
    not os.environ.get("CATSPEC_FULL"), reason="it starts five JVMs; set CATSPEC_FULL=1"
)


def flattened(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={value if isinstance(value, str) else json.dumps(value)}"


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hive")
    config = tomllib.loads((ROOT / "configs/iceberg-hive.toml").read_text(encoding="utf-8"))
    extensions = "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions"
    pairs = [*flattened(config["conf"]), f"spark.sql.extensions={extensions}"]
    with start("iceberg-hive") as hive:
        done = hive.run(
            ROOT / "impls/jvm/catspec-jvm",
            config["target"].removeprefix("spark:"),
            *("--spark-version", config["spark-version"], "--jars", ",".join(config["jars"])),
            *(word for pair in pairs for word in ("--conf", pair)),
            *("--store", folder, "--record-sql", Path(__file__).with_name("mixed_case_job.sql")),
            *("--trace", folder / "job.jsonl"),
        )
    assert done.returncode == 0, done.stderr[-4000:]
    return folder / "job.jsonl"


@pytest.mark.parametrize(
    ("catalog", "titles"),
    [
        (
            "iceberg-glue",
            {"the target has no views", "the target refuses names with upper-case letters"},
        ),
        ("iceberg-hive", set()),
        ("iceberg-jdbc", set()),
        ("iceberg-rest", set()),
    ],
)
def test_the_blockers_are_those_of_the_target(trace, tmp_path, catalog, titles):
    with start(catalog) as running:
        flags = [*running.target, "--timeout", "5m", "--out", tmp_path]
        done = running.catspec("migrate", trace, *flags)
    report = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
    found = {blocker["title"] for blocker in report["migration"]["blockers"]}
    assert (done.returncode, found) == (1 if titles else 0, titles), done.stdout + done.stderr
    assert (report.get("undecided"), report["leftovers"]) == (None, [])
