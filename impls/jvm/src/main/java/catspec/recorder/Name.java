package catspec.recorder;

import catspec.wire.Json;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Identifier;

/** What a line of a trace is about: a table or view, a namespace, or with no parts the whole catalog. */
public record Name(List<String> parts, boolean isNamespace) {
  public static final Name CATALOG = ofNamespace();

  public static Name ofNamespace(String... levels) {
    return new Name(Stream.of(levels).toList(), true);
  }

  public static Name ofRelation(String... parts) {
    return new Name(List.of(parts), false);
  }

  public static Name of(Identifier ident) {
    return ofNamespace(ident.namespace()).child(ident.name());
  }

  /** The names among the arguments of a catalog's method. */
  public static List<Name> among(Object[] arguments) {
    if (arguments.length > 0 && arguments[0] instanceof String[] namespace) {
      return List.of(ofNamespace(namespace));
    }
    return Stream.of(ViewWrites.spread(arguments)).filter(Identifier.class::isInstance)
        .map(ident -> of((Identifier) ident)).toList();
  }

  /** The names in a call or a mark. */
  static List<Name> in(ObjectNode line) {
    return line.has("ident")
        ? Stream.of("ident", "to").filter(line::has).map(key -> ofRelation(Json.strings(line.get(key)))).toList()
        : List.of(ofNamespace(Json.strings(line.path("namespace"))));
  }

  /** The start of a line about this name. */
  public ObjectNode call(String op) {
    return Json.object().put("op", op).set(isNamespace ? "namespace" : "ident",
        Json.strings(parts.toArray(String[]::new)));
  }

  public String last() {
    return parts.get(parts.size() - 1);
  }

  /** The table or view of that name in this namespace. */
  public Name child(String name) {
    return new Name(Stream.concat(parts.stream(), Stream.of(name)).toList(), false);
  }

  public Name parentAsRelation() {
    return new Name(List.copyOf(parts.subList(0, parts.size() - 1)), false);
  }

  /** The same for all the spellings that a catalog may take for one. */
  public Name folded() {
    return new Name(parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList(), isNamespace);
  }

  /** Whether one of the two may be the other, or lie below it. */
  public boolean isRelatedTo(Name other) {
    int common = Math.min(parts.size(), other.parts.size());
    return folded().parts.subList(0, common).equals(other.folded().parts.subList(0, common));
  }
}
