package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Changelog;
import org.apache.spark.sql.connector.catalog.ChangelogContext;
import org.apache.spark.sql.connector.catalog.ChangelogRange;

/** The argument and the result of loadChangelog. */
public final class ChangelogCodec {
  private ChangelogCodec() {}

  public static ChangelogContext decode(JsonNode json) {
    String mode = json.path("deduplicationMode").asText("dropCarryovers");
    return new ChangelogContext(range(json.path("range")),
        Stream.of(ChangelogContext.DeduplicationMode.values()).filter(known -> known.value().equals(mode))
            .findFirst().orElseThrow(() -> new Untranslatable("no deduplication mode " + mode)),
        json.path("computeUpdates").asBoolean());
  }

  private static ChangelogRange range(JsonNode json) {
    boolean withStart = json.path("startInclusive").asBoolean(true);
    boolean withEnd = json.path("endInclusive").asBoolean(true);
    if (json.hasNonNull("startVersion")) {
      return new ChangelogRange.VersionRange(
          Json.text(json, "startVersion"), Optional.ofNullable(Json.optionalText(json, "endVersion")),
          withStart, withEnd);
    }
    if (json.hasNonNull("startTimestamp")) {
      Optional<Long> end = Optional.of(json.path("endTimestamp")).filter(JsonNode::isNumber).map(JsonNode::asLong);
      return new ChangelogRange.TimestampRange(json.get("startTimestamp").asLong(), end, withStart, withEnd);
    }
    return new ChangelogRange.UnboundedRange();
  }

  public static ObjectNode encode(ChangelogContext context) {
    ObjectNode json = Json.object().put("deduplicationMode", context.deduplicationMode().value())
        .put("computeUpdates", context.computeUpdates());
    ObjectNode range = json.putObject("range");
    if (context.range() instanceof ChangelogRange.VersionRange versions) {
      range.put("startVersion", versions.startingVersion());
      versions.endingVersion().ifPresent(end -> range.put("endVersion", end));
    } else if (context.range() instanceof ChangelogRange.TimestampRange times) {
      range.put("startTimestamp", times.startingTimestamp());
      times.endingTimestamp().ifPresent(end -> range.put("endTimestamp", end));
    }
    if (!range.isEmpty()) {
      range.put("startInclusive", context.range().startingBoundInclusive())
          .put("endInclusive", context.range().endingBoundInclusive());
    }
    return json;
  }

  public static ObjectNode encode(Changelog changelog) {
    BadResult.ifNull(changelog, "a changelog");
    ObjectNode json = Json.object().set("columns", ColumnCodec.encode(changelog.columns()));
    json.put("containsCarryoverRows", changelog.containsCarryoverRows())
        .put("containsIntermediateChanges", changelog.containsIntermediateChanges())
        .put("representsUpdateAsDeleteAndInsert", changelog.representsUpdateAsDeleteAndInsert());
    offered(changelog::rowId).ifPresent(rowId -> json.set("rowId", NameCodec.encode(rowId)));
    offered(changelog::rowVersion).ifPresent(version -> json.set("rowVersion", Json.strings(version.fieldNames())));
    return json;
  }

  /** The optional accessors of a changelog throw by default. */
  private static <T> Optional<T> offered(Supplier<T> accessor) {
    try {
      return Optional.ofNullable(accessor.get());
    } catch (UnsupportedOperationException e) {
      return Optional.empty();
    }
  }
}
