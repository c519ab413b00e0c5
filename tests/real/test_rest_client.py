"""The tests of the REST client that need a real server, on Iceberg's."""

import json
import os
import subprocess
from pathlib import Path

from real_catalogs import start


def test_the_client_works_with_icebergs_own_server(tmp_path):
    program = Path(os.environ["CATSPEC_BIN"]).parents[1] / "tests/bin/iceberg_rest_test"
    results = tmp_path / "results.json"
    with start("iceberg-rest") as running:
        url = running.environment[running.catalog.address]
        done = subprocess.run(
            [program, "--gtest_filter=LiveServer.*", f"--gtest_output=json:{results}"],
            env=running.environment | {"CATSPEC_TEST_REST_URL": url},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    assert done.returncode == 0, done.stdout
    (suite,) = json.loads(results.read_text(encoding="utf-8"))["testsuites"]
    assert {test["result"] for test in suite["testsuite"]} == {"COMPLETED"}, done.stdout
