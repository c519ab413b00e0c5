package catspec.reproduce;

import catspec.wire.Identity;
import catspec.wire.Json;
import catspec.wire.SparkRelease;
import catspec.wire.TransformCodec;
import catspec.wire.TypeCodec;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.ApplyTransform;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Java expressions for the arguments of calls. They build what the codecs in `wire` build. */
final class ValueSource {
  /** Continues a long call on a new line. */
  static final String BREAK = "\n        ";

  private ValueSource() {}

  static String ident(JsonNode json, String key) {
    return "ident(" + JavaText.literals(Json.required(json, key)) + ")";
  }

  static String text(JsonNode json, String key) {
    return JavaText.literal(Json.optionalText(json, key));
  }

  /** The arguments that define a table: a TableInfo, or before Spark 4.1 its three parts. */
  static String table(JsonNode json) {
    if (!SparkRelease.isAtLeast("4.1") && json.path("constraints").isEmpty()) {
      return BREAK + columns(json.path("columns")) + "," + BREAK + "new Transform[] {"
          + JavaText.each(json.path("partitioning"), ValueSource::transform) + "}, "
          + JavaText.stringMap(json.path("properties"));
    }
    return "new TableInfo.Builder()" + BREAK + ".withColumns(" + columns(json.path("columns")) + ")"
        + part(json, "partitioning", ".withPartitions(new Transform[] {", ValueSource::transform)
        + part(json, "constraints", ".withConstraints(new Constraint[] {", ValueSource::constraint)
        + BREAK + ".withProperties(" + JavaText.stringMap(json.path("properties")) + ").build()";
  }

  /** Two arguments: the data columns, and the pairs of names of the metadata columns. */
  static String projection(JsonNode json) {
    return "List.of(" + JavaText.literals(json.path("columns")) + "), List.of(" + JavaText.each(
        json.path("metadataColumns"), field -> "List.of(" + text(field, "name") + ", " + text(field, "column") + ")")
        + ")";
  }

  private static String part(JsonNode json, String key, String opening, Function<JsonNode, String> item) {
    return json.path(key).isEmpty() ? "" : BREAK + opening + JavaText.each(json.get(key), item) + "})";
  }

  static String columns(JsonNode columns) {
    String gap = columns.size() > 1 ? BREAK + "    " : "";
    return "new Column[] {" + gap + String.join("," + gap, Json.list(columns, ValueSource::column)) + "}";
  }

  private static String column(JsonNode json) {
    String start = "Column.create(" + text(json, "name") + ", " + type(json.path("type"));
    String detail = "";
    if (json.hasNonNull("defaultValue")) {
      detail = defaultValue(json) + ", ";
    } else if (json.hasNonNull("generationExpression")) {
      detail = text(json, "generationExpression") + ", ";
    } else if (json.hasNonNull("identity")) {
      SparkRelease.require("4.0", "identity columns");
      Identity identity = Identity.decode(json.get("identity"));
      detail = "new IdentityColumnSpec(" + identity.start() + "L, " + identity.step() + "L, "
          + identity.allowExplicitInsert() + "), ";
    }
    if (detail.isEmpty() && !json.hasNonNull("comment")) {
      return start + (nullable(json) ? ")" : ", false)");
    }
    return start + ", " + nullable(json) + ", " + text(json, "comment") + ", " + detail + "null)";
  }

  private static boolean nullable(JsonNode json) {
    return json.path("nullable").asBoolean(true);
  }

  private static String defaultValue(JsonNode json) {
    return json.hasNonNull("defaultValue")
        ? "defaultValue(" + text(json, "defaultValue") + ", " + type(json.path("type")) + ")"
        : "null";
  }

  private static String type(JsonNode json) {
    return type(TypeCodec.decode(json));
  }

  private static String type(DataType type) {
    if (type instanceof StructType struct) {
      return "new StructType()" + Stream.of(struct.fields())
          .map(field -> ".add(" + JavaText.literal(field.name()) + ", " + type(field.dataType()) + ", "
              + field.nullable()
              + (field.getComment().isEmpty() ? "" : ", " + JavaText.literal(field.getComment().get())) + ")")
          .collect(Collectors.joining());
    } else if (type instanceof ArrayType array) {
      return "new ArrayType(" + type(array.elementType()) + ", " + array.containsNull() + ")";
    } else if (type instanceof MapType map) {
      return "new MapType(" + type(map.keyType()) + ", " + type(map.valueType()) + ", " + map.valueContainsNull() + ")";
    }
    return "type(" + JavaText.literal(type.typeName()) + ")";
  }

