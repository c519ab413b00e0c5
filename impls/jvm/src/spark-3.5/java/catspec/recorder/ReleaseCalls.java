package catspec.recorder;

import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.apache.spark.sql.connector.catalog.View;

/** The part of {@link Calls} for the ViewCatalog before Spark 4.2. */
final class ReleaseCalls {
  private ReleaseCalls() {}

  static Calls.Encoder encoder(String method) {
    return switch (method) {
      case "createView" -> (line, args) -> ViewWrites.call(method, args);
      case "replaceView" -> (line, args) -> ViewWrites.call((Boolean) args[1] ? "createOrReplaceView" : method, args);
      // Spark 4.2 and the protocol have no alterView. One that succeeds is a replaceView by its result.
      case "alterView" -> (line, args) -> (view, failure) -> failure != null ? List.of()
          : List.of(line.put("op", "replaceView").<ObjectNode>set("view", ViewCodec.encode((View) view))
              .<ObjectNode>set("ok", ViewCodec.encode((View) view)));
      default -> null;
    };
  }
}
