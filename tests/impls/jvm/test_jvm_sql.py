"""Calls that the bridge makes through SQL."""

import itertools
import json

import pytest
from jvm_bridge import Bridge
from jvm_samples import ATOMIC, AWKWARD, column, constraint, struct
from test_jvm_catalogs import entry_of

NAME = "a.`b` 'c' -- é"
VALUE = AWKWARD + "'; DROP TABLE t; --\\"
COLUMNS = [column("x", "integer", False), column("s", struct(column("m", "long")))]
NUMBERS = itertools.count()


class SqlBridge(Bridge):
    def say(self, op, **arguments):
        """The account of that call."""
        name = "catspec.sql:" + json.dumps({"op": op, **arguments})
        return json.loads(self.ok("option", name=name))

    def table(self, columns=COLUMNS, **more):
        """Makes a table through the API, and gives its identifier."""
        ident = ["a", f"t{next(NUMBERS)}"]
        self.ok("createTable", ident=ident, table={"columns": columns, **more})
        return ident

    def definition(self, ident):
        table = self.ok("loadTable", ident=ident)
        table["properties"].pop("owner", None)
        for one in table["columns"]:
            one.pop("id", None)
        return [table.get(key) for key in ("columns", "partitioning", "properties", "constraints")]


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    arguments, own = entry_of("spark-in-memory-tables")
    other = "org.apache.spark.sql.connector.catalog.InMemoryRelationCatalog"
    options = own | {"password": "hunter2", "spark.sql.catalog.other": other}
    with SqlBridge(tmp_path_factory.mktemp("sql"), arguments, options) as running:
        yield running


def assert_succeeded(account):
    assert (account["course"], account.get("reply")) == ("reached", None), account
    for statement in account["statements"]:
        assert statement["sql"].isprintable()
        assert ";" not in statement["sql"]


@pytest.mark.parametrize(
    "table",
    [
        {
            "columns": [
                column(f"c{n}", type_) for n, type_ in enumerate(ATOMIC) if type_ != "interval"
            ]
        },
        {
            "columns": [
                column(NAME, struct(column(NAME, "long", False, metadata={"comment": VALUE}))),
                column("l", {"type": "array", "elementType": "date"}, False, comment=VALUE),
                column("m", {"type": "map", "keyType": "string", "valueType": "binary"}),
            ],
            "properties": {VALUE: VALUE, "comment": VALUE, "provider": "foo"},
        },
        {
            "columns": [
                column("d", "long", False, defaultValue="41 + 1"),
                column("g", "long", generationExpression="d + 1"),
                column("i", "long", identity={"start": 9, "step": -2, "allowExplicitInsert": True}),
                column("at", "timestamp"),
            ],
            "partitioning": [
                {"transform": "identity", "columns": [["d"]]},
                {"transform": "days", "columns": [["at"]]},
                {"transform": "bucket", "columns": [["g"]], "arguments": [16]},
            ],
            "constraints": [
                constraint("c", "check", enforced=True, predicate="d > 0"),
                constraint("u", "unique", rely=True, columns=[["g"]]),
                constraint("p", "primaryKey", columns=[["d"]]),
            ],
        },
        {"columns": COLUMNS, "partitioning": [{"transform": "cluster_by", "columns": [["x"]]}]},
    ],
)
def test_a_statement_creates_the_table_that_the_call_does(bridge, table):
    ident = ["a", f"{NAME}{next(NUMBERS)}"]
    assert_succeeded(bridge.say("createTable", ident=ident, table=table))
    assert bridge.definition(ident) == bridge.definition(bridge.table(**table))


def change(kind, *field, **more):
    return {"change": kind, "field": field, **more}


