package catspec.sql;

import catspec.wire.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What follows the name in an ALTER statement. */
final class ChangeSql {
  /** One change. Those with the same opening share a statement, unless the opening is empty. */
  private record Part(String opening, String item, String target) {
    static Part alone(String sql) {
      return new Part("", sql, "");
    }
  }

  private static final String ALTER_COLUMN = "ALTER COLUMN";

  private final List<JsonNode> changes;
  private final List<Part> parts;

  /** `properties` is the statement's word for them. */
  ChangeSql(JsonNode changes, String properties) {
    if (changes.isEmpty()) {
      throw Inexpressible.here("a batch without changes");
    }
    this.changes = Json.list(changes, change -> change);
    parts = Json.list(changes, change -> part(change, properties));
  }

  /** A clause for each change. */
  List<String> oneByOne() {
    return parts.stream().map(part -> join(List.of(part))).toList();
  }

  /** The one clause that sends them all, if there is one. It may ask for the names of the table's columns. */
  Optional<String> together(Supplier<List<String>> columns) {
    String opening = parts.get(0).opening();
    boolean alike = !opening.isEmpty() && parts.stream().allMatch(part -> part.opening().equals(opening))
        && parts.stream().map(Part::target).distinct().count() == parts.size();
    return parts.size() == 1 || alike ? Optional.of(join(parts)) : replacement(columns);
  }

  /** REPLACE COLUMNS deletes every column and then adds the new ones. */
  private Optional<String> replacement(Supplier<List<String>> columns) {
    List<String> deleted = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (int index = 0; index < changes.size(); index++) {
      JsonNode change = changes.get(index);
      String kind = change.path("field").size() == 1 ? Json.text(change, "change") : "";
      if (kind.equals("deleteColumn") && added.isEmpty()) {
        deleted.add(change.path("field").path(0).asText());
      } else if (kind.equals("addColumn") && change.path("nullable").asBoolean(true) && !change.has("position")) {
        added.add(parts.get(index).item());
      } else {
        return Optional.empty();
      }
    }
    return added.isEmpty() || deleted.isEmpty() || !deleted.equals(columns.get()) ? Optional.empty()
        : Optional.of("REPLACE COLUMNS " + SqlText.list(added));
  }

  private static String join(List<Part> parts) {
    String opening = parts.get(0).opening();
    List<String> items = parts.stream().map(Part::item).toList();
    return opening.isEmpty() ? items.get(0)
        : opening + " " + (opening.equals(ALTER_COLUMN) ? String.join(", ", items) : SqlText.list(items));
  }

  private static Part part(JsonNode change, String properties) {
    String field = SqlText.path(change.path("field"));
    String key = SqlText.literal(change.path("key").asText());
    String value = SqlText.literal(change.path("value").asText());
    String ifExists = change.path("ifExists").asBoolean() ? " IF EXISTS" : "";
    return switch (Json.text(change, "change")) {
      case "setProperty" -> change.path("key").asText().equals("location") ? Part.alone("SET LOCATION " + value)
          : new Part("SET " + properties, key + " = " + value, key);
      case "removeProperty" -> new Part("UNSET " + properties, key, key);
      case "addColumn" -> new Part("ADD COLUMNS", field + " " + DefinitionSql.column(change) + position(change), field);
      case "deleteColumn" -> new Part("DROP COLUMNS" + ifExists, field, field);
      case "renameColumn" -> Part.alone("RENAME COLUMN " + field + " TO " + SqlText.name(Json.text(change, "newName")));
      case "clusterBy" -> Part.alone("CLUSTER BY "
          + (change.path("columns").isEmpty() ? "NONE" : SqlText.list(change.path("columns"), SqlText::path)));
      case "addConstraint" -> Part.alone("ADD " + DefinitionSql.constraint(Json.required(change, "constraint")));
      case "dropConstraint" -> Part.alone("DROP CONSTRAINT" + ifExists + " " + SqlText.name(Json.text(change, "name"))
          + (change.path("cascade").asBoolean() ? " CASCADE" : ""));
      default -> new Part(ALTER_COLUMN, field + update(change), field);
    };
  }

  private static String update(JsonNode change) {
    return switch (Json.text(change, "change")) {
      case "updateColumnType" -> " TYPE " + DefinitionSql.type(Json.required(change, "type"));
      case "updateColumnNullability" -> change.path("nullable").asBoolean(true) ? " DROP NOT NULL" : " SET NOT NULL";
      case "updateColumnComment" -> SqlText.clause("COMMENT", Json.text(change, "comment"));
      case "updateColumnPosition" -> position(change);
      case "updateColumnDefaultValue" -> change.hasNonNull("defaultValue")
          ? " SET DEFAULT " + SqlText.expression(Json.text(change, "defaultValue")) : " DROP DEFAULT";
      default -> throw Inexpressible.here("a change of kind " + change.get("change"));
    };
  }

  private static String position(JsonNode change) {
    JsonNode position = change.path("position");
    return position.has("after") ? " AFTER " + SqlText.name(Json.text(position, "after"))
        : position.isTextual() ? " FIRST" : "";
  }
}
