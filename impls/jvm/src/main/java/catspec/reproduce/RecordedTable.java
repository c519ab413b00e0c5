package catspec.reproduce;

import catspec.reproduce.quoted.Outcomes;
import catspec.wire.ColumnCodec;
import catspec.wire.Json;
import catspec.wire.Since41Codec;
import catspec.wire.TransformCodec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;

/** A table as a trace recorded it, to be shown as a live one would be. */
final class RecordedTable {
  private RecordedTable() {}

  static String show(JsonNode json) {
    return json.isNull() ? Outcomes.showTable(null)
        : Outcomes.showTable(columns(json.path("columns")), Json.stringMap(json.path("properties")),
            TransformCodec.decode(json.path("partitioning"))) + Since41Codec.showRecordedDetails(json);
  }

  /** Recorded columns. Their defaults are not evaluated, since a catalog may have garbled them. */
  static Column[] columns(JsonNode columns) {
    JsonNode plain = columns.deepCopy();
    plain.forEach(column -> ((ObjectNode) column).remove("defaultValue"));
    Column[] decoded = ColumnCodec.decode(plain);
    for (int index = 0; index < decoded.length; index++) {
      Column column = decoded[index];
      String sql = Json.optionalText(columns.get(index), "defaultValue");
      if (sql != null) {
        decoded[index] = Column.create(column.name(), column.dataType(), column.nullable(), column.comment(),
            new ColumnDefaultValue(sql, null), null);
      }
    }
    return decoded;
  }
}
