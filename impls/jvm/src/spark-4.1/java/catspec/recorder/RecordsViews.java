package catspec.recorder;

import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.Callable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.connector.catalog.ViewChange;
import org.apache.spark.sql.connector.catalog.ViewInfo;

/** Records the ViewCatalog of Spark 4.1. */
public interface RecordsViews extends RecordsCommonViews {
  private ViewCatalog inner() {
    return delegate(ViewCatalog.class);
  }

  private static ObjectNode encode(ViewInfo info) {
    ObjectNode json = ViewCodec.encode(info.sql(), info.schema(), info.properties());
    Json.putIfSet(json, "currentCatalog", info.currentCatalog());
    json.set("currentNamespace", Json.strings(info.currentNamespace()));
    return json.set("queryColumnNames", Json.strings(info.queryColumnNames()));
  }

  private View write(String op, ViewInfo info, Callable<View> method) {
    return tape().record(() -> Tape.call(op, info.ident()).set("view", encode(info)),
        method, ViewCodec::encode);
  }

  @Override
  default Identifier[] listViews(String... namespace) {
    return tape().record(() -> Tape.call("listViews", namespace),
        () -> inner().listViews(namespace), NameCodec::encode);
  }

  @Override
  default View createView(ViewInfo info) {
    return write("createView", info, () -> inner().createView(info));
  }

  @Override
  default View replaceView(ViewInfo info, boolean orCreate) {
    return write(orCreate ? "createOrReplaceView" : "replaceView", info, () -> inner().replaceView(info, orCreate));
  }

  /** Spark 4.2 and the protocol have no alterView. One that succeeds is recorded as a replaceView by its result. */
  @Override
  default View alterView(Identifier ident, ViewChange... changes) {
    return tape().observe(() -> Tape.call("replaceView", ident), () -> inner().alterView(ident, changes),
        (line, view) -> line.<ObjectNode>set("view", ViewCodec.encode(view)).set("ok", ViewCodec.encode(view)),
        failure -> false);
  }
}
