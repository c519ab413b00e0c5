package catspec.reproduce;

import catspec.reproduce.quoted.Outcomes;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.SparkRelease;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One call in a reproduction.
 *
 * @param body the body of a lambda that makes the call and gives its outcome
 * @param outcome gives the same outcome from the call's recorded `ok`
 * @param table the expression for the table that the outcome shows, or null if it shows none
 */
record CallSource(String body, Function<JsonNode, String> outcome, String table) {
  CallSource(String body, Function<JsonNode, String> outcome) {
    this(body, outcome, null);
  }

  /** The same call, with an outcome that only says whether it succeeded if it gives a table. */
  CallSource withoutTable() {
    return table == null ? this : command(table);
  }

  static CallSource of(Class<?> catalog, JsonNode call) {
    String op = Json.text(call, "op");
    String namespace = JavaText.stringArray(call.path("namespace"));
    return switch (op) {
      case "initialize" -> new CallSource("showSorted(Stream.of(" + SparkRelease.INTERFACES.stream()
          .map(type -> type.getSimpleName() + ".class").collect(Collectors.joining(", ")) + ")" + ValueSource.BREAK
          + ".filter(type -> type.isInstance(catalog)).map(Class::getSimpleName))",
          ok -> Outcomes.showSorted(SparkRelease.INTERFACES.stream().map(Class::getSimpleName)
              .filter(List.of(Json.strings(ok.path("interfaces")))::contains)));
      case "name" -> plain("catalog.name()");
      case "defaultNamespace" -> names("catalog.defaultNamespace()");
      case "capabilities" -> new CallSource("showSorted(tables().capabilities().stream())",
          ok -> Outcomes.showSorted(Stream.of(Json.strings(ok))));
      case "useNullableQuerySchema" -> plain("tables().useNullableQuerySchema()");
      case "reopen" -> command("reopen()");
      case "listNamespaces" -> listNamespaces(call.path("namespace"));
      case "namespaceExists" -> plain("namespaces().namespaceExists(" + namespace + ")");
      case "loadNamespaceMetadata" -> new CallSource("showProperties(namespaces().loadNamespaceMetadata(" + namespace
          + "))", ok -> Outcomes.showProperties(Json.stringMap(ok)));
      case "createNamespace" -> command("namespaces().createNamespace(" + namespace + ", "
          + JavaText.stringMap(call.path("properties")) + ")");
      case "alterNamespace" -> command("namespaces().alterNamespace(" + namespace
          + ValueSource.changes("NamespaceChange", call.path("changes")) + ")");
      case "dropNamespace" ->
          plain("namespaces().dropNamespace(" + namespace + ", " + call.path("cascade").asBoolean() + ")");
      case "listTables", "listViews", "listFunctions" ->
          new CallSource("showSorted(Stream.of(" + method(op) + namespace + ")))",
              ok -> Outcomes.showSorted(Json.list(ok, NameCodec::identifier).stream()));
      case "listTableSummaries" -> summaries(method(op) + namespace + ")");
      case "tableExists", "dropTable", "purgeTable", "viewExists", "dropView", "functionExists" ->
          plain(method(op) + ident(call) + ")");
      case "invalidateTable", "invalidateView" -> command(method(op) + ident(call) + ")");
      case "renameTable", "renameView" ->
          command(method(op) + ident(call) + ", " + ValueSource.ident(call, "to") + ")");
      case "loadTable" -> table(load(call));
      case "holdTable" -> table("held = tables().loadTable(" + ident(call) + ")");
      case "heldTable" -> table("held");
      case "createTable" -> create(call);
      case "alterTable" ->
          table(method(op) + ident(call) + ValueSource.changes("TableChange", call.path("changes")) + ")");
      case "pruneColumns" ->
          names("pruneColumns(" + load(call) + ", " + ValueSource.projection(call.path("projection")) + ")");
      case "commitData" -> DataSource.insert(call);
      case "readRows" -> DataSource.read(call);
      case "listFiles" -> DataSource.listFiles(call);
      case "remainingFiles" -> DataSource.remainingFiles();
      case "stageCreate", "stageReplace", "stageCreateOrReplace" -> DataSource.stage(op, call);
      case "commitStagedChanges" -> command("commitStaged(STAGED, " + ident(call) + ")");
      case "abortStagedChanges" -> command("abortStaged(STAGED, " + ident(call) + ")");
      case "loadFunction" -> plain(method(op) + ident(call) + ").name()");
      case "createFunction" -> command("createFunction(NAME, " + ident(call) + ")");
      case "dropFunction" -> plain("dropFunction(NAME, " + ident(call) + ")");
      default -> ReleaseSource.of(catalog, op, call);
    };
  }

