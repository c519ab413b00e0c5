"""The PyIceberg bridge, on a real SqlCatalog."""

import pytest
from hypothesis import given

from bridge_process import array, change, column, columns_of, mapping, struct, transform
from schema_strategies import COMMON_TYPES, SEEDED, columns


def test_introduces_itself(iceberg):
    assert iceberg.info["dialect"] == "spark"
    assert iceberg.info["interfaces"] == [
        "SupportsNamespaces",
        "TableCatalog",
        "StagingTableCatalog",
    ]
    features = {"concurrent", "durable", "commits", "rows", "files", "handles", "ownApi"}
    assert features <= set(iceberg.info["features"])
    assert iceberg.info["product"] == "SqlCatalog (pyiceberg 0.11.1)"


def test_namespaces(iceberg):
    parent = iceberg.new_namespace(k="v")
    child = [*parent, "b"]
    assert iceberg.ok("createNamespace", namespace=child) is None
    assert iceberg.error("createNamespace", namespace=child) == "NamespaceAlreadyExists"
    assert parent in iceberg.ok("listNamespaces")
    assert iceberg.ok("listNamespaces", namespace=parent) == [child]
    assert iceberg.ok("loadNamespaceMetadata", namespace=parent) == {"k": "v"}
    assert iceberg.error("dropNamespace", namespace=child, cascade=True) == "Unsupported"
    assert iceberg.ok("dropNamespace", namespace=child) is True
    assert iceberg.ok("namespaceExists", namespace=child) is False
    assert iceberg.error("dropNamespace", namespace=child) == "NoSuchNamespace"


def test_a_dot_is_sent_in_a_tables_name_and_not_in_a_level_of_a_namespace(iceberg):
    not_sent = ("IllegalArgument", "not-sent")
    ident = iceberg.new_table()
    parent = ident[0]
    assert iceberg.failure("createNamespace", namespace=[f"{parent}.b"]) == not_sent
    assert iceberg.failure("tableExists", ident=[parent, "b.c", "t"]) == not_sent
    assert iceberg.failure("renameTable", ident=ident, to=[f"{parent}.b", "t"]) == not_sent
    assert iceberg.ok("listNamespaces", namespace=[parent]) == []
    iceberg.ok("renameTable", ident=ident, to=[parent, "t.u"])
    assert iceberg.ok("tableExists", ident=[parent, "t.u"]) is True


def test_namespace_changes_have_their_net_effect(iceberg):
    namespace = iceberg.new_namespace(a="0", b="0")
    changes = [
        change("setProperty", key="a", value="1"),
        change("removeProperty", key="a"),
        change("removeProperty", key="b"),
        change("setProperty", key="b", value=""),
    ]
    assert iceberg.ok("alterNamespace", namespace=namespace, changes=changes) is None
    assert iceberg.ok("loadNamespaceMetadata", namespace=namespace) == {"b": ""}


def test_does_not_hide_the_namespace_that_vanishes_with_its_last_property(iceberg):
    namespace = iceberg.new_namespace(k="v")
    iceberg.ok("alterNamespace", namespace=namespace, changes=[change("removeProperty", key="k")])
    assert iceberg.ok("namespaceExists", namespace=namespace) is False


@pytest.mark.parametrize("drop", ["dropTable", "purgeTable"])
def test_life_of_a_table(iceberg, drop):
    ident = iceberg.new_table(properties={"k": "v"})
    namespace, moved = ident[:1], [ident[0], "with.dot"]
    table = iceberg.ok("loadTable", ident=ident)
    assert table["properties"] == {"k": "v"}
    assert iceberg.error("createTable", ident=ident, table=table) == "TableAlreadyExists"
    assert iceberg.error("dropNamespace", namespace=namespace) == "NonEmptyNamespace"
    assert iceberg.ok("renameTable", ident=ident, to=moved) is None
    assert iceberg.ok("invalidateTable", ident=moved) is None
    assert iceberg.ok("reopen") is None
    assert iceberg.ok("loadTable", ident=moved) == table
    assert iceberg.ok("listTables", namespace=namespace) == [moved]
    summaries = iceberg.ok("listTableSummaries", namespace=namespace)
    assert summaries == [{"ident": moved, "tableType": "FOREIGN"}]
    assert iceberg.error("loadTable", ident=ident) == "NoSuchTable"
    assert [iceberg.ok(drop, ident=moved) for _ in range(2)] == [True, False]
    assert iceberg.ok("tableExists", ident=moved) is False


