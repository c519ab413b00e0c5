package catspec.wire;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads and writes the JSON shapes that recur in the protocol. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  /** Parses one line of the protocol or of a trace. */
  public static ObjectNode parse(String line) {
    try {
      if (MAPPER.readTree(line) instanceof ObjectNode object) {
        return object;
      }
      throw new Untranslatable("not a JSON object");
    } catch (JsonProcessingException e) {
      throw new Untranslatable("not JSON: " + e.getOriginalMessage());
    }
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Sets a key, unless the value is null. */
  public static void putIfSet(ObjectNode object, String key, String value) {
    if (value != null) {
      object.put(key, value);
    }
  }

  /** The value of a key that must be there. */
  public static JsonNode required(JsonNode object, String key) {
    if (!object.hasNonNull(key)) {
      throw new Untranslatable("the key '" + key + "' is missing");
    }
    return object.get(key);
  }

  public static String text(JsonNode object, String key) {
    return required(object, key).asText();
  }

  /** The string under a key, or null. */
  public static String optionalText(JsonNode object, String key) {
    return object.path(key).textValue();
  }

  /** Decodes each element of an array; a missing array is empty. */
  public static <T> List<T> list(JsonNode array, Function<JsonNode, T> decode) {
    List<T> items = new ArrayList<>();
    array.forEach(item -> items.add(decode.apply(item)));
    return items;
  }

  public static <T> ArrayNode array(T[] items, Function<T, JsonNode> encode) {
    ArrayNode array = MAPPER.createArrayNode();
    for (T item : BadResult.ifNull(items, "an array")) {
      array.add(encode.apply(BadResult.ifNull(item, "an element of an array")));
    }
    return array;
  }

  public static String[] strings(JsonNode array) {
    return list(array, JsonNode::asText).toArray(String[]::new);
  }

  public static ArrayNode strings(String[] items) {
    return array(items, TextNode::valueOf);
  }

  /** The names of enum values, sorted. */
  public static ArrayNode names(Set<? extends Enum<?>> values) {
    return strings(BadResult.ifNull(values, "a set").stream().map(Enum::name).sorted().toArray(String[]::new));
  }

  public static Map<String, String> stringMap(JsonNode object) {
    Map<String, String> map = new LinkedHashMap<>();
    object.properties().forEach(entry -> map.put(entry.getKey(), entry.getValue().asText()));
    return map;
  }

  /** A key whose value is null counts as absent. */
  public static ObjectNode stringMap(Map<String, String> map) {
    ObjectNode object = object();
    new TreeMap<>(BadResult.ifNull(map, "a map")).forEach((key, value) -> putIfSet(object, key, value));
    return object;
  }

  /** Encodes a value that may be null. */
  public static <T> JsonNode orNull(T value, Function<T, JsonNode> encode) {
    return value == null ? NullNode.getInstance() : encode.apply(value);
  }
}
