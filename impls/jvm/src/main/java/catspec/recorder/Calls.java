package catspec.recorder;

import catspec.reproduce.quoted.Reflective;
import catspec.wire.ChangeCodec;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.Since42Codec;
import catspec.wire.TableCodec;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/** How each method of Spark's catalog interfaces is written in a trace, by the agent and the wrappers alike. */
public final class Calls {
  /** The names of the methods that may change a catalog, whether Spark's or a connector's own. */
  public static final String WRITES = "(create|drop|alter|replace|rename|purge|register|stage)\\w*";

  /** Encodes a call from the start of its line, which has the method's name and its first argument. */
  interface Encoder extends BiFunction<ObjectNode, Object[], Tape.Lines> {}

  private Calls() {}

  /** Null for a method that is not recorded. An encoder throws if the protocol cannot express the arguments. */
  static Encoder encoder(String method) {
    return switch (method) {
      case "capabilities" -> (line, args) -> Call.<Set<? extends Enum<?>>>of(line, Json::names);
      case "useNullableQuerySchema", "namespaceExists", "tableExists", "viewExists", "dropTable", "purgeTable",
          "dropView" -> (line, args) -> Call.<Boolean>of(line, BooleanNode::valueOf);
      case "listNamespaces" -> (line, args) ->
          Call.<String[][]>of(args.length == 0 ? Name.CATALOG.call(method) : line, NameCodec::encode);
      case "loadNamespaceMetadata" -> (line, args) -> Call.<Map<String, String>>of(line, Json::stringMap);
      case "createNamespace" -> (line, args) -> Call.of(line.set("properties", Json.stringMap(strings(args[1]))));
      case "alterNamespace" -> (line, args) ->
          Call.of(line.set("changes", Json.array((NamespaceChange[]) args[1], ChangeCodec::encode)));
      case "dropNamespace" -> (line, args) ->
          Call.<Boolean>of(line.put("cascade", (Boolean) args[1]), BooleanNode::valueOf);
      case "listTables", "listViews" -> (line, args) -> Call.<Identifier[]>of(line, NameCodec::encode);
      case "listTableSummaries", "listRelationSummaries" -> (line, args) -> Call.of(line, Since41Calls::summaries);
      case "loadTable" -> Calls::loadTable;
      case "createTable" -> (line, args) -> createTable(args);
      case "alterTable" -> (line, args) -> Call.<Table>of(
          line.set("changes", Json.array((TableChange[]) args[1], ChangeCodec::encode)), TableCodec::encodeOrNull);
      case "renameTable", "renameView" -> (line, args) ->
          Call.of(line.set("to", NameCodec.encode((Identifier) args[1])));
      case "invalidateTable", "invalidateView" -> (line, args) -> Call.of(line);
      case "loadView" -> (line, args) -> Call.<View>of(line, ViewCodec::encode);
      default -> ReleaseCalls.encoder(method);
    };
  }

  /** Spark 4.3 passes a context, and those options of a read that select a state of the table, such as a branch. */
  private static Tape.Lines loadTable(ObjectNode line, Object[] args) {
    if (args.length == 2) {
      putLoadArgument(line, args[1]);
    } else if (args.length == 3 && !strings(args[2]).isEmpty()) {
      Mark mark = new Mark(Name.of((Identifier) args[0]), Mark.Changed.NOTHING, "loadTable with options");
      return (table, failure) -> List.of(mark.line());
    } else if (args.length == 3) {
      Object past = ((Optional<?>) Reflective.invoke(args[1], "timeTravel")).orElse(null);
      putLoadArgument(line, past == null ? Reflective.invoke(args[1], "writePrivileges")
          : Reflective.invoke(past, past.getClass().getSimpleName().equals("AsOfVersion") ? "version" : "micros"));
    }
    return Call.<Table>of(line, TableCodec::encode);
  }

  @SuppressWarnings("unchecked")
  private static void putLoadArgument(ObjectNode line, Object argument) {
    if (argument instanceof String version) {
      line.put("version", version);
    } else if (argument instanceof Long timestamp) {
      line.put("timestamp", timestamp);
    } else if (!((Set<?>) argument).isEmpty()) {
      line.set("writePrivileges", Json.names((Set<? extends Enum<?>>) argument));
    }
  }

  /** For any method that takes a name and then a table's definition, in one of Spark's three forms. */
  static Call createTable(Object[] args) {
    ObjectNode table;
    if (args[1] instanceof StructType || args[1] instanceof Column[]) {
      Column[] columns = args[1] instanceof StructType schema ? Since42Codec.columns(schema) : (Column[]) args[1];
      table = TableCodec.encode(columns, (Transform[]) args[2], strings(args[3]));
    } else {
      table = Since41Calls.tableInfo(args[1]);
    }
    return Call.<Table>of(Name.of((Identifier) args[0]).call("createTable").set("table", table),
        TableCodec::encodeOrNull);
  }

  /** Whether a call names a table by its path, as Iceberg's may. Such a table is in no catalog. */
  public static boolean isAboutPath(Object[] args) {
    return args.length > 0 && args[0] != null && args[0].getClass().getSimpleName().equals("PathIdentifier");
  }

  @SuppressWarnings("unchecked")
  static Map<String, String> strings(Object map) {
    return (Map<String, String>) map;
  }
}
