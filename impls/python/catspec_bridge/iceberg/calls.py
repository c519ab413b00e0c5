"""Each operation of the Spark dialect as a PyIceberg snippet.

A table's version is its current snapshot's id. Spark's reserved properties, such as `location`, are
ordinary ones here. A path through a list or a map must name `element`, `key` or `value`:
PyIceberg's short form means something else in Spark, and is not sent.
"""

from catspec_bridge.arguments import Arguments
from catspec_bridge.iceberg.changes import translate_changes
from catspec_bridge.iceberg.commit_calls import COMMIT_OPERATIONS
from catspec_bridge.iceberg.schemas import LIBRARY, SchemaSource
from catspec_bridge.snippet import Snippet, Spelling, Translator, indented, reopen, succeeds_unless

_ABSENT_TABLE = "(NoSuchTableError, NoSuchNamespaceError)"


def _namespace(call: Arguments, spell: Spelling) -> str:
    return spell.path(call.names("namespace"))


def _ident(call: Arguments, spell: Spelling) -> str:
    return spell.path(call.names("ident"))


def _load(call: Arguments, spell: Spelling) -> str:
    return f"table = catalog.load_table({_ident(call, spell)})"


def _list_namespaces(call: Arguments, spell: Spelling) -> Snippet:
    return ["return " + spell.listing(f"catalog.list_namespaces({_namespace(call, spell)})")]


def _namespace_exists(call: Arguments, spell: Spelling) -> Snippet:
    return [f"return namespace_exists(catalog, {_namespace(call, spell)})"]


def _load_namespace(call: Arguments, spell: Spelling) -> Snippet:
    return [f"return dict(catalog.load_namespace_properties({_namespace(call, spell)}))"]


def _create_namespace(call: Arguments, spell: Spelling) -> Snippet:
    properties = call.properties("properties")
    return [f"catalog.create_namespace({_namespace(call, spell)}, {properties!r})"]


def _alter_namespace(call: Arguments, spell: Spelling) -> Snippet:
    # PyIceberg takes removals and updates in no order, so each key's last change stands for all.
    last: dict[str, str | None] = {}
    for change in call.children("changes"):
        kind = change.text("change")
        if kind not in ("setProperty", "removeProperty"):
            raise NotImplementedError(f"a namespace takes no change {kind!r}")
        last[change.text("key")] = change.text("value") if kind == "setProperty" else None
    arguments = [_namespace(call, spell)]
    if removals := [repr(key) for key, value in last.items() if value is None]:
        arguments.append(f"removals={{{', '.join(removals)}}}")
    if updates := {key: value for key, value in last.items() if value is not None}:
        arguments.append(f"updates={updates!r}")
    return [f"catalog.update_namespace_properties({', '.join(arguments)})"]


def _drop_namespace(call: Arguments, spell: Spelling) -> Snippet:
    call.refuse(LIBRARY, "cascade")
    return [f"catalog.drop_namespace({_namespace(call, spell)})", "return True"]


def _tables(call: Arguments, spell: Spelling) -> str:
    return spell.listing(f"catalog.list_tables({_namespace(call, spell)})")


def _list_tables(call: Arguments, spell: Spelling) -> Snippet:
    return [f"return {_tables(call, spell)}"]


def _list_summaries(call: Arguments, spell: Spelling) -> Snippet:
    """What TableCatalog's default method makes of a catalog's list and load."""
    return [
        "summaries = []",
        f"for ident in {_tables(call, spell)}:",
        "    kind = catalog.load_table(ident).properties.get('table_type', 'FOREIGN')",
        "    summaries.append({'ident': ident, 'tableType': kind})",
        "return summaries",
    ]


def _table_exists(call: Arguments, spell: Spelling) -> Snippet:
    return [f"return catalog.table_exists({_ident(call, spell)})"]


def _load_table(call: Arguments, spell: Spelling) -> Snippet:
    call.refuse(LIBRARY, "writePrivileges")
    snapshots = []
    if call.has("version"):
        snapshots.append(f"snapshot_named(table, {spell.version(call.text('version'))})")
    if call.has("timestamp"):
        snapshots.append(f"snapshot_at(table, {spell.timestamp(call.integer('timestamp'))})")
    if len(snapshots) > 1:
        raise NotImplementedError("a load takes a version or a timestamp, not both")
    return [_load(call, spell), f"return {spell.table('table', *snapshots)}"]


def _creation(call: Arguments, spell: Spelling, method: str) -> Snippet:
    """Gives the call's definition to `method`, which takes the arguments of `create_table`."""
    table, source = call.child("table"), SchemaSource()
    table.refuse(LIBRARY, "constraints", "primaryKeys")
    columns = [f"{source.column(column)}," for column in table.children("columns")]
    lines = ["schema = Schema(", *indented(columns), ")"]
    arguments = [_ident(call, spell), "schema"]
    if fields := source.partition_fields(table.children("partitioning")):
        lines += ["spec = PartitionSpec(", *indented([f"{field}," for field in fields]), ")"]
        arguments.append("partition_spec=spec")
    if properties := table.properties("properties"):
        arguments.append(f"properties={properties!r}")
    return [*lines, f"{method}({', '.join(arguments)})"]


