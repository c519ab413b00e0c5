package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewInfo;
import org.apache.spark.sql.types.StructType;

/** Views of Spark 4.1, which have no SQL configuration, schema mode or dependencies. */
public final class ViewCodec {
  private ViewCodec() {}

  public static ViewInfo decode(Identifier ident, JsonNode json) {
    return new ViewInfo(ident, json.path("queryText").asText(), Json.optionalText(json, "currentCatalog"),
        Json.strings(json.path("currentNamespace")),
        CatalogV2Util.v2ColumnsToStructType(ColumnCodec.decode(json.path("columns"))),
        Json.strings(json.path("queryColumnNames")), new String[0], new String[0],
        Json.stringMap(json.path("properties")));
  }

  public static ObjectNode encode(ViewInfo info) {
    ObjectNode json = encode(info.sql(), info.schema(), info.properties());
    Json.putIfSet(json, "currentCatalog", info.currentCatalog());
    json.set("currentNamespace", Json.strings(info.currentNamespace()));
    return json.set("queryColumnNames", Json.strings(info.queryColumnNames()));
  }

  /** Leaves out the optional fields: this API has no way to say that one is not set. */
  public static ObjectNode encode(View view) {
    BadResult.ifNull(view, "a view");
    return encode(view.query(), view.schema(), view.properties());
  }

  private static ObjectNode encode(String query, StructType schema, Map<String, String> properties) {
    ObjectNode json = Json.object().put("queryText", query);
    json.set("columns", ColumnCodec.encode(SparkRelease.columns(schema)));
    return json.set("properties", Json.stringMap(properties));
  }
}
