package catspec.recorder;

import catspec.wire.ChangelogCodec;
import catspec.wire.ViewCodec;
import org.apache.spark.sql.connector.catalog.Changelog;
import org.apache.spark.sql.connector.catalog.ChangelogContext;
import org.apache.spark.sql.connector.catalog.Relation;
import org.apache.spark.sql.connector.catalog.View;

/** The part of {@link Calls} for the methods that Spark 4.2 added or changed. */
final class ReleaseCalls {
  private ReleaseCalls() {}

  static Calls.Encoder encoder(String method) {
    return switch (method) {
      case "createView", "replaceView", "createOrReplaceView" -> (line, args) ->
          Call.<View>of(line.set("view", ViewCodec.encode((View) args[1])), ViewCodec::encode);
      case "loadRelation" -> (line, args) -> Call.<Relation>of(line, ViewCodec::encodeRelation);
      case "loadChangelog" -> (line, args) -> Call.<Changelog>of(
          line.set("context", ChangelogCodec.encode((ChangelogContext) args[1])), ChangelogCodec::encode);
      // Spark passes the source as a table and not by name, and it may be in another catalog. The definition holds what
      // Spark copied from it, so this is the createTable that it amounts to. A catalog that lacks createTableLike may
      // well have createTable, so that refusal is left out.
      case "createTableLike" -> (line, args) ->
          Calls.createTable(args).keeping(failure -> !(failure instanceof UnsupportedOperationException));
      default -> null;
    };
  }
}
