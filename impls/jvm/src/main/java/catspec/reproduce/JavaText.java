package catspec.reproduce;

import catspec.wire.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Puts any text into Java source, as ASCII, so that it stays text. */
final class JavaText {
  /** A constant in a class file has at most 65,535 bytes, and a character takes up to three. */
  private static final int LONGEST_LITERAL = 20_000;

  private JavaText() {}

  /** An expression for the string, which may be null. */
  static String literal(String text) {
    if (text == null) {
      return "null";
    }
    if (text.length() <= LONGEST_LITERAL) {
      return '"' + escape(text).replace("\"", "\\\"") + '"';
    }
    return literal(text.substring(0, LONGEST_LITERAL)) + ".concat(" + literal(text.substring(LONGEST_LITERAL)) + ")";
  }

  /** A comment of one line. Backslashes are doubled here too, because javac reads Unicode escapes in comments. */
  static String comment(String text) {
    return "// " + escape(text);
  }

  /** The elements of a JSON array, each turned into source, with commas between. */
  static String each(JsonNode array, Function<JsonNode, String> source) {
    return String.join(", ", Json.list(array, source));
  }

  static String literals(JsonNode strings) {
    return each(strings, one -> one instanceof POJONode source ? (String) source.getPojo() : literal(one.asText()));
  }

  /** Source that stands for a string among {@link #literals}. No parsed JSON is such a node. */
  static JsonNode expression(String source) {
    return new POJONode(source);
  }

  static String stringArray(JsonNode strings) {
    return "new String[] {" + literals(strings) + "}";
  }

  /** A map that the catalog may change, as the bridge's is. */
  static String stringMap(JsonNode object) {
    return object.properties().stream()
        .map(entry -> literal(entry.getKey()) + ", " + literal(entry.getValue().asText()))
        .collect(Collectors.joining(", ", "map(", ")"));
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (char c : text.toCharArray()) {
      if (c == '\\') {
        escaped.append("\\\\");
      } else if (c == '\n') {
        escaped.append("\\n");
      } else if (c < ' ' || c == 0x7f) {
        escaped.append(String.format("\\%03o", (int) c));
      } else if (c > 0x7f) {
        escaped.append(String.format("\\u%04x", (int) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }
}
