package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** Data types. Of a field's metadata only the comment travels. */
public final class TypeCodec {
  private TypeCodec() {}

  public static DataType decode(JsonNode json) {
    try {
      return DataType.fromJson(withDefaults(json.deepCopy()).toString());
    } catch (Exception e) {
      throw new Untranslatable("this Spark has no type " + json, e);
    }
  }

  /** Fills in the keys that a call may leave out and Spark's parser needs. */
  private static JsonNode withDefaults(JsonNode type) {
    if (type instanceof ObjectNode object) {
      switch (object.path("type").asText()) {
        case "array" -> object.put("containsNull", object.path("containsNull").asBoolean(true));
        case "map" -> object.put("valueContainsNull", object.path("valueContainsNull").asBoolean(true));
        default -> object.withArray("/fields").forEach(field -> {
          ((ObjectNode) field).put("nullable", field.path("nullable").asBoolean(true)).withObject("/metadata");
          withDefaults(field.path("type"));
        });
      }
      Stream.of("elementType", "keyType", "valueType").forEach(part -> withDefaults(object.path(part)));
    }
    return type;
  }

  public static JsonNode encode(DataType type) {
    if (type instanceof StructType struct) {
      return Json.object().put("type", "struct").set("fields", Json.array(struct.fields(), TypeCodec::encode));
    }
    if (type instanceof ArrayType array) {
      ObjectNode json = Json.object().put("type", "array").set("elementType", encode(array.elementType()));
      return json.put("containsNull", array.containsNull());
    }
    if (type instanceof MapType map) {
      ObjectNode json = Json.object().put("type", "map").set("keyType", encode(map.keyType()));
      json.set("valueType", encode(map.valueType()));
      return json.put("valueContainsNull", map.valueContainsNull());
    }
    return type instanceof UserDefinedType<?> user ? encode(user.sqlType()) : TextNode.valueOf(type.typeName());
  }

  private static JsonNode encode(StructField field) {
    ObjectNode json = Json.object().put("name", field.name());
    json.set("type", encode(CharTypes.restore(field.dataType(), field.metadata())));
    ObjectNode metadata = json.put("nullable", field.nullable()).putObject("metadata");
    Json.putIfSet(metadata, "comment", field.getComment().getOrElse(() -> null));
    return json;
  }
}
