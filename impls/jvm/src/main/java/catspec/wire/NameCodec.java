package catspec.wire;

import catspec.reproduce.quoted.Arguments;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.expressions.NamedReference;

/** Identifiers, field paths, privileges and listings. */
public final class NameCodec {
  private NameCodec() {}

  public static Identifier identifier(JsonNode call, String key) {
    return identifier(Json.required(call, key));
  }

  public static Identifier identifier(JsonNode json) {
    String[] parts = Json.strings(json);
    if (parts.length == 0) {
      throw new Untranslatable("an identifier needs a name");
    }
    return Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]);
  }

  /** The `writePrivileges` of a load. */
  public static String[] privileges(JsonNode call) {
    SparkRelease.require("3.5.3", "loadTable with write privileges before 3.5.3");
    String[] names = Json.strings(call.path("writePrivileges"));
    if (!Set.of("INSERT", "UPDATE", "DELETE").containsAll(List.of(names))) {
      throw new IllegalArgumentException("no such write privileges: " + List.of(names));
    }
    return names;
  }

  public static ArrayNode encode(Identifier ident) {
    return Json.strings(ident.namespace()).add(ident.name());
  }

  public static ArrayNode encode(Identifier[] idents) {
    return Json.array(idents, NameCodec::encode);
  }

  public static ArrayNode encode(String[][] namespaces) {
    return Json.array(namespaces, Json::strings);
  }

  public static ArrayNode encode(NamedReference[] references) {
    return Json.array(references, reference -> Json.strings(reference.fieldNames()));
  }

  public static NamedReference[] references(JsonNode paths) {
    return Json.list(paths, path -> Arguments.field(Json.strings(path))).toArray(NamedReference[]::new);
  }
}
