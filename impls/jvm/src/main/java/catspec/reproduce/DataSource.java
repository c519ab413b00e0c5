package catspec.reproduce;

import catspec.reproduce.quoted.Outcomes;
import catspec.wire.Json;
import catspec.wire.RowCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;

/** The calls of a reproduction that are about rows, files and staged tables. */
final class DataSource {
  private DataSource() {}

  static CallSource insert(JsonNode call) {
    return CallSource.command("insertRow(" + table(call) + ", " + row(call.path("row")) + ")");
  }

  static CallSource read(JsonNode call) {
    String rows = "readRows(" + table(call);
    if (call.hasNonNull("version")) {
      rows = "readVersion(" + table(call) + ", " + CallSource.version(Json.text(call, "version"));
    } else if (RowCodec.isProjected(call)) {
      rows = "readProjection(" + table(call) + ", " + ValueSource.projection(call.path("projection"));
    }
    return new CallSource("showRows(" + rows + "))", ok -> Outcomes.showRows(Json.list(ok, RowCodec::decode)));
  }

  static CallSource listFiles(JsonNode call) {
    return new CallSource("showFiles(listFiles(LISTED, " + CallSource.load(call) + "))",
        ok -> Outcomes.showFiles(Json.stringMap(ok)));
  }

  static CallSource remainingFiles() {
    return new CallSource("remainingFiles(LISTED).length + \" files\"", ok -> ok.size() + " files");
  }

  static CallSource stage(String op, JsonNode call) {
    return CallSource.plain("stageTable(STAGED, (StagingTableCatalog) catalog, " + JavaText.literal(op) + ", "
        + CallSource.ident(call) + ", new Definition(" + ValueSource.table(Json.required(call, "table")) + "),"
        + ValueSource.BREAK + row(call.path("row")) + ")");
  }

  private static String table(JsonNode call) {
    return "tables(), NAME, " + CallSource.ident(call);
  }

  private static String row(JsonNode json) {
    return json.properties().stream().filter(field -> !field.getValue().isNull())
        .map(field -> JavaText.literal(field.getKey()) + ", "
            + (field.getValue().isObject() ? row(field.getValue()) : JavaText.literal(field.getValue().asText())))
        .collect(Collectors.joining(", ", "row(", ")"));
  }
}
