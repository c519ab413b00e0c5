package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.types.DataType;

/** The changes of alterTable and alterNamespace. */
public final class ChangeCodec {
  private ChangeCodec() {}

  public static NamespaceChange namespaceChange(JsonNode json) {
    return switch (Json.text(json, "change")) {
      case "setProperty" -> NamespaceChange.setProperty(Json.text(json, "key"), json.path("value").asText());
      case "removeProperty" -> NamespaceChange.removeProperty(Json.text(json, "key"));
      default -> throw new Untranslatable("no namespace change of kind " + json.get("change"));
    };
  }

  public static TableChange tableChange(JsonNode json) {
    String[] field = Json.strings(json.path("field"));
    boolean nullable = json.path("nullable").asBoolean(true);
    return switch (Json.text(json, "change")) {
      case "setProperty" -> TableChange.setProperty(Json.text(json, "key"), json.path("value").asText());
      case "removeProperty" -> TableChange.removeProperty(Json.text(json, "key"));
      case "addColumn" -> TableChange.addColumn(field, type(json), nullable, Json.optionalText(json, "comment"),
          position(json.path("position")), ColumnCodec.defaultValue(json, type(json)));
      case "renameColumn" -> TableChange.renameColumn(field, Json.text(json, "newName"));
      case "updateColumnType" -> TableChange.updateColumnType(field, type(json));
      case "updateColumnNullability" -> TableChange.updateColumnNullability(field, nullable);
      case "updateColumnComment" -> TableChange.updateColumnComment(field, Json.text(json, "comment"));
      case "updateColumnPosition" -> TableChange.updateColumnPosition(field, position(Json.required(json, "position")));
      case "updateColumnDefaultValue" -> Since41Codec.updateDefault(field, Json.optionalText(json, "defaultValue"));
      case "deleteColumn" -> TableChange.deleteColumn(field, json.path("ifExists").asBoolean());
      case "clusterBy" -> Since40Codec.clusterBy(NameCodec.references(json.path("columns")));
      case "addConstraint", "dropConstraint" -> Since41Codec.constraintChange(json);
      default -> throw new Untranslatable("no table change of kind " + json.get("change"));
    };
  }

  private static DataType type(JsonNode change) {
    return TypeCodec.decode(Json.required(change, "type"));
  }

  private static TableChange.ColumnPosition position(JsonNode json) {
    if (json.has("after")) {
      return TableChange.ColumnPosition.after(Json.text(json, "after"));
    }
    return json.isTextual() ? TableChange.ColumnPosition.first() : null;
  }

  public static ObjectNode encode(NamespaceChange change) {
    if (change instanceof NamespaceChange.SetProperty set) {
      return kind("setProperty").put("key", set.property()).put("value", set.value());
    } else if (change instanceof NamespaceChange.RemoveProperty remove) {
      return kind("removeProperty").put("key", remove.property());
    }
    throw unknown(change);
  }

  public static ObjectNode encode(TableChange change) {
    if (change instanceof TableChange.SetProperty set) {
      return kind("setProperty").put("key", set.property()).put("value", set.value());
    } else if (change instanceof TableChange.RemoveProperty remove) {
      return kind("removeProperty").put("key", remove.property());
    } else if (change instanceof TableChange.ColumnChange column) {
      return encodeColumnChange(column).set("field", Json.strings(column.fieldNames()));
    }
    return Since40Codec.encode(change).or(() -> Since41Codec.encode(change)).orElseThrow(() -> unknown(change));
  }

  private static ObjectNode encodeColumnChange(TableChange.ColumnChange change) {
    if (change instanceof TableChange.AddColumn add) {
      ObjectNode json = kind("addColumn").put("nullable", add.isNullable());
      Json.putIfSet(json, "comment", add.comment());
      Json.putIfSet(json, "defaultValue", Since41Codec.sql(add.defaultValue()));
      return withPosition(json, add.position()).set("type", TypeCodec.encode(add.dataType()));
    } else if (change instanceof TableChange.RenameColumn rename) {
      return kind("renameColumn").put("newName", rename.newName());
    } else if (change instanceof TableChange.UpdateColumnType update) {
      return kind("updateColumnType").set("type", TypeCodec.encode(update.newDataType()));
    } else if (change instanceof TableChange.UpdateColumnNullability update) {
      return kind("updateColumnNullability").put("nullable", update.nullable());
    } else if (change instanceof TableChange.UpdateColumnComment update) {
      return kind("updateColumnComment").put("comment", update.newComment());
    } else if (change instanceof TableChange.UpdateColumnPosition update) {
      return withPosition(kind("updateColumnPosition"), update.position());
    } else if (change instanceof TableChange.UpdateColumnDefaultValue update) {
      ObjectNode json = kind("updateColumnDefaultValue");
      Json.putIfSet(json, "defaultValue", Since41Codec.sql(update));
      return json;
    } else if (change instanceof TableChange.DeleteColumn delete) {
      return kind("deleteColumn").put("ifExists", Boolean.TRUE.equals(delete.ifExists()));
    }
    throw unknown(change);
  }

  private static ObjectNode withPosition(ObjectNode json, TableChange.ColumnPosition position) {
    if (position instanceof TableChange.After after) {
      json.putObject("position").put("after", after.column());
    } else if (position != null) {
      json.put("position", "first");
    }
    return json;
  }

  static ObjectNode kind(String kind) {
    return Json.object().put("change", kind);
  }

  private static Untranslatable unknown(Object change) {
    return new Untranslatable("the protocol has no change like " + change.getClass().getName());
  }
}
