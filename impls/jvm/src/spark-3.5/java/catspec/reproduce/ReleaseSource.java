package catspec.reproduce;

import catspec.bridge.ViewWrite;
import catspec.reproduce.quoted.ReleaseOutcomes;
import catspec.wire.Json;
import catspec.wire.SparkRelease;
import com.fasterxml.jackson.databind.JsonNode;

/** The calls of a reproduction that have a form of their own before Spark 4.2. */
final class ReleaseSource {
  private ReleaseSource() {}

  static CallSource of(Class<?> catalog, String op, JsonNode call) {
    return switch (op) {
      case "loadView" -> view("views().loadView(" + CallSource.ident(call));
      case "createView", "replaceView", "createOrReplaceView" -> write(catalog, op, parts(call));
      default -> throw SparkRelease.lacks("operation " + call.get("op"));
    };
  }

  private static CallSource write(Class<?> catalog, String op, String parts) {
    String info = SparkRelease.isAtLeast("4.0") ? "new ViewInfo(" + parts + ")" : parts;
    return view(switch (ViewWrite.of(catalog, op)) {
      case CREATE -> "views().createView(" + info;
      case REPLACE -> "views().replaceView(" + info + ", " + op.equals("createOrReplaceView");
      case ICEBERG -> "((" + ViewWrite.ICEBERG_INTERFACE + ") catalog).replaceView(" + parts;
    });
  }

  private static CallSource view(String unclosedCall) {
    return new CallSource("showView(" + unclosedCall + "))", ReleaseSource::recordedView);
  }

  private static String recordedView(JsonNode ok) {
    return ReleaseOutcomes.showView(ok.path("queryText").asText(), RecordedTable.columns(ok.path("columns")),
        Json.stringMap(ok.path("properties")));
  }

  private static String parts(JsonNode call) {
    JsonNode view = Json.required(call, "view");
    return CallSource.ident(call) + ", " + JavaText.literal(view.path("queryText").asText()) + ", "
        + ValueSource.text(view, "currentCatalog") + ", " + JavaText.stringArray(view.path("currentNamespace")) + ","
        + ValueSource.BREAK + "CatalogV2Util.v2ColumnsToStructType(" + ValueSource.columns(view.path("columns")) + "),"
        + ValueSource.BREAK + JavaText.stringArray(view.path("queryColumnNames")) + ", new String[0], new String[0], "
        + JavaText.stringMap(view.path("properties"));
  }
}