@SEEDED
@given(given_columns=columns(COMMON_TYPES))
def test_columns_come_back_as_given(iceberg, given_columns):
    ident = iceberg.new_table(*given_columns)
    assert columns_of(iceberg.ok("loadTable", ident=ident)) == given_columns


def test_transforms_come_back_as_given(iceberg):
    times = ["years", "months", "days", "hours"]
    partitioning = [
        transform("identity", "s", "x"),
        transform("bucket", "k", arguments=[16]),
        transform("truncate", "k", arguments=[4]),
        *(transform(name, name) for name in times),
    ]
    ident = iceberg.new_table(
        column("s", struct(column("x"))),
        column("k"),
        column("k_bucket_16"),
        *(column(name, "timestamp") for name in times),
        partitioning=partitioning,
    )
    assert iceberg.ok("commitData", ident=ident)["partitioning"] == partitioning


@pytest.mark.parametrize(
    ("table", "error"),
    [
        ({"columns": [column("x", "varchar(8)")]}, "Unsupported"),
        ({"columns": [column("x", array("void"))]}, "Unsupported"),
        ({"columns": [column("x", struct(column("y", metadata={"a": 1})))]}, "Unsupported"),
        ({"columns": [column("x", identity={})]}, "Unsupported"),
        ({"columns": [column("x", generationExpression="1")]}, "Unsupported"),
        ({"columns": [column("x", defaultValue="1 + 1")]}, "Unsupported"),
        ({"columns": [column("x", defaultValue="'1'")]}, "Unsupported"),
        ({"constraints": [{"name": "c", "kind": "check", "predicate": "x > 0"}]}, "Unsupported"),
        ({"partitioning": [transform("cluster_by", "x")]}, "Unsupported"),
        ({"partitioning": [transform("identity", "absent")]}, "IllegalArgument"),
    ],
)
def test_refuses_a_table_that_it_cannot_pass_on_whole(iceberg, table, error):
    ident = [*iceberg.new_namespace(), "t"]
    table = {"columns": [column("x")]} | table
    assert iceberg.error("createTable", ident=ident, table=table) == error
    assert iceberg.ok("tableExists", ident=ident) is False


def test_refuses_a_type_past_the_depth_limit(iceberg):
    kind = "long"
    for _ in range(65):
        kind = struct(column("x", kind))
    reply = iceberg.call("createTable", ident=["a", "t"], table={"columns": [column("x", kind)]})
    assert reply["error"] == "Unsupported"
    assert "64 levels" in reply["message"]


def test_changes_apply_in_order(iceberg):
    point = struct(column("x", "integer"))
    ident = iceberg.new_table(
        column("a", "integer", False),
        column("l", array(point)),
        column("m", mapping("long", point)),
    )
    changes = [
        change("renameColumn", "a", newName="b"),
        change("addColumn", "a", type="string", comment="new", position="first"),
        change("updateColumnType", "b", type="long"),
        change("updateColumnNullability", "b", nullable=True),
        change("updateColumnComment", "b", comment=""),
        change("updateColumnPosition", "b", position={"after": "m"}),
        change("addColumn", "l", "element", "y", type="date", position="first"),
        change("addColumn", "m", "value", "z", type="date", position={"after": "x"}),
        change("deleteColumn", "m", "value", "x", ifExists=True),
        change("deleteColumn", "absent", ifExists=True),
        change("setProperty", key="k", value="v"),
        change("setProperty", key="gone", value="v"),
        change("removeProperty", key="gone"),
    ]
    table = iceberg.ok("alterTable", ident=ident, changes=changes)
    assert table == iceberg.ok("loadTable", ident=ident)
    assert table["properties"] == {"k": "v"}
    assert columns_of(table) == [
        column("a", "string", comment="new"),
        column("l", array(struct(column("y", "date"), column("x", "integer")))),
        column("m", mapping("long", struct(column("z", "date")))),
        column("b", comment=""),
    ]


