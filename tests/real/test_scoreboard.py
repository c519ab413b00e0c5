"""The scoreboard's own logic, which needs no catalog."""

import tempfile

from real_catalogs import PAGE, SCOREBOARD, Check, Confirmation, confirm, page, start


def test_the_page_is_what_the_kept_results_give():
    assert PAGE.read_text(encoding="utf-8") == page()


def test_every_catalog_has_been_checked_as_its_entry_asks():
    assert "| not run |" not in page()


def test_a_catalog_that_is_not_raced_has_a_reason_and_no_result():
    assert "It is not raced: Iceberg documents" in page().split("### iceberg-hadoop")[1]
    assert not (SCOREBOARD / "results/iceberg-hadoop.races.json").exists()


def test_no_result_holds_a_scratch_path():
    results = sorted((SCOREBOARD / "results").glob("*.json"))
    assert results
    for result in results:
        text = result.read_text(encoding="utf-8")
        assert tempfile.gettempdir() + "/" not in text
        assert "scoreboard-" not in text


def test_only_a_program_that_says_so_confirms_a_finding(tmp_path):
    programs = {
        "same.py": "print('reproduced'); raise SystemExit(1)",
        "fixed.py": "print('the outcome differs')",
        "crashes.py": "raise RuntimeError",
        "no-server.sh": "exit 2",
    }
    for name, text in programs.items():
        (tmp_path / name).write_text(text)
    findings = [*({"reproduction": name} for name in programs), {}]
    with start("pypaimon") as running:
        assert confirm(running, Check(tmp_path, 1, {"findings": findings}, "")) == [
            Confirmation.CONFIRMED,
            Confirmation.DIFFERS,
            Confirmation.COULD_NOT_RUN,
            Confirmation.COULD_NOT_RUN,
            Confirmation.NO_PROGRAM,
        ]
