package catspec.sql;

import catspec.wire.Identity;
import catspec.wire.Json;
import catspec.wire.TypeCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What follows the name in a CREATE statement, from the protocol's JSON. */
final class DefinitionSql {
  private DefinitionSql() {}

  static String namespace(JsonNode properties) {
    return properties(Json.stringMap(properties), "WITH PROPERTIES");
  }

  static String table(JsonNode table) {
    List<String> elements = Json.list(table.path("columns"),
        column -> SqlText.name(Json.text(column, "name")) + " " + column(column));
    elements.addAll(Json.list(table.path("constraints"), DefinitionSql::constraint));
    return (elements.isEmpty() ? "" : " " + SqlText.list(elements)) + layout(table);
  }

  /** The clauses that follow a table's columns. */
  static String layout(JsonNode table) {
    return storage(table.path("properties"), partitioning(table.path("partitioning")));
  }

  /** The clauses for a table's properties, with those of its partitioning in their place. */
  static String storage(JsonNode json, String partitioning) {
    Map<String, String> properties = Json.stringMap(json);
    String provider = properties.remove("provider");
    return (provider == null ? "" : " USING " + SqlText.name(provider)) + partitioning
        + properties(properties, "TBLPROPERTIES");
  }

  static String view(JsonNode view) {
    String columns = view.path("columns").isEmpty() ? "" : " " + SqlText.list(view.path("columns"),
        column -> SqlText.name(Json.text(column, "name")) + comment(column));
    return columns + properties(Json.stringMap(view.path("properties")), "TBLPROPERTIES") + query(view);
  }

  static String query(JsonNode view) {
    return " AS " + SqlText.query(typedQuery(view));
  }

  /** A statement's view takes its types from its query, so a query of bare NULLs has them cast to its columns'. */
  static String typedQuery(JsonNode view) {
    String query = view.path("queryText").asText();
    String[] items = query.replaceFirst("^SELECT ", "").split(", ");
    List<String> types = Json.list(view.path("columns"), column -> TypeCodec.decode(column.path("type")).sql());
    if (items.length != types.size() || !Stream.of(items).allMatch(item -> item.matches("NULL( AS \\w+)?"))) {
      return query;
    }
    return IntStream.range(0, items.length)
        .mapToObj(at -> "CAST(NULL AS " + types.get(at) + ")" + items[at].substring("NULL".length()))
        .collect(Collectors.joining(", ", "SELECT ", ""));
  }

  /** A column without its name. An `addColumn` has the same keys. */
  static String column(JsonNode column) {
    String sql = type(Json.required(column, "type")) + notNull(column);
    if (column.hasNonNull("defaultValue")) {
      sql += " DEFAULT " + SqlText.expression(Json.text(column, "defaultValue"));
    }
    if (column.hasNonNull("generationExpression")) {
      sql += " GENERATED ALWAYS AS (" + SqlText.expression(Json.text(column, "generationExpression")) + ")";
    }
    if (column.hasNonNull("identity")) {
      Identity identity = Identity.decode(column.get("identity"));
      sql += " GENERATED " + (identity.allowExplicitInsert() ? "BY DEFAULT" : "ALWAYS")
          + " AS IDENTITY (START WITH " + identity.start() + " INCREMENT BY " + identity.step() + ")";
    }
    return sql + comment(column);
  }

  static String type(JsonNode type) {
    if (!type.path("containsNull").asBoolean(true) || !type.path("valueContainsNull").asBoolean(true)) {
      throw Inexpressible.inSql("that an array or a map holds no nulls");
    }
    return switch (type.path("type").asText()) {
      case "array" -> "ARRAY<" + type(type.path("elementType")) + ">";
      case "map" -> "MAP<" + type(type.path("keyType")) + ", " + type(type.path("valueType")) + ">";
      case "struct" -> "STRUCT<" + String.join(", ", Json.list(type.path("fields"), DefinitionSql::field)) + ">";
      default -> TypeCodec.decode(type).sql();
    };
  }

  static String constraint(JsonNode constraint) {
    String body = switch (Json.text(constraint, "kind")) {
      case "check" -> "CHECK (" + SqlText.expression(Json.text(constraint, "predicate")) + ")";
      case "unique" -> "UNIQUE " + key(constraint.path("columns"));
      case "primaryKey" -> "PRIMARY KEY " + key(constraint.path("columns"));
      case "foreignKey" -> "FOREIGN KEY " + key(constraint.path("columns")) + " REFERENCES "
          + SqlText.path(constraint.path("referencedTable")) + " " + key(constraint.path("referencedColumns"));
      default -> throw Inexpressible.here("a constraint of kind " + constraint.get("kind"));
    };
    return "CONSTRAINT " + SqlText.name(Json.text(constraint, "name")) + " " + body
        + (constraint.path("enforced").asBoolean() ? " ENFORCED" : " NOT ENFORCED")
        + (constraint.path("rely").asBoolean() ? " RELY" : " NORELY");
  }

  private static String key(JsonNode columns) {
    return SqlText.list(columns, SqlText::path);
  }

  private static String field(JsonNode field) {
    return SqlText.name(Json.text(field, "name")) + ": " + type(field.path("type")) + notNull(field)
        + comment(field.path("metadata"));
  }

  private static String notNull(JsonNode column) {
    return column.path("nullable").asBoolean(true) ? "" : " NOT NULL";
  }

  private static String comment(JsonNode holder) {
    return SqlText.clause("COMMENT", Json.optionalText(holder, "comment"));
  }

  /** The owner is left out: Spark sets it, and refuses a statement that does. */
  private static String properties(Map<String, String> properties, String keyword) {
    properties.remove("owner");
    String reserved = SqlText.clause("COMMENT", properties.remove("comment"))
        + SqlText.clause("LOCATION", properties.remove("location"));
    return reserved + (properties.isEmpty() ? "" : " " + keyword + " " + SqlText.pairs(properties));
  }

  private static String partitioning(JsonNode transforms) {
    List<String> partitions = new ArrayList<>();
    String clustering = "";
    for (JsonNode transform : transforms) {
      String name = Json.text(transform, "transform");
      List<String> arguments = Stream.concat(
          Json.list(transform.path("arguments"), number -> Long.toString(number.asLong())).stream(),
          Json.list(transform.path("columns"), SqlText::path).stream()).toList();
      if (name.equals("cluster_by")) {
        clustering += " CLUSTER BY " + SqlText.list(arguments);
      } else if (name.equals("identity") && arguments.size() == 1) {
        partitions.add(arguments.get(0));
      } else {
        partitions.add((name.matches("[a-z]+") ? name : SqlText.name(name)) + SqlText.list(arguments));
      }
    }
    return (partitions.isEmpty() ? "" : " PARTITIONED BY " + SqlText.list(partitions)) + clustering;
  }
}
