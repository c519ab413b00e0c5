package catspec.recorder;

import catspec.reproduce.quoted.Reflective;
import catspec.wire.ColumnCodec;
import catspec.wire.Json;
import catspec.wire.Since42Codec;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.types.StructType;

/**
 * A view given as nine values. They are the arguments of Spark 3.5's createView and of Iceberg's own replaceView, and
 * the parts of the ViewInfo of Spark 4.0 and 4.1.
 */
public final class ViewWrites {
  private static final List<String> PARTS = List.of("ident", "sql", "currentCatalog", "currentNamespace", "schema",
      "queryColumnNames", "columnAliases", "columnComments", "properties");

  private ViewWrites() {}

  /** Whether it is Iceberg's method, which also creates a view that is not there. */
  public static boolean isIcebergsReplace(String method, Object[] args) {
    return method.equals("replaceView") && args.length == PARTS.size() && args[4] instanceof StructType;
  }

  /** The nine values if the first argument is a ViewInfo, or else the arguments. */
  static Object[] spread(Object[] args) {
    return args.length > 0 && Reflective.isA(args[0], View.class.getName() + "Info")
        ? PARTS.stream().map(part -> Reflective.invoke(args[0], part)).toArray() : args;
  }

  static Call call(String op, Object[] given) {
    Object[] args = spread(given);
    ObjectNode view = Json.object().put("queryText", (String) args[1]);
    view.set("columns", ColumnCodec.encode(Since42Codec.columns((StructType) args[4])));
    view.set("properties", Json.stringMap(Calls.strings(args[8])));
    Json.putIfSet(view, "currentCatalog", (String) args[2]);
    view.set("currentNamespace", Json.strings((String[]) args[3]));
    view.set("queryColumnNames", Json.strings((String[]) args[5]));
    return Call.<View>of(Name.of((Identifier) args[0]).call(op).set("view", view), ViewCodec::encode);
  }
}
