package catspec.agent;

import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;

/** Marks what Spark's older commands write straight to the store of `spark_catalog`. */
final class SessionCatalogWrites {
  private static final String METHODS = "(create|drop|alter)Database|(create|drop|rename)Table|alterTable(\\w*Schema)?";

  private final Watches watches;
  /** One tape of each trace. */
  private final Map<Object, Tape> tapes = new ConcurrentHashMap<>();

  SessionCatalogWrites(Watches watches) {
    this.watches = watches;
  }

  /** Gives the tape back. */
  Tape markOn(Tape tape) {
    watches.watchAll(ExternalCatalogWithListener.class, METHODS, this::enter);
    tapes.put(tape.trace(), tape);
    return tape;
  }

  private BiConsumer<Object, Throwable> enter(Object store, String method, String descriptor, Object[] arguments) {
    Mark.Changed changed = method.startsWith("alter") ? Mark.Changed.CONTENT : Mark.Changed.ANYTHING;
    List<Mark> marks = names(method, arguments).stream()
        .map(name -> new Mark(name, changed, method + " on Spark's session catalog")).toList();
    return Watches.all(tapes.values().stream().map(tape -> tape.beginAround(method, marks)).toList());
  }

  private static List<Name> names(String method, Object[] arguments) {
    if (arguments[0] instanceof CatalogTable table) {
      return List.of(Name.ofRelation(table.database(), table.identifier().table()));
    }
    String database = arguments[0] instanceof CatalogDatabase whole ? whole.name() : (String) arguments[0];
    if (method.endsWith("Database")) {
      return List.of(Name.ofNamespace(database));
    }
    Name table = Name.ofRelation(database, (String) arguments[1]);
    return method.equals("renameTable") ? List.of(table, Name.ofRelation(database, (String) arguments[2]))
        : List.of(table);
  }
}
