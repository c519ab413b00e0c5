package catspec.agent;

import static catspec.reproduce.quoted.Reflective.invoke;
import static catspec.reproduce.quoted.Reflective.isIceberg;

import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Watches Iceberg's Catalog, and the commits of its TableOperations and ViewOperations. */
final class IcebergLibrary extends Library {
  private static final String PACKAGE = "org.apache.iceberg.";
  private static final List<String> COMMITTERS = List.of("BaseMetastoreTableOperations", "rest.RESTTableOperations",
      "hadoop.HadoopTableOperations", "view.BaseViewOperations", "rest.RESTViewOperations");
  private static final String CATALOG_WRITES = "(build|register|drop|rename)(Table|View)|createTable"
      + "|(create|drop)Namespace|(set|remove)Properties";

  IcebergLibrary(Watches watches) {
    super(watches, PACKAGE + "spark.source.HasIcebergCatalog");
  }

  @Override
  void watchBehind(Object plugin, Tape tape) {
    Object catalog = invoke(plugin, "icebergCatalog");
    COMMITTERS.stream().flatMap(name -> find(catalog, PACKAGE + name))
        .forEach(type -> watches().watchAll(type, "commit", this::commit));
    watches().watch(catalog, CATALOG_WRITES, (target, method, descriptor, arguments) -> {
      Mark.Changed changed = method.endsWith("Properties") ? Mark.Changed.CONTENT : Mark.Changed.ANYTHING;
      List<Mark> marks = Stream.of(arguments).flatMap(IcebergLibrary::nameIn)
          .map(name -> new Mark(name, changed, "Iceberg's " + method)).toList();
      if (!method.startsWith("build")) {
        return beginCatalogWrite(tape, method, marks);
      }
      return tape.noteIfInside(method) ? null : Watches.onResult(builder -> watchBuilder(builder, tape, marks));
    });
  }

  /** A builder writes when it is told to, or leaves that to a transaction. */
  private void watchBuilder(Object builder, Tape tape, List<Mark> marks) {
    watches().watch(builder, "(create|replace|createOrReplace)(Transaction)?|commitTransaction",
        (target, method, descriptor, arguments) -> method.endsWith("eTransaction")
            ? Watches.onResult(transaction -> watchBuilder(transaction, tape, marks))
            : beginCatalogWrite(tape, method, marks));
  }

  private static Stream<Name> nameIn(Object argument) {
    if (isIceberg(argument, "catalog.TableIdentifier")) {
      return nameIn(invoke(argument, "namespace")).map(namespace -> namespace.child((String) invoke(argument, "name")));
    }
    return isIceberg(argument, "catalog.Namespace")
        ? Stream.of(Name.ofNamespace((String[]) invoke(argument, "levels"))) : Stream.empty();
  }

  @Override
  public void named(Tape tape, Name name, Object result) {
    if (!isIceberg(result, "spark.source.SparkTable")) {
      locate(tape, name, result, null);
      return;
    }
    Object table = invoke(result, "table");
    if (isIceberg(table, "BaseMetadataTable")) {
      return;
    }
    Object committer = isIceberg(table, "BaseTable") ? invoke(table, "operations") : null;
    if (committer != null) {
      watches().watchAll(committer.getClass(), "commit", this::commit);
    }
    // `t.branch_b` is the table `t`.
    boolean selector = name.parts().size() > 1 && !lower(invoke(table, "name")).endsWith(lower(name.last()));
    locate(tape, selector ? name.parentAsRelation() : name, result, committer);
  }

  private static String lower(Object text) {
    return text.toString().toLowerCase(Locale.ROOT);
  }

  private BiConsumer<Object, Throwable> commit(Object committer, String method, String descriptor, Object[] arguments) {
    // A creation has no base, and is seen in the catalog.
    Object base = arguments.length == 2 ? arguments[0] : null;
    return base == null ? null
        : beginCommit(method, invoke(base, "location"), committer, new IcebergCommit(base, arguments[1]));
  }
}
