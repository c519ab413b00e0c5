package catspec.recorder;

import catspec.wire.NameCodec;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.node.BooleanNode;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;

/** Records the methods of ViewCatalog that every supported Spark has in the same form. */
public interface RecordsCommonViews extends ViewCatalog, Recording {
  private ViewCatalog inner() {
    return delegate(ViewCatalog.class);
  }

  @Override
  default boolean viewExists(Identifier ident) {
    return tape().record(() -> Tape.call("viewExists", ident), () -> inner().viewExists(ident), BooleanNode::valueOf);
  }

  @Override
  default View loadView(Identifier ident) {
    return tape().record(() -> Tape.call("loadView", ident), () -> inner().loadView(ident), ViewCodec::encode);
  }

  @Override
  default void invalidateView(Identifier ident) {
    tape().record(() -> Tape.call("invalidateView", ident), () -> inner().invalidateView(ident));
  }

  @Override
  default boolean dropView(Identifier ident) {
    return tape().record(() -> Tape.call("dropView", ident), () -> inner().dropView(ident), BooleanNode::valueOf);
  }

  @Override
  default void renameView(Identifier from, Identifier to) {
    tape().record(() -> Tape.call("renameView", from).set("to", NameCodec.encode(to)),
        () -> inner().renameView(from, to));
  }
}
