package catspec.wire;

import catspec.reproduce.quoted.Arguments;
import catspec.reproduce.quoted.Outcomes;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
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
      return Since40Codec.identityColumn(name, type, nullable, comment, Identity.decode(json.get("identity")));
    }
    return Column.create(name, type, nullable, comment, null);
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

  public static ArrayNode encode(Column[] columns) {
    return Json.array(columns, ColumnCodec::encode);
  }

  private static JsonNode encode(Column column) {
    Metadata metadata = Metadata.fromJson(Objects.requireNonNullElse(column.metadataInJSON(), "{}"));
    ObjectNode json = encode(
        column.name(), CharTypes.restore(column.dataType(), metadata), column.nullable(), column.comment());
    Json.putIfSet(json, "defaultValue",
        column.defaultValue() != null ? Since41Codec.sql(column.defaultValue()) : Outcomes.defaultIn(metadata));
    Json.putIfSet(json, "generationExpression", column.generationExpression());
    Since40Codec.identityOf(column).ifPresent(identity -> json.set("identity", identity.encode()));
    Json.putIfSet(json, "id", Since42Codec.idOf(column));
    return json;
  }

  static ObjectNode encode(String name, DataType type, boolean nullable, String comment) {
    ObjectNode json = Json.object().put("name", name).set("type", TypeCodec.encode(type));
    Json.putIfSet(json.put("nullable", nullable), "comment", comment);
    return json;
  }
}
