package catspec.reproduce;

import catspec.bridge.ViewReplacement;
import catspec.reproduce.quoted.ReleaseOutcomes;
import catspec.wire.Json;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;

/** The calls of a reproduction that have a form of their own in Spark 4.1. */
final class ReleaseSource {
  private ReleaseSource() {}

  static CallSource of(Class<?> catalog, String op, JsonNode call) {
    return switch (op) {
      case "loadView" -> view("loadView(" + CallSource.ident(call));
      case "createView" -> view("createView(" + info(call));
      case "replaceView" -> replace(catalog, call, false);
      case "createOrReplaceView" -> replace(catalog, call, true);
      default -> throw new Untranslatable("Spark 4.1 has no operation " + call.get("op"));
    };
  }

  private static CallSource replace(Class<?> catalog, JsonNode call, boolean orCreate) {
    if (ViewReplacement.of(catalog, orCreate) == ViewReplacement.OWN) {
      return view("replaceView(" + info(call) + ", " + orCreate);
    }
    return new CallSource(String.join(ValueSource.BREAK, "{ ViewInfo v = " + info(call) + ";",
        "return showView(((" + ViewReplacement.ICEBERG_INTERFACE + ") catalog).replaceView(v.ident(), v.sql(),",
        "    v.currentCatalog(), v.currentNamespace(), v.schema(), v.queryColumnNames(), v.columnAliases(),",
        "    v.columnComments(), v.properties())); }"), ReleaseSource::recordedView);
  }

  private static CallSource view(String unclosedCall) {
    return new CallSource("showView(views()." + unclosedCall + "))", ReleaseSource::recordedView);
  }

  private static String recordedView(JsonNode ok) {
    return ReleaseOutcomes.showView(ok.path("queryText").asText(), RecordedTable.columns(ok.path("columns")),
        Json.stringMap(ok.path("properties")));
  }

  private static String info(JsonNode call) {
    JsonNode view = Json.required(call, "view");
    return "new ViewInfo(" + CallSource.ident(call) + ", " + JavaText.literal(view.path("queryText").asText()) + ", "
        + ValueSource.text(view, "currentCatalog") + ", " + JavaText.stringArray(view.path("currentNamespace")) + ","
        + ValueSource.BREAK + "CatalogV2Util.v2ColumnsToStructType(" + ValueSource.columns(view.path("columns")) + "),"
        + ValueSource.BREAK + JavaText.stringArray(view.path("queryColumnNames")) + ", new String[0], new String[0], "
        + JavaText.stringMap(view.path("properties")) + ")";
  }
}
