package catspec.bridge;

import catspec.wire.BadResult;
import catspec.wire.Json;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;

/** What a catalog says of itself, and `reopen`. */
final class PluginOperations {
  private PluginOperations() {}

  static void addTo(Operations all) {
    all.read("name", (client, call) -> name(client), name -> TextNode.valueOf(BadResult.ifNull(name, "its name")));
    all.read("defaultNamespace", (client, call) -> client.instance().catalog().defaultNamespace(), Json::strings);
    all.read("capabilities", (client, call) -> client.tables().capabilities(), Json::names);
    all.read("useNullableQuerySchema", (client, call) -> client.tables().useNullableQuerySchema(),
        BooleanNode::valueOf);
    all.command("reopen", (client, call) -> client.target().reopen());
  }

  private static String name(Client client) {
    if (!client.target().hasRequestedName()) {
      throw new Untranslatable("Spark names a session catalog " + CatalogClass.SESSION_CATALOG + " in any case");
    }
    return client.instance().catalog().name();
  }
}
