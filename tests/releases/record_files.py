"""Has a release's command write the files that later releases must open; see README.md.

python3 record_files.py CATSPEC FOLDER
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ODD = 'Zoë\'s "日本" 50%.x'
# SQLite's catalog takes any name.
ODDER = "a/../b\\\n\x00;--"
PROPERTIES = {"owner": "ann", "comment": "two\nlines, <&> 😀", "empty": "", ODD: "a=b,c"}


def column(name, kind, **details):
    return {"name": name, "type": kind, **details}


def transform(name, on, *arguments):
    return {"transform": name, "columns": [[on]], "arguments": list(arguments)}


def change(kind, *field, **details):
    return {"change": kind, "field": list(field), **details}


def call(op, *ident, **arguments):
    return {"op": op, "ident": list(ident), **arguments}


def create_namespace(*levels, properties=None):
    return {"op": "createNamespace", "namespace": list(levels), "properties": properties or {}}


ADDRESS = {
    "type": "struct",
    "fields": [
        {"name": "zip", "type": "integer", "nullable": False, "metadata": {"comment": "postal"}},
        {"name": ODD, "type": "string"},
    ],
}
TAGS = {"type": "array", "elementType": "string", "containsNull": False}
ORDERS = {
    "columns": [
        column("id", "long", nullable=False, comment="the key"),
        column("region", "string", nullable=False),
        column("total", "decimal(10,2)"),
        column("count", "integer"),
        column("at", "timestamp"),
        column("address", ADDRESS),
        column("tags", {"type": "map", "keyType": "string", "valueType": TAGS}),
        column("spare", "binary"),
    ],
    "partitioning": [transform("identity", "region")],
    "properties": PROPERTIES,
}
PLAIN = {"columns": [column("x", "date")]}
DETAILED = {
    "columns": [
        column("id", "long", identity={"start": 5, "step": 2, "allowExplicitInsert": True}),
        column("twice", "long", generationExpression="id * 2"),
        column("code", "varchar(8)"),
        column("at", "timestamp_ntz", defaultValue="TIMESTAMP_NTZ '2020-01-01'"),
    ],
    "partitioning": [transform("bucket", "id", 16), transform("days", "at")],
    "constraints": [
        {"name": "key", "kind": "primaryKey", "columns": [["id"]], "rely": True},
        {"name": "positive", "kind": "check", "predicate": "id > 0", "enforced": True},
        {
            "name": "order",
            "kind": "foreignKey",
            "columns": [["twice"]],
            "referencedTable": ["sales", "orders"],
            "referencedColumns": [["id"]],
        },
    ],
}
VIEW = {
    "queryText": "SELECT id AS `ключ`\nFROM orders -- 'all'",
    "columns": [column("ключ", "long", comment="the key")],
    "properties": PROPERTIES,
    "currentCatalog": "lake",
    "currentNamespace": ["sales"],
    "sqlConfigs": {"spark.sql.ansi.enabled": "true"},
    "schemaMode": "COMPENSATION",
    "queryColumnNames": ["ключ"],
    "viewDependencies": [{"kind": "table", "nameParts": ["lake", "sales", "orders"]}],
}
EVOLUTION = [
    change("addColumn", "note", type="string", position={"after": "id"}, defaultValue="'none'"),
    change("renameColumn", "address", "zip", newName="code"),
    change("updateColumnType", "count", type="long"),
    change("deleteColumn", "spare"),
]

SPARK_WRITES = [
    create_namespace("sales", properties=PROPERTIES),
    create_namespace(ODD),
    create_namespace("empty"),
    call("createTable", "sales", "draft", table=ORDERS),
    call("alterTable", "sales", "draft", changes=EVOLUTION),
    call("renameTable", "sales", "draft", to=["sales", "orders"]),
    call("alterTable", "sales", "orders", changes=[{"change": "removeProperty", "key": "owner"}]),
    call("createTable", ODD, ODD, table=PLAIN),
    call("createView", "sales", "keys", view={"queryText": "SELECT 1", **PLAIN}),
    call("replaceView", "sales", "keys", view=VIEW),
    call("createView", ODD, f"view of {ODD}", view=VIEW),
]
SQLITE_WRITES = [
    *SPARK_WRITES,
    create_namespace("sales", "eu"),
    create_namespace("sales", "eu", ODDER, properties={"depth": "3"}),
    call("createTable", "sales", "eu", ODDER, ODDER, table=DETAILED),
    call("commitData", "sales", "orders"),
    call("alterTable", "sales", "orders", changes=[{"change": "clusterBy", "columns": [["id"]]}]),
    call("commitData", "sales", "orders"),
    call("createTable", "sales", "gone", table=PLAIN),
    call("dropTable", "sales", "gone"),
]
PAIMON_WRITES = [
    create_namespace("lake", properties={"owner": "ann"}),
    call("createTable", "lake", "events", table={**ORDERS, "primaryKeys": ["region", "id"]}),
    call("commitData", "lake", "events"),
    call("commitData", "lake", "events"),
    call("createBranch", "lake", "events", branch="audit"),
    call("commitData", "lake", "events", branch="audit"),
]
BRANCH_READS = [
    call("listSnapshots", "lake", "events", branch="audit"),
    call("loadTableSchema", "lake", "events$branch_audit"),
]


class Release:
    """The command, run in a scratch folder. Every path that it sees is relative."""

    def __init__(self, program, folder):
        self.program = program
        self.folder = folder

    def run(self, *words, status=0, stdin=""):
        command = [self.program, *words]
        done = subprocess.run(
            command, cwd=self.folder, input=stdin, capture_output=True, text=True, check=False
        )
        if done.returncode != status:
            sys.exit(f"{words} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def answer(self, words, calls):
        """The calls, each with its `ok`, from one new process."""
        lines = [{"op": "initialize", "name": "lake", "options": {}}, *calls]
        text = "".join(json.dumps({"seq": seq, **it}) + "\n" for seq, it in enumerate(lines))
        replies = [json.loads(line) for line in self.run(*words, stdin=text).splitlines()]
        for line, reply in zip(lines, replies, strict=True):
            if "error" in reply:
                sys.exit(f"{line} got {reply}")
        return [{**it, "ok": reply["ok"]} for it, reply in zip(calls, replies[1:], strict=True)]


def history_reads(ident, table):
    """Each version of a table, and its changelog if it has commit times."""
    if "timestamp" in table:
        yield call("loadTable", *ident, timestamp=table["timestamp"])
        yield call("loadChangelog", *ident, context={"range": {}})
    for version in range(1 if "timestamp" in table else 0, int(table["version"])):
        yield call("loadTable", *ident, version=str(version))


def read_all(answer, dialect):
    """Finds every object through the listings, and gives the reads with their results."""
    steps = []

    def read(step):
        steps.extend(answer([step]))
        return steps[-1]["ok"]

    namespaces = read({"op": "listNamespaces", "namespace": []}).copy()
    for namespace in namespaces:
        tables = read({"op": "listTables", "namespace": namespace})
        if dialect == "paimon":
            for ident in tables:
                read(call("loadTableSchema", *ident))
                read(call("listSnapshots", *ident))
            continue
        namespaces += read({"op": "listNamespaces", "namespace": namespace})
        read({"op": "loadNamespaceMetadata", "namespace": namespace})
        read({"op": "listRelationSummaries", "namespace": namespace})
        for ident in read({"op": "listViews", "namespace": namespace}):
            read(call("loadView", *ident))
        for ident in tables:
            steps.extend(answer(list(history_reads(ident, read(call("loadTable", *ident))))))
    return steps


def write_steps(file, steps):
    file.write_text("".join(json.dumps(it, ensure_ascii=False) + "\n" for it in steps), "utf-8")


def pack(folder, into):
    """An archive keeps the empty folders and odd names that git or a checkout might not."""

    def without_owner(entry):
        entry.uid = entry.gid = entry.mtime = 0
        entry.uname = entry.gname = ""
        return entry

    with tarfile.open(into / f"{folder.name}.tar.xz", "w:xz") as archive:
        archive.add(folder, folder.name, filter=without_owner)


def record_sqlite_and_trace(release, into):
    serve = ["serve", "sqlite:catalog.db"]
    release.answer(serve, SQLITE_WRITES)
    reads = read_all(lambda calls: release.answer(serve, calls), "spark")
    write_steps(into / "catalog.reads.jsonl", reads)
    shutil.copy(release.folder / "catalog.db", into)

    again = [{key: it[key] for key in it if key != "ok"} for it in reads if "timestamp" not in it]
    release.answer(["record", "--out", "trace.jsonl", "sqlite"], SQLITE_WRITES + again)
    release.run("replay", "trace.jsonl", "--out", "reports/replay")
    shutil.copy(release.folder / "trace.jsonl", into)


def record_warehouse(release, into):
    spark = ["serve", "warehouse:warehouse"]
    paimon = [*spark, "--dialect", "paimon"]
    release.answer(spark, SPARK_WRITES)
    release.answer(paimon, PAIMON_WRITES)
    reads = read_all(lambda calls: release.answer(spark, calls), "spark")
    write_steps(into / "warehouse.spark.reads.jsonl", reads)
    reads = read_all(lambda calls: release.answer(paimon, calls), "paimon")
    write_steps(into / "warehouse.paimon.reads.jsonl", reads + release.answer(paimon, BRANCH_READS))
    pack(release.folder / "warehouse", into)


def record_reports(release, into):
    def check(specimen, out, *flags, status):
        target = f"faulty:{specimen}"
        release.run("check", target, "--out", f"reports/{out}", *flags, status=status)

    for shard in "12":
        flags = ["--calls", "4000", "--shard", f"{shard}/2"]
        check("ten-bugs", f"shard-{shard}", *flags, status=1)
    check("alter-missing-namespace-crashes", "wrong-error", "--calls", "1000", status=1)
    check("blank-value-is-refused", "advice", "--calls", "2000", status=0)
    check("ten-bugs", "known", "--calls", "4000", "--write-known", "known.json", status=0)
    check("lower-folding", "profile", "--calls", "0", status=0)
    release.run("merge", "reports/shard-1", "reports/shard-2", "--out", "reports/merged", status=1)
    compared = ["reports/wrong-error", "reports/advice"]
    release.run("merge", *compared, "--out", "reports/comparison", status=1)
    shutil.copy(release.folder / "known.json", into)
    pack(release.folder / "reports", into)


def main(program, into):
    into.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        release = Release(program, Path(scratch))
        record_sqlite_and_trace(release, into)
        record_warehouse(release, into)
        record_reports(release, into)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]))
