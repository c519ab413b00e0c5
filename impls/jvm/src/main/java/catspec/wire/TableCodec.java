package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.connector.expressions.Transform;

/** Table definitions, and tables as a catalog reports them. */
public final class TableCodec {
  private TableCodec() {}

  public static TableInfo decode(JsonNode json) {
    return new TableInfo.Builder()
        .withColumns(ColumnCodec.decode(json.path("columns")))
        .withPartitions(TransformCodec.decode(json.path("partitioning")))
        .withProperties(Json.stringMap(json.path("properties")))
        .withConstraints(Json.list(json.path("constraints"), ConstraintCodec::decode).toArray(Constraint[]::new))
        .build();
  }

  public static ObjectNode encode(TableInfo info) {
    return encode(info.columns(), info.partitions(), info.properties(), info.constraints());
  }

  public static ObjectNode encode(
      Column[] columns, Transform[] partitioning, Map<String, String> properties, Constraint... constraints) {
    ObjectNode json = Json.object().set("columns", ColumnCodec.encode(columns));
    json.set("partitioning", TransformCodec.encode(partitioning));
    json.set("properties", Json.stringMap(properties));
    if (constraints != null && constraints.length > 0) {
      json.set("constraints", Json.array(constraints, ConstraintCodec::encode));
    }
    return json;
  }

  public static ObjectNode encode(Table table) {
    BadResult.ifNull(table, "a table");
    ObjectNode json = encode(table.columns(), table.partitioning(), table.properties(), table.constraints());
    Json.putIfSet(json, "id", table.id());
    Json.putIfSet(json, "version", table.version());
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
