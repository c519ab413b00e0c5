package catspec.wire;

import catspec.reproduce.quoted.Arguments;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.catalog.DefaultValue;
import org.apache.spark.sql.connector.catalog.IdentityColumnSpec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;

/** Columns, with their defaults, generation expressions and identities. */
public final class ColumnCodec {
  private ColumnCodec() {}

  public static Column[] decode(JsonNode columns) {
    return Json.list(columns, ColumnCodec::column).toArray(Column[]::new);
  }

  private static Column column(JsonNode json) {
    String name = Json.text(json, "name");
    DataType type = TypeCodec.decode(Json.required(json, "type"));
    boolean nullable = json.path("nullable").asBoolean(true);
    String comment = Json.optionalText(json, "comment");
    if (Stream.of("defaultValue", "generationExpression", "identity").filter(json::hasNonNull).count() > 1) {
      throw new Untranslatable("a Spark column has at most one of a default, an expression and an identity");
    }
    if (json.hasNonNull("defaultValue")) {
      return Column.create(name, type, nullable, comment, defaultValue(json, type), null);
    }
    if (json.hasNonNull("generationExpression")) {
      return Column.create(name, type, nullable, comment, Json.text(json, "generationExpression"), null);
    }
    if (json.hasNonNull("identity")) {
      return Column.create(name, type, nullable, comment, identity(json.get("identity")), null);
    }
    return Column.create(name, type, nullable, comment, null);
  }

  public static IdentityColumnSpec identity(JsonNode json) {
    return new IdentityColumnSpec(
        json.path("start").asLong(1), json.path("step").asLong(1), json.path("allowExplicitInsert").asBoolean());
  }

  /** The `defaultValue` of a column or change with its value, which Spark computes for the catalog; or null. */
  static ColumnDefaultValue defaultValue(JsonNode json, DataType type) {
    String sql = Json.optionalText(json, "defaultValue");
    try {
      return sql == null ? null : Arguments.defaultValue(sql, type);
    } catch (Exception e) {
      throw new Untranslatable("Spark rejects the default value " + sql, e);
    }
  }

  /** The SQL text of a default, or null for none. */
  static String sql(DefaultValue value) {
    if (value == null) {
      return null;
    }
    return value.getSql() != null ? value.getSql() : value.getExpression().describe();
  }

  public static ArrayNode encode(Column[] columns) {
    return Json.array(columns, ColumnCodec::encode);
  }

  private static JsonNode encode(Column column) {
    Metadata metadata = Metadata.fromJson(Objects.requireNonNullElse(column.metadataInJSON(), "{}"));
    ObjectNode json = encode(
        column.name(), CharTypes.restore(column.dataType(), metadata), column.nullable(), column.comment());
    Json.putIfSet(json, "defaultValue", sql(column.defaultValue()));
    Json.putIfSet(json, "generationExpression", column.generationExpression());
    IdentityColumnSpec identity = column.identityColumnSpec();
    if (identity != null) {
      json.putObject("identity").put("start", identity.getStart()).put("step", identity.getStep())
          .put("allowExplicitInsert", identity.isAllowExplicitInsert());
    }
    Json.putIfSet(json, "id", SparkRelease.columnId(column));
    return json;
  }

  static ObjectNode encode(String name, DataType type, boolean nullable, String comment) {
    ObjectNode json = Json.object().put("name", name).set("type", TypeCodec.encode(type));
    Json.putIfSet(json.put("nullable", nullable), "comment", comment);
    return json;
  }
}