def test_a_long_batch_has_the_effect_of_its_changes_one_by_one(iceberg):
    point = struct(column("x", "integer"), column("y", "integer"))
    definition = [column(name, point) for name in "abcdefgh"]
    changes = [
        change("addColumn", "a", "z", type="long", position="first"),
        change("renameColumn", "g", newName="i"),
        change("renameColumn", "b", "x", newName="z"),
        change("addColumn", "g", type="date", position={"after": "h"}),
        change("updateColumnType", "c", "y", type="long"),
        change("updateColumnComment", "i", "x", comment="renamed first"),
        change("updateColumnPosition", "d", "x", position={"after": "y"}),
        change("setProperty", key="k", value="v"),
        change("deleteColumn", "e"),
        change("renameColumn", "f", newName="j"),
        change("deleteColumn", "h"),
    ]
    in_turn, at_once = iceberg.new_table(*definition), iceberg.new_table(*definition)
    for one in changes:
        expected = iceberg.ok("alterTable", ident=in_turn, changes=[one])
    table = iceberg.ok("alterTable", ident=at_once, changes=changes)
    assert [it["name"] for it in columns_of(table)] == list("abcdjig")
    assert columns_of(table) == columns_of(expected)
    assert table["properties"] == {"k": "v"}


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (change("deleteColumn", "absent"), "IllegalArgument"),
        (change("removeProperty", key="absent"), "IllegalArgument"),
        (change("updateColumnType", "x", type="boolean"), "IllegalArgument"),
        (change("addColumn", "z", type="long", position={"after": "absent"}), "IllegalArgument"),
        (change("addColumn", "l", "z", type="long"), "IllegalArgument"),
        (change("updateColumnDefaultValue", "x", defaultValue="'7'"), "Unsupported"),
        (change("clusterBy", columns=[["x"]]), "Unsupported"),
    ],
)
def test_a_rejected_batch_changes_nothing(iceberg, bad, error):
    ident = iceberg.new_table(column("x"), column("l", array(struct(column("x")))))
    before = iceberg.ok("loadTable", ident=ident)
    changes = [
        change("setProperty", key="k", value="v"),
        change("addColumn", "y", type="long"),
        bad,
    ]
    assert iceberg.error("alterTable", ident=ident, changes=changes) == error
    assert iceberg.ok("loadTable", ident=ident) == before


def test_defaults(iceberg):
    ident = iceberg.new_table(column("x"), column("b", "boolean"))
    changes = [
        change("addColumn", "s", type="string", defaultValue="'a b'"),
        change("addColumn", "n", type="long", defaultValue="0"),
        change("updateColumnDefaultValue", "x", defaultValue="-7"),
        change("updateColumnDefaultValue", "b", defaultValue="false"),
        change("updateColumnDefaultValue", "n"),
    ]
    iceberg.ok("alterTable", ident=ident, changes=changes)
    table = iceberg.ok("loadTable", ident=ident)
    assert [c.get("defaultValue") for c in table["columns"]] == ["-7", "false", "'a b'", None]


def test_a_version_names_the_columns_reported_under_it(iceberg):
    ident = iceberg.new_table()
    assert "version" not in iceberg.ok("loadTable", ident=ident)
    first = iceberg.ok("commitData", ident=ident)
    altered = iceberg.ok("alterTable", ident=ident, changes=[change("addColumn", "y", type="long")])
    assert "version" not in altered
    second = iceberg.ok("commitData", ident=ident)
    assert second["version"] != first["version"]
    first["metadata"] = second["metadata"]  # it is the whole table's, whatever the snapshot
    for table in (first, second):
        assert iceberg.ok("loadTable", ident=ident, version=table["version"]) == table
        assert iceberg.ok("loadTable", ident=ident, timestamp=table["timestamp"]) == table
    assert iceberg.ok("loadTable", ident=ident, timestamp=second["timestamp"] - 1) == first
    too_early = first["timestamp"] - 1
    assert iceberg.error("loadTable", ident=ident, timestamp=too_early) == "IllegalArgument"
    assert iceberg.error("loadTable", ident=ident, version="none") == "IllegalArgument"


def test_a_held_table_stays_as_it_was(iceberg):
    ident = iceberg.new_table()
    held = iceberg.ok("holdTable", ident=ident)
    iceberg.ok("commitData", ident=ident)
    assert iceberg.ok("heldTable") == held
    assert iceberg.error("heldTable", client=5) == "NoSuchTable"


def test_other_operations_are_unsupported(iceberg):
    ident = iceberg.new_table()
    for op in ("loadView", "createTableLike", "supportsColumnChange", "noSuchOperation"):
        assert iceberg.error(op, ident=ident) == "Unsupported"
    assert iceberg.error("loadTable", ident=ident, writePrivileges=["INSERT"]) == "Unsupported"
