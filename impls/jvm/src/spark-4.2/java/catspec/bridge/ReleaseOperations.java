package catspec.bridge;

import catspec.reproduce.quoted.Loads;
import catspec.wire.ChangeCodec;
import catspec.wire.ChangelogCodec;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.Since41Codec;
import catspec.wire.TableCodec;
import catspec.wire.Untranslatable;
import catspec.wire.ViewCodec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import org.apache.spark.sql.connector.catalog.RelationCatalog;
import org.apache.spark.sql.connector.catalog.SupportsSchemaEvolution;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.View;

/** The calls that Spark 4.2 added or reshaped. */
final class ReleaseOperations {
  private ReleaseOperations() {}

  static void addTo(Operations all) {
    all.writeRelation("createView", (client, call) -> client.views().createView(Operations.ident(call), view(call)),
        ViewCodec::encode);
    all.writeRelation("replaceView", (client, call) -> client.views().replaceView(Operations.ident(call), view(call)),
        ViewCodec::encode);
    all.writeRelation("createOrReplaceView",
        (client, call) -> client.views().createOrReplaceView(Operations.ident(call), view(call)), ViewCodec::encode);
    all.read("loadRelation", (client, call) -> client.as(RelationCatalog.class).loadRelation(Operations.ident(call)),
        ViewCodec::encodeRelation);
    all.read("listRelationSummaries",
        (client, call) -> client.as(RelationCatalog.class).listRelationSummaries(Operations.namespace(call)),
        Since41Codec::encodeSummaries);
    all.writeRelation("createTableLike", ReleaseOperations::createLike, TableCodec::encodeOrNull);
    all.read("supportsColumnChange", ReleaseOperations::supportsColumnChange, BooleanNode::valueOf);
    all.read("loadChangelog", (client, call) -> client.tables().loadChangelog(
        Operations.ident(call), ChangelogCodec.decode(call.path("context")), Loads.changelogOptions(client.tables())),
        ChangelogCodec::encode);
  }

  private static View view(JsonNode call) {
    return ViewCodec.decode(Json.required(call, "view"));
  }

  private static Table createLike(Client client, JsonNode call) throws Exception {
    TableInfo info = TableOperations.definition(client, call).info();
    Table source = Loads.load(client.tables(), NameCodec.identifier(call, "source"));
    return client.tables().createTableLike(Operations.ident(call), info, source);
  }

  private static boolean supportsColumnChange(Client client, JsonNode call) throws Exception {
    if (!(TableOperations.load(client, call) instanceof SupportsSchemaEvolution table)) {
      throw new Untranslatable("the table is no SupportsSchemaEvolution");
    }
    if (!(ChangeCodec.tableChange(Json.required(call, "change")) instanceof TableChange.ColumnChange change)) {
      throw new Untranslatable("the change is no ColumnChange");
    }
    return table.supportsColumnChange(change);
  }
}
