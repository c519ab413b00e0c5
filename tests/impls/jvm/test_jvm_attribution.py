"""Whose doing the bridge says that a failure is."""

import pytest
from jvm_bridge import Bridge
from jvm_samples import column

# By the names in Failures.java: the error and its attribution.
FAILURES = {
    "no class": ("Unknown", "set-up"),
    "no method": ("Unknown", "set-up"),
    "abstract": ("Unknown", "set-up"),
    "initializer": ("Unknown", "set-up"),
    "no class as argument": ("Unknown", "set-up"),
    "no class as text": ("Unknown", "set-up"),
    "memory": ("Unknown", "transient"),
    "disk": ("Unknown", "transient"),
    "connection": ("Unknown", "transient"),
    "database": ("Unknown", "transient"),
    "time-out": ("Unknown", "transient"),
    "thrift as text": ("Unknown", "transient"),
    "forbidden": ("Unsupported", "denied"),
    "file access": ("Unsupported", "denied"),
    "lost commit": ("Other", "refusal"),
    "delta conflict": ("Other", "refusal"),
    "folder of a rival": ("Other", "refusal"),
    "translated conflict": ("TableAlreadyExists", None),
    "doubt": ("Unknown", None),
    "denied in doubt": ("Unknown", None),
    "500": ("Unknown", None),
    "503": ("Unknown", None),
    "504": ("Unknown", None),
    "null": ("Other", None),
    "assertion": ("Other", None),
    "unsynchronized": ("Other", None),
    "cycle": ("Other", None),
}


def verdict(reply):
    return reply["error"], reply.get("attribution")


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_attributed_by_its_causes(echo, name):
    assert verdict(echo.call("loadTable", ident=["fail", name])) == FAILURES[name]


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("no class", "java.lang.ClassNotFoundException: a.B; thrown as java.lang.RuntimeException"),
        ("no class as text", "java.lang.NoClassDefFoundError: a/B; thrown as "),
        (
            "initializer",
            "java.lang.ExceptionInInitializerError: null; "
            "caused by java.lang.IllegalStateException: no home",
        ),
    ],
)
def test_the_message_starts_with_the_cause(echo, name, start):
    assert echo.call("loadTable", ident=["fail", name])["message"].startswith(start)


@pytest.mark.parametrize(
    ("name", "own"), [("short wrapper", "wrapped"), ("long wrapper", "long " * 60)]
)
def test_the_root_cause_comes_before_the_message_is_cut(echo, name, own):
    message = echo.call("loadTable", ident=["fail", name])["message"]
    assert message.startswith("java.lang.RuntimeException: ")
    assert "; caused by java.lang.IllegalStateException: root" in message[:120]
    assert own in message


@pytest.mark.parametrize(
    ("properties", "of_write", "of_read"),
    [
        ({"fail": "no method"}, ("Unknown", "set-up"), ("Unknown", "set-up")),
        ({"fail": "forbidden"}, ("Unknown", None), ("Unsupported", "denied")),
        ({"fail": "null"}, ("Unknown", None), ("Other", None)),
        ({"null-columns": ""}, ("Unknown", None), ("Other", None)),
        ({"own-constraint": ""}, ("Unknown", "set-up"), ("Unknown", "set-up")),
    ],
)
def test_a_result_that_cannot_be_read_is_laid_to_whoever_failed(
    echo, properties, of_write, of_read
):
    ident = ["result", str(properties)]
    created = echo.call("createTable", ident=ident, table={"properties": properties})
    assert verdict(created) == of_write
    assert verdict(echo.call("loadTable", ident=ident)) == of_read


def test_a_failure_in_reading_a_result_does_not_read_as_the_calls_own(echo):
    reply = echo.call(
        "createTable", ident=["result", "said"], table={"properties": {"fail": "null"}}
    )
    assert reply["message"] == (
        "java.lang.NullPointerException: (from columns() of what the call returned) null"
    )


def test_a_null_for_a_table_is_the_catalogs_fault(echo):
    reply = echo.call("loadTable", ident=["nothing"])
    assert verdict(reply) == ("Other", None)
    assert "the catalog gave null for a table" in reply["message"]


@pytest.mark.parametrize(
    "call",
    [
        {"op": "loadTable", "writePrivileges": ["PAINT"]},
        {"op": "pruneColumns", "projection": {"columns": ["absent"]}},
        {
            "op": "pruneColumns",
            "projection": {"metadataColumns": [{"name": "absent", "column": "absent"}]},
        },
    ],
)
def test_arguments_that_never_reach_the_catalog_are_not_laid_to_it(echo, call):
    echo.call("createTable", ident=["arguments"], table={"columns": [column("x", "long")]})
    assert verdict(echo.call(ident=["arguments"], **call)) == ("IllegalArgument", "not-sent")


def test_a_client_that_does_not_open_and_a_hook_that_hangs(tmp_path, probes):
    """Leaving the block also shows that the process ends, with status 0."""
    options = {"catspec.clients": "separate", "only-once": ""}
    with Bridge(tmp_path, ["probe.EchoBase", "--jars", probes], options) as bridge:
        reply = bridge.call("tableExists", ident=["t"], client=1)
        assert verdict(reply) == ("Unknown", "set-up")
        assert reply["message"].startswith("java.lang.IllegalArgumentException: opened twice")
        # This class is no RelationCatalog, and has only the default method.
        assert verdict(bridge.call("listTableSummaries", namespace=[])) == (
            "Unsupported",
            "not-sent",
        )
        bridge.ok("loadTable", ident=["hang at exit"])