  static String ident(JsonNode call) {
    return ValueSource.ident(call, "ident");
  }

  static CallSource plain(String expression) {
    return new CallSource(expression, JsonNode::asText);
  }

  static CallSource table(String expression) {
    return new CallSource("showTable(" + expression + ")", RecordedTable::show, expression);
  }

  static CallSource summaries(String expression) {
    SparkRelease.require("4.1", "listTableSummaries");
    return new CallSource(
        "showSorted(Stream.of(" + expression + ").map(one -> one.identifier() + \" \" + one.tableType()))",
        ok -> Outcomes.showSorted(
            Json.list(ok, one -> NameCodec.identifier(one, "ident") + " " + Json.text(one, "tableType")).stream()));
  }

  /** A version as this run spells it, if an earlier reply gave it. */
  static String version(String recorded) {
    int index = Outcomes.VERSIONS.indexOf(recorded);
    return index < 0 ? JavaText.literal(recorded) : "VERSIONS.get(" + index + ")";
  }

  static String load(JsonNode call) {
    String table = "(tables(), " + ident(call);
    if (call.hasNonNull("version")) {
      return "loadAtVersion" + table + ", " + version(Json.text(call, "version")) + ")";
    } else if (call.hasNonNull("timestamp")) {
      return "loadAtTime" + table + ", " + call.get("timestamp").asLong() + "L)";
    } else if (!call.path("writePrivileges").isEmpty()) {
      return "loadForWrite" + table + ", " + JavaText.literals(Json.strings(NameCodec.privileges(call))) + ")";
    }
    return "load" + table + ")";
  }

  private static String method(String op) {
    String subject = op.toLowerCase(Locale.ROOT);
    return (subject.contains("view") ? "views()." : subject.contains("function") ? "functions()." : "tables().")
        + op + "(";
  }

  static CallSource command(String statement) {
    return new CallSource("{ " + statement + "; return \"ok\"; }", ok -> "ok");
  }

  private static CallSource names(String array) {
    return new CallSource("List.of(" + array + ")", ok -> List.of(Json.strings(ok)).toString());
  }

  private static CallSource listNamespaces(JsonNode parent) {
    Function<JsonNode, String[][]> recorded = ok -> Json.list(ok, Json::strings).toArray(String[][]::new);
    if (parent.isEmpty()) {
      return new CallSource("showTopNamespaces(namespaces().listNamespaces())",
          recorded.andThen(Outcomes::showTopNamespaces));
    }
    return new CallSource("showSorted(Stream.of(namespaces().listNamespaces(" + JavaText.stringArray(parent)
        + ")).map(Arrays::toString))",
        recorded.andThen(all -> Outcomes.showSorted(Stream.of(all).map(Arrays::toString))));
  }

  private static CallSource create(JsonNode call) {
    String arguments = "(" + ident(call) + ", " + ValueSource.table(Json.required(call, "table")) + ")";
    return call.path("replace").asBoolean()
        ? command("Optional.ofNullable(((StagingTableCatalog) catalog).stageCreateOrReplace" + arguments + ")"
            + ValueSource.BREAK + ".ifPresent(StagedTable::commitStagedChanges)")
        : table("tables().createTable" + arguments);
  }
}