  private static String fields(JsonNode paths) {
    return JavaText.each(paths, path -> "field(" + JavaText.literals(path) + ")");
  }

  private static String fieldArray(JsonNode paths) {
    return "new NamedReference[] {" + fields(paths) + "}";
  }

  private static String transform(JsonNode json) {
    JsonNode columns = json.path("columns");
    Transform built = TransformCodec.transform(json);
    if (built instanceof ApplyTransform) {
      List<String> arguments = new ArrayList<>(List.of(text(json, "transform")));
      json.path("arguments").forEach(number -> arguments.add("Expressions.literal(" + number.asInt() + ")"));
      columns.forEach(path -> arguments.add("field(" + JavaText.literals(path) + ")"));
      return "Expressions.apply(" + String.join(", ", arguments) + ")";
    }
    return "LogicalExpressions." + switch (built.name()) {
      case "bucket" -> "bucket(" + json.path("arguments").path(0).asInt() + ", " + fieldArray(columns) + ")";
      case "cluster_by" -> "clusterBy(" + fieldArray(columns) + ")";
      default -> built.name() + "(" + fields(columns) + ")";
    };
  }

  private static String constraint(JsonNode json) {
    SparkRelease.require("4.1", "constraints");
    String keyed = "(" + text(json, "name") + ", " + fieldArray(json.path("columns"));
    return "Constraint." + switch (Json.text(json, "kind")) {
      case "check" -> "check(" + text(json, "name") + ").predicateSql(" + text(json, "predicate");
      case "unique" -> "unique" + keyed;
      case "primaryKey" -> "primaryKey" + keyed;
      case "foreignKey" -> "foreignKey" + keyed + ", " + ident(json, "referencedTable") + ", "
          + fieldArray(json.path("referencedColumns"));
      default -> throw new Untranslatable("no constraint of kind " + json.get("kind"));
    } + ").enforced(" + json.path("enforced").asBoolean() + ").rely(" + json.path("rely").asBoolean() + ").build()";
  }

  /** The changes as further arguments; `owner` is `TableChange` or `NamespaceChange`. */
  static String changes(String owner, JsonNode changes) {
    return String.join("", Json.list(changes, change -> "," + BREAK + owner + "." + change(change)));
  }

  /** A change as the call of its factory method, which has the name of its kind. */
  static String change(JsonNode json) {
    String field = JavaText.stringArray(json.path("field")) + ", ";
    String kind = Json.text(json, "change");
    SparkRelease.require(kind.endsWith("Constraint") ? "4.1" : kind.equals("clusterBy") ? "4.0" : "3.5", kind);
    return kind + "(" + switch (kind) {
      case "setProperty" -> text(json, "key") + ", " + JavaText.literal(json.path("value").asText());
      case "removeProperty" -> text(json, "key");
      case "addColumn" -> field + type(json.path("type")) + ", " + nullable(json) + ", " + text(json, "comment") + ", "
          + position(json.path("position")) + ", " + defaultValue(json);
      case "renameColumn" -> field + text(json, "newName");
      case "updateColumnType" -> field + type(json.path("type"));
      case "updateColumnNullability" -> field + nullable(json);
      case "updateColumnComment" -> field + text(json, "comment");
      case "updateColumnPosition" -> field + position(json.path("position"));
      case "updateColumnDefaultValue" -> field + newDefault(json);
      case "deleteColumn" -> field + json.path("ifExists").asBoolean();
      case "clusterBy" -> fieldArray(json.path("columns"));
      case "addConstraint" -> constraint(json.path("constraint")) + ", null";
      case "dropConstraint" ->
          text(json, "name") + ", " + json.path("ifExists").asBoolean() + ", " + json.path("cascade").asBoolean();
      default -> throw new Untranslatable("no change of kind " + json.get("change"));
    } + ")";
  }

  private static String newDefault(JsonNode json) {
    if (!SparkRelease.isAtLeast("4.1")) {
      return JavaText.literal(json.path("defaultValue").asText(""));
    }
    return json.hasNonNull("defaultValue") ? "new DefaultValue(" + text(json, "defaultValue") + ")"
        : "(DefaultValue) null";
  }

  private static String position(JsonNode json) {
    if (json.has("after")) {
      return "TableChange.ColumnPosition.after(" + text(json, "after") + ")";
    }
    return json.isTextual() ? "TableChange.ColumnPosition.first()" : "null";
  }
}
