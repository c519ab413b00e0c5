package catspec.agent;

import static catspec.reproduce.quoted.Reflective.fieldOf;
import static catspec.reproduce.quoted.Reflective.invoke;
import static catspec.reproduce.quoted.Reflective.isA;

import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Watches Paimon's Catalog, and what writes a table's schemas, snapshots, tags and branches. */
final class PaimonLibrary extends Library {
  private static final String PACKAGE = "org.apache.paimon.";
  private static final String CATALOG_WRITES =
      "(create|drop|alter|rename|replace|repair|register)(Catalog|Database|Table|View)";
  private static final String TABLE_WRITES =
      "(create|rename|replace|delete|merge)(Tag|Branch)|rollback(To|Schema)|fastForward";

  PaimonLibrary(Watches watches) {
    super(watches, PACKAGE + "spark.catalog.WithPaimonCatalog");
  }

  @Override
  void watchBehind(Object plugin, Tape tape) {
    Object catalog = invoke(plugin, "paimonCatalog");
    watches().watchAll(need(catalog, "schema.FileSystemSchemaManager", "schema.SchemaManager"),
        "commit|mergeSchema", this::writeSchema);
    watches().watchAll(need(catalog, "catalog.RenamingSnapshotCommit"), "commit", this::writeSnapshot);
    watches().watchAll(need(catalog, "table.AbstractFileStoreTable"), TABLE_WRITES, this::writeTable);
    watches().watch(catalog, CATALOG_WRITES, (target, method, descriptor, arguments) -> {
      Mark.Changed changed = method.startsWith("alter") ? Mark.Changed.CONTENT : Mark.Changed.ANYTHING;
      return beginCatalogWrite(tape, method,
          names(method, arguments).map(name -> new Mark(name, changed, "Paimon's " + method)).toList());
    });
  }

  /** The first of the names that is a class in this release. */
  private static Class<?> need(Object beside, String... names) {
    return Stream.of(names).flatMap(name -> find(beside, PACKAGE + name)).filter(type -> !type.isInterface())
        .findFirst().orElseThrow(() -> new NoClassDefFoundError(PACKAGE + names[0]));
  }

  private static Stream<Name> names(String method, Object[] arguments) {
    if (method.endsWith("Catalog") || method.endsWith("Database")) {
      return Stream.of(arguments.length == 0 ? Name.CATALOG : Name.ofNamespace((String) arguments[0]));
    }
    return Stream.of(arguments).filter(argument -> isA(argument, PACKAGE + "catalog.Identifier"))
        .map(ident -> Name.ofRelation(
            (String) invoke(ident, "getDatabaseName"), (String) invoke(ident, "getObjectName")));
  }

  @Override
  public void named(Tape tape, Name name, Object result) {
    // `t$branch_b` and `t$files` have the location of `t`.
    if (!name.last().contains("$")) {
      locate(tape, name, result, null);
    }
  }

  private BiConsumer<Object, Throwable> writeSchema(Object schemas, String method, String descriptor, Object[] given) {
    return beginCommit(method, fieldOf(schemas, "tableRoot"), schemas, (name, alone, written, failure) ->
        Boolean.FALSE.equals(written) && failure == null ? List.of()
            : List.of(new Mark(name, Mark.Changed.CONTENT, "Paimon's commit of a schema").line()));
  }

  private BiConsumer<Object, Throwable> writeSnapshot(Object commit, String method, String descriptor, Object[] given) {
    Object location = invoke(fieldOf(commit, "snapshotManager"), "tablePath");
    return beginCommit(method, location, commit, (name, alone, written, failure) -> {
      if (alone && Boolean.TRUE.equals(written) && Arrays.asList(given).contains("main")) {
        return List.of(name.call("commitData").putNull("ok"));
      }
      return Boolean.FALSE.equals(written) && failure == null ? List.of()
          : List.of(new Mark(name, Mark.Changed.HISTORY, "Paimon's commit of a snapshot").line());
    });
  }

  private BiConsumer<Object, Throwable> writeTable(Object table, String method, String descriptor, Object[] given) {
    Mark.Changed changed = method.matches("fastForward|rollbackSchema") ? Mark.Changed.CONTENT : Mark.Changed.HISTORY;
    return beginCommit(method, invoke(table, "location"), table,
        (name, alone, result, failure) -> List.of(new Mark(name, changed, "Paimon's " + method).line()));
  }
}
