package catspec.wire;

import catspec.reproduce.quoted.Since41.Definition;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;

/** Table definitions, and tables as a catalog reports them. */
public final class TableCodec {
  private TableCodec() {}

  public static Definition decode(JsonNode json) {
    return Since41Codec.definition(ColumnCodec.decode(json.path("columns")),
        TransformCodec.decode(json.path("partitioning")), Json.stringMap(json.path("properties")),
        json.path("constraints"));
  }

  public static ObjectNode encode(Column[] columns, Transform[] partitioning, Map<String, String> properties) {
    ObjectNode json = Json.object().set("columns", ColumnCodec.encode(columns));
    json.set("partitioning", TransformCodec.encode(partitioning));
    return json.set("properties", Json.stringMap(properties));
  }

  public static ObjectNode encode(Table table) {
    BadResult.ifNull(table, "a table");
    ObjectNode json =
        Since41Codec.withDetails(encode(table.columns(), table.partitioning(), table.properties()), table);
    json.set("capabilities", Json.names(table.capabilities()));
    if (table instanceof SupportsMetadataColumns metadata) {
      json.set("metadataColumns", Json.array(metadata.metadataColumns(),
          column -> ColumnCodec.encode(column.name(), column.dataType(), column.isNullable(), column.comment())));
      json.put("canRenameConflictingMetadataColumns", metadata.canRenameConflictingMetadataColumns());
    }
    return json;
  }

  /** The result of a create or an alter, which may be null. */
  public static JsonNode encodeOrNull(Table table) {
    return Json.orNull(table, TableCodec::encode);
  }
}
