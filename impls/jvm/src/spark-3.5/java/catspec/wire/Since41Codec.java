package catspec.wire;

import catspec.reproduce.quoted.Since41.Definition;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;

/** Before Spark 4.1 a table has no constraints, id, version or summary, and a default is its text alone. */
public final class Since41Codec {
  private Since41Codec() {}

  static Definition definition(
      Column[] columns, Transform[] partitions, Map<String, String> properties, JsonNode constraints) {
    if (!constraints.isEmpty()) {
      throw SparkRelease.lacks("constraints");
    }
    return new Definition(columns, partitions, properties);
  }

  static ObjectNode withDetails(ObjectNode json, Table table) {
    return json;
  }

  public static String showRecordedDetails(JsonNode table) {
    return "";
  }

  static TableChange constraintChange(JsonNode json) {
    throw SparkRelease.lacks("constraints");
  }

  static Optional<ObjectNode> encode(TableChange change) {
    return Optional.empty();
  }

  /** The empty text drops a default. */
  static TableChange updateDefault(String[] field, String sql) {
    return TableChange.updateColumnDefaultValue(field, Objects.requireNonNullElse(sql, ""));
  }

  static String sql(TableChange.UpdateColumnDefaultValue update) {
    return update.newDefaultValue().isEmpty() ? null : update.newDefaultValue();
  }

  static String sql(ColumnDefaultValue value) {
    return value == null ? null : value.getSql();
  }

  public static JsonNode encodeSummaries(Object[] summaries) {
    throw SparkRelease.lacks("listTableSummaries");
  }
}
