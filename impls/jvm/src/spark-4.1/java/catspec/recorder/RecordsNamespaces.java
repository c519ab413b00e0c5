package catspec.recorder;

import catspec.wire.ChangeCodec;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;

/** Records SupportsNamespaces. */
public interface RecordsNamespaces extends SupportsNamespaces, Recording {
  private SupportsNamespaces inner() {
    return delegate(SupportsNamespaces.class);
  }

  @Override
  default String[][] listNamespaces() {
    return tape().record(() -> Tape.call("listNamespaces", new String[0]), inner()::listNamespaces, NameCodec::encode);
  }

  @Override
  default String[][] listNamespaces(String[] namespace) {
    return tape().record(() -> Tape.call("listNamespaces", namespace),
        () -> inner().listNamespaces(namespace), NameCodec::encode);
  }

  @Override
  default boolean namespaceExists(String[] namespace) {
    return tape().record(() -> Tape.call("namespaceExists", namespace),
        () -> inner().namespaceExists(namespace), BooleanNode::valueOf);
  }

  @Override
  default Map<String, String> loadNamespaceMetadata(String[] namespace) {
    return tape().record(() -> Tape.call("loadNamespaceMetadata", namespace),
        () -> inner().loadNamespaceMetadata(namespace), Json::stringMap);
  }

  @Override
  default void createNamespace(String[] namespace, Map<String, String> metadata) {
    tape().record(() -> Tape.call("createNamespace", namespace).set("properties", Json.stringMap(metadata)),
        () -> inner().createNamespace(namespace, metadata));
  }

  @Override
  default void alterNamespace(String[] namespace, NamespaceChange... changes) {
    tape().record(() -> Tape.call("alterNamespace", namespace).set("changes", Json.array(changes, ChangeCodec::encode)),
        () -> inner().alterNamespace(namespace, changes));
  }

  @Override
  default boolean dropNamespace(String[] namespace, boolean cascade) {
    return tape().record(() -> Tape.call("dropNamespace", namespace).put("cascade", cascade),
        () -> inner().dropNamespace(namespace, cascade), BooleanNode::valueOf);
  }
}