@pytest.mark.parametrize(
    ("changes", "statements"),
    [
        (
            [
                change("setProperty", key=VALUE, value=VALUE),
                change("setProperty", key="k", value=""),
            ],
            1,
        ),
        ([change("setProperty", key="k", value="1"), change("setProperty", key="k", value="2")], 2),
        ([change("setProperty", key="k", value="1"), change("removeProperty", key="k")], 2),
        (
            [
                change("addColumn", "s", NAME, type="date", comment=VALUE, position="first"),
                change("addColumn", "d", type="long", position={"after": "x"}),
            ],
            1,
        ),
        ([change("addColumn", "n", type=struct()), change("addColumn", "n", "y", type="long")], 2),
        (
            [
                change("updateColumnType", "x", type="long"),
                change("updateColumnComment", "s", "m", comment=VALUE),
            ],
            1,
        ),
        (
            [
                change("updateColumnNullability", "x", nullable=True),
                change("updateColumnPosition", "x", position={"after": "s"}),
                change("updateColumnDefaultValue", "x", defaultValue="8"),
                change("updateColumnDefaultValue", "x"),
                change("renameColumn", "x", newName=NAME),
                change("deleteColumn", "s", ifExists=True),
            ],
            6,
        ),
        (
            [
                change("deleteColumn", "x"),
                change("deleteColumn", "s"),
                change("addColumn", "x", type="string"),
            ],
            1,
        ),
        (
            [
                change("addConstraint", constraint=constraint("u", "unique", columns=[["x"]])),
                change("addConstraint", constraint=constraint("v", "unique", columns=[["x"]])),
                change("dropConstraint", name="u", ifExists=True, cascade=True),
            ],
            3,
        ),
    ],
)
def test_statements_change_a_table_as_the_call_does(bridge, changes, statements):
    by_sql, by_call = bridge.table(), bridge.table()
    account = bridge.say("alterTable", ident=by_sql, changes=changes)
    assert_succeeded(account)
    assert (len(account["statements"]), "split" in account) == (statements, statements > 1)
    bridge.ok("alterTable", ident=by_call, changes=changes)
    assert bridge.definition(by_sql) == bridge.definition(by_call)


def test_the_set_up_lets_the_fixture_add_a_column_with_a_default(bridge):
    ident, added = bridge.table(), change("addColumn", "y", type="long", defaultValue="5")
    bridge.ok("alterTable", ident=ident, changes=[added])
    assert bridge.definition(ident)[0][-1]["defaultValue"] == "5"


def test_a_namespace_lives_and_goes_through_sql(bridge):
    namespace = [NAME]
    changes = [change("removeProperty", key="k"), change("setProperty", key="l", value=VALUE)]
    assert_succeeded(bridge.say("createNamespace", namespace=namespace, properties={"k": "v"}))
    assert_succeeded(bridge.say("alterNamespace", namespace=namespace, changes=changes))
    loaded = bridge.say("loadNamespaceMetadata", namespace=namespace)
    assert (loaded["course"], loaded["reply"]["ok"].keys() - {"owner"}) == ("reached", {"l"})
    assert bridge.say("listNamespaces", namespace=[])["course"] == "reached"
    assert_succeeded(bridge.say("dropNamespace", namespace=namespace))
    gone = bridge.say("namespaceExists", namespace=namespace)
    assert (gone["course"], gone["reply"]) == ("reached", {"ok": False})


def test_the_catalogs_failure_is_told_from_sparks_refusal(bridge):
    source, taken = bridge.table(), bridge.table()
    renamed = bridge.say("renameTable", ident=source, to=taken)
    assert (renamed["course"], renamed["reply"]["error"]) == ("reached", "TableAlreadyExists")
    created = bridge.say("createTable", ident=taken, table={"columns": COLUMNS})
    assert (created["course"], created["lookUp"]) == ("barred", True)
    assert "reply" not in created


def test_an_error_that_spark_wraps_or_replaces_is_still_the_catalogs(bridge):
    ident = bridge.table([column("x", "long")])
    emptied = bridge.say("alterTable", ident=ident, changes=[change("deleteColumn", "x")])
    assert emptied["reply"]["error"] == "IllegalArgument", emptied
    assert bridge.say("dropNamespace", namespace=["a"])["reply"]["error"] == "NonEmptyNamespace"


@pytest.mark.parametrize(
    ("course", "only"),
    [
        (
            "barred",
            column("x", {"type": "array", "elementType": "long", "containsNull": False}),
        ),
        ("unclear", column("x;\nDROP TABLE u", "long")),
        ("unclear", column("x", "long", defaultValue="1) LOCATION ('/elsewhere'")),
        ("unclear", column("x", "long", defaultValue="1 --")),
    ],
)
def test_what_cannot_be_said_safely_is_not_run(bridge, course, only):
    account = bridge.say("createTable", ident=["b", "t"], table={"columns": [only]})
    assert (account["course"], account["statements"]) == (course, [])


def test_a_namespace_named_like_another_catalog_stays_in_this_one(bridge):
    assert_succeeded(bridge.say("createTable", ident=["other", "t"], table={"columns": COLUMNS}))
    assert bridge.ok("tableExists", ident=["other", "t"])


def test_secrets_reach_the_catalog_and_not_the_account(bridge):
    table = {"columns": COLUMNS, "properties": {"token": "swordfish"}}
    account = bridge.say("createTable", ident=["a", "secret"], table=table)
    assert account["statements"][0]["sql"].endswith("('token' = '***')")
    assert account["settings"]["spark.sql.catalog.lake.password"] == "***"
    assert bridge.ok("loadTable", ident=["a", "secret"])["properties"]["token"] == "swordfish"


def test_any_other_option_is_unsupported(bridge):
    assert bridge.call("option", name="password")["error"] == "Unsupported"
