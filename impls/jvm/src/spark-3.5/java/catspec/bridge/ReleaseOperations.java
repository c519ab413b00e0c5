package catspec.bridge;

import catspec.wire.BadResult;
import catspec.wire.Json;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;

/** The calls that have a form of their own before Spark 4.2. */
final class ReleaseOperations {
  private ReleaseOperations() {}

  /** A write that has succeeded. Its view may be null, and the caller is then to load it. */
  private record Written(ViewCatalog catalog, Identifier ident, Shown<View> shown) {
    JsonNode encode() {
      try {
        return shown.relation() != null ? shown.encode(ViewCodec::encode) : ViewCodec.encode(catalog.loadView(ident));
      } catch (NoSuchViewException e) {
        throw new BadResult("the write gave null, and its view does not load", e);
      }
    }
  }

  static void addTo(Operations all) {
    for (String op : List.of("createView", "replaceView", "createOrReplaceView")) {
      all.write(op, (client, call) -> {
        Identifier ident = Operations.ident(call);
        View view = ViewWrite.make(client.views(), op, ViewCodec.decode(ident, Json.required(call, "view")));
        return new Written(client.views(), ident, Shown.by(client, view));
      }, Written::encode);
    }
  }
}
