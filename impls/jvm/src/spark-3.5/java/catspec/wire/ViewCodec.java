package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.types.StructType;

/** Views before Spark 4.2, which have no SQL configuration, schema mode or dependencies. */
public final class ViewCodec {
  private ViewCodec() {}

  /** The arguments of Spark 3.5's createView, which are also those of the constructor of 4.0's ViewInfo. */
  public static Object[] decode(Identifier ident, JsonNode json) {
    return new Object[] {ident, json.path("queryText").asText(), Json.optionalText(json, "currentCatalog"),
        Json.strings(json.path("currentNamespace")),
        CatalogV2Util.v2ColumnsToStructType(ColumnCodec.decode(json.path("columns"))),
        Json.strings(json.path("queryColumnNames")), new String[0], new String[0],
        Json.stringMap(json.path("properties"))};
  }

  /** Leaves out the optional fields: this API has no way to say that one is not set. */
  public static ObjectNode encode(View view) {
    BadResult.ifNull(view, "a view");
    return encode(view.query(), view.schema(), view.properties());
  }

  public static ObjectNode encode(String query, StructType schema, Map<String, String> properties) {
    ObjectNode json = Json.object().put("queryText", query);
    json.set("columns", ColumnCodec.encode(Since42Codec.columns(schema)));
    return json.set("properties", Json.stringMap(properties));
  }
}