def _create_table(call: Arguments, spell: Spelling) -> Snippet:
    creation = _creation(call, spell, "table = catalog.create_table")
    return [*creation, f"return {spell.table('table')}"]


def _append_row(call: Arguments) -> Snippet:
    return [f"append_row(transaction, {call.row('row')!r})"] if call.has("row") else []


def _stage_create(call: Arguments, spell: Spelling) -> Snippet:
    return [
        *_creation(call, spell, "transaction = catalog.create_table_transaction"),
        *_append_row(call),
        f"staged[{_ident(call, spell)}] = transaction",
        "return True",
    ]


def _commit_staged(call: Arguments, spell: Spelling) -> Snippet:
    ident = _ident(call, spell)
    return [f"staged_under(staged, {ident}).commit_transaction()", f"del staged[{ident}]"]


def _abort_staged(call: Arguments, spell: Spelling) -> Snippet:
    """A transaction has no abort. Its callers let go of it."""
    ident = _ident(call, spell)
    return [f"staged_under(staged, {ident})", f"del staged[{ident}]"]


def _in_transaction(call: Arguments, spell: Spelling, statements: Snippet) -> Snippet:
    # As a context manager, a transaction of PyIceberg 0.7 commits even after an exception.
    return [
        _load(call, spell),
        "transaction = table.transaction()",
        *statements,
        "transaction.commit_transaction()",
        f"return {spell.table('table')}",
    ]


def _alter_table(call: Arguments, spell: Spelling) -> Snippet:
    return _in_transaction(call, spell, translate_changes(call.children("changes")))


def _commit_data(call: Arguments, spell: Spelling) -> Snippet:
    """Without a row it is an empty append, which every schema allows."""
    call.refuse(LIBRARY, "branch")
    append = _append_row(call) or ["transaction.update_snapshot().fast_append().commit()"]
    return _in_transaction(call, spell, append)


def _read_rows(call: Arguments, spell: Spelling) -> Snippet:
    projection, arguments = call.child("projection"), []
    projection.refuse(LIBRARY, "metadataColumns")
    if columns := projection.names("columns"):
        arguments.append(f"selected_fields={columns!r}")
    if call.has("version"):
        snapshot = f"snapshot_named(table, {spell.version(call.text('version'))})"
        arguments.append(f"snapshot_id={snapshot}.snapshot_id")
    scan = f"table.scan({', '.join(arguments)}).to_arrow()"
    return [_load(call, spell), f"return {spell.rows(scan)}"]


def _list_files(call: Arguments, spell: Spelling) -> Snippet:
    return [
        "listed.clear()",
        _load(call, spell),
        "files = data_files(table)",
        "listed.update({path: table.io.new_input(path) for path in files})",
        "return files",
    ]


def _remaining_files(call: Arguments, spell: Spelling) -> Snippet:
    return ["return [path for path, file in listed.items() if file.exists()]"]


def _drop_table(call: Arguments, spell: Spelling) -> Snippet:
    return succeeds_unless(f"catalog.drop_table({_ident(call, spell)})", _ABSENT_TABLE)


def _purge_table(call: Arguments, spell: Spelling) -> Snippet:
    return succeeds_unless(f"catalog.purge_table({_ident(call, spell)})", _ABSENT_TABLE)


def _rename_table(call: Arguments, spell: Spelling) -> Snippet:
    return [f"catalog.rename_table({_ident(call, spell)}, {spell.path(call.names('to'))})"]


def _invalidate_table(call: Arguments, spell: Spelling) -> Snippet:
    return ["pass  # a PyIceberg catalog has no cache of tables to invalidate"]


def _hold_table(call: Arguments, spell: Spelling) -> Snippet:
    held = f"held = catalog.load_table({_ident(call, spell)})"
    return ["global held", held, f"return {spell.table('held')}"]


def _held_table(call: Arguments, spell: Spelling) -> Snippet:
    return [
        "if held is None:",
        "    raise NoSuchTableError('no table is held')",
        f"return {spell.table('held')}",
    ]


def _reopen(call: Arguments, spell: Spelling) -> Snippet:
    return [*reopen(call, spell), "staged.clear()"]


OPERATIONS: dict[str, Translator] = {
    "listNamespaces": _list_namespaces,
    "namespaceExists": _namespace_exists,
    "loadNamespaceMetadata": _load_namespace,
    "createNamespace": _create_namespace,
    "alterNamespace": _alter_namespace,
    "dropNamespace": _drop_namespace,
    "listTables": _list_tables,
    "listTableSummaries": _list_summaries,
    "tableExists": _table_exists,
    "loadTable": _load_table,
    "createTable": _create_table,
    "alterTable": _alter_table,
    "commitData": _commit_data,
    "readRows": _read_rows,
    "listFiles": _list_files,
    "remainingFiles": _remaining_files,
    "stageCreate": _stage_create,
    "commitStagedChanges": _commit_staged,
    "abortStagedChanges": _abort_staged,
    "dropTable": _drop_table,
    "purgeTable": _purge_table,
    "renameTable": _rename_table,
    "invalidateTable": _invalidate_table,
    "holdTable": _hold_table,
    "heldTable": _held_table,
    "reopen": _reopen,
    **COMMIT_OPERATIONS,
}
