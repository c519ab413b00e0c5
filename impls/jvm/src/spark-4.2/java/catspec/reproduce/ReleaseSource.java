package catspec.reproduce;

import catspec.reproduce.quoted.ReleaseOutcomes;
import catspec.wire.ChangelogCodec;
import catspec.wire.Json;
import catspec.wire.SparkRelease;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.connector.catalog.ChangelogContext;
import org.apache.spark.sql.connector.catalog.ChangelogRange;

/** The calls of a reproduction that Spark 4.2 added or reshaped. */
final class ReleaseSource {
  private ReleaseSource() {}

  static CallSource of(Class<?> catalog, String op, JsonNode call) {
    return switch (op) {
      case "loadView" -> new CallSource(
          "showView(views().loadView(" + CallSource.ident(call) + "))", ReleaseSource::recordedView);
      case "createView", "replaceView", "createOrReplaceView" -> new CallSource(
          "showView(views()." + op + "(" + CallSource.ident(call) + ", " + view(Json.required(call, "view")) + "))",
          ReleaseSource::recordedView);
      case "loadRelation" -> new CallSource(
          "showRelation(((RelationCatalog) catalog).loadRelation(" + CallSource.ident(call) + "))",
          ok -> ok.has("view") ? recordedView(ok.get("view")) : RecordedTable.show(ok.path("table")));
      case "listRelationSummaries" -> CallSource.summaries(
          "((RelationCatalog) catalog).listRelationSummaries(" + JavaText.stringArray(call.path("namespace")) + ")");
      case "createTableLike" -> CallSource.table("tables().createTableLike(" + CallSource.ident(call) + ", "
          + ValueSource.table(Json.required(call, "table")) + ", load(tables(), "
          + ValueSource.ident(call, "source") + "))");
      case "supportsColumnChange" -> CallSource.plain("((SupportsSchemaEvolution) " + CallSource.load(call) + ")"
          + ValueSource.BREAK + ".supportsColumnChange((TableChange.ColumnChange) TableChange."
          + ValueSource.change(Json.required(call, "change")) + ")");
      case "loadChangelog" -> new CallSource("showChangelog(tables().loadChangelog(" + CallSource.ident(call) + ", "
          + context(ChangelogCodec.decode(call.path("context"))) + ", changelogOptions(tables())))",
          ok -> ReleaseOutcomes.showChangelog(RecordedTable.columns(ok.path("columns")),
              ok.path("containsCarryoverRows").asBoolean(), ok.path("containsIntermediateChanges").asBoolean(),
              ok.path("representsUpdateAsDeleteAndInsert").asBoolean()));
      default -> throw SparkRelease.lacks("operation " + call.get("op"));
    };
  }

  private static String recordedView(JsonNode json) {
    return ReleaseOutcomes.showView(ViewCodec.decode(json));
  }

  private static String view(JsonNode json) {
    return "new View.Builder().withQueryText(" + JavaText.literal(json.path("queryText").asText()) + ")"
        + with(json, "columns", ValueSource::columns)
        + with(json, "properties", JavaText::stringMap)
        + with(json, "currentCatalog", text -> JavaText.literal(text.asText()))
        + with(json, "currentNamespace", JavaText::stringArray)
        + with(json, "sqlConfigs", JavaText::stringMap)
        + with(json, "schemaMode", text -> JavaText.literal(text.asText()))
        + with(json, "queryColumnNames", JavaText::stringArray)
        + with(json, "viewDependencies", ReleaseSource::dependencies)
        + ".build()";
  }

  /** The builder's method for that key, if the view has it. */
  private static String with(JsonNode view, String key, Function<JsonNode, String> source) {
    JsonNode value = view.path(key);
    if (value.isEmpty() && !value.isTextual()) {
      return "";
    }
    return ValueSource.BREAK + ".with" + Character.toUpperCase(key.charAt(0)) + key.substring(1)
        + "(" + source.apply(value) + ")";
  }

  private static String dependencies(JsonNode all) {
    return "DependencyList.of(new Dependency[] {" + JavaText.each(all, one ->
        (one.path("kind").asText().equals("function") ? "Dependency.function(" : "Dependency.table(")
            + JavaText.stringArray(one.path("nameParts")) + ")") + "})";
  }

  private static String context(ChangelogContext context) {
    String range = "UnboundedRange(";
    if (context.range() instanceof ChangelogRange.VersionRange versions) {
      range = "VersionRange(" + CallSource.version(versions.startingVersion()) + ", "
          + bounds(versions, versions.endingVersion().map(CallSource::version));
    } else if (context.range() instanceof ChangelogRange.TimestampRange times) {
      range = "TimestampRange(" + times.startingTimestamp() + "L, "
          + bounds(times, times.endingTimestamp().map(end -> end + "L"));
    }
    return "new ChangelogContext(" + ValueSource.BREAK + "new ChangelogRange." + range + ")," + ValueSource.BREAK
        + "ChangelogContext.DeduplicationMode." + context.deduplicationMode() + ", " + context.computeUpdates() + ")";
  }

  private static String bounds(ChangelogRange range, Optional<String> end) {
    return end.map(source -> "Optional.of(" + source + ")").orElse("Optional.empty()") + ", "
        + range.startingBoundInclusive() + ", " + range.endingBoundInclusive();
  }
}
