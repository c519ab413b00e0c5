package catspec.bridge;

import catspec.reproduce.quoted.Arguments;
import catspec.reproduce.quoted.Loads;
import catspec.reproduce.quoted.Since41;
import catspec.reproduce.quoted.Since41.Definition;
import catspec.wire.ChangeCodec;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.RowCodec;
import catspec.wire.Since41Codec;
import catspec.wire.SparkRelease;
import catspec.wire.TableCodec;
import catspec.wire.UnusedDefault;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;

/** TableCatalog, and what is asked of a loaded table. */
final class TableOperations {
  private TableOperations() {}

  static void addTo(Operations all) {
    all.read("listTables", (client, call) -> client.tables().listTables(Operations.namespace(call)), NameCodec::encode);
    all.read("listTableSummaries",
        (client, call) -> Since41.listSummaries(summarizing(client), Operations.namespace(call)),
        Since41Codec::encodeSummaries);
    all.read("tableExists", (client, call) -> client.tables().tableExists(Operations.ident(call)),
        BooleanNode::valueOf);
    all.readRelation("loadTable", TableOperations::load, TableCodec::encode);
    all.writeRelation("createTable", TableOperations::create, TableCodec::encodeOrNull);
    all.writeRelation("alterTable", TableOperations::alter, TableCodec::encodeOrNull);
    all.write("dropTable", (client, call) -> client.tables().dropTable(Operations.ident(call)), BooleanNode::valueOf);
    all.write("purgeTable", (client, call) -> client.tables().purgeTable(Operations.ident(call)), BooleanNode::valueOf);
    all.command("renameTable",
        (client, call) -> client.tables().renameTable(Operations.ident(call), NameCodec.identifier(call, "to")));
    all.command("invalidateTable", (client, call) -> client.tables().invalidateTable(Operations.ident(call)));
    // Spark 4.3 still loads by the name alone for a rename and for a stream, so this keeps that method checked.
    all.read("holdTable", (client, call) -> client.hold(client.tables().loadTable(Operations.ident(call))),
        TableCodec::encode);
    all.read("heldTable", (client, call) -> client.held(), TableCodec::encode);
    all.read("pruneColumns", TableOperations::prune, Json::strings);
  }

  private static TableCatalog summarizing(Client client) {
    SparkRelease.require("4.1", "listTableSummaries");
    Class<?> type = client.tables().getClass();
    if (!SparkRelease.asksForTableSummaries(type)
        && !Overrides.has(type, TableCatalog.class, "listTableSummaries", String[].class)) {
      throw new UnusedDefault("the catalog has only the default listTableSummaries, which Spark never calls on it");
    }
    return client.tables();
  }

  static Table load(Client client, JsonNode call) throws Exception {
    Identifier ident = Operations.ident(call);
    if (call.hasNonNull("version")) {
      return Loads.loadAtVersion(client.tables(), ident, Json.text(call, "version"));
    } else if (call.hasNonNull("timestamp")) {
      return Loads.loadAtTime(client.tables(), ident, call.get("timestamp").asLong());
    } else if (!call.path("writePrivileges").isEmpty()) {
      return Loads.loadForWrite(client.tables(), ident, NameCodec.privileges(call));
    }
    return Loads.load(client.tables(), ident);
  }

  /** The `table` of a call, if Spark would hand it to this catalog. */
  static Definition definition(Client client, JsonNode call) {
    JsonNode table = Json.required(call, "table");
    Definition definition = TableCodec.decode(table);
    CapabilityGate.checkTable(client.tables(), table);
    return definition;
  }

  private static Table create(Client client, JsonNode call) throws Exception {
    Identifier ident = Operations.ident(call);
    Definition definition = definition(client, call);
    if (!call.path("replace").asBoolean()) {
      return definition.create(client.tables(), ident);
    }
    StagedTable staged = definition.stage(client.as(StagingTableCatalog.class), "stageCreateOrReplace", ident);
    if (staged != null) {
      staged.commitStagedChanges();
    }
    return null;
  }

  private static Table alter(Client client, JsonNode call) throws Exception {
    TableChange[] changes = Json.list(call.path("changes"), ChangeCodec::tableChange).toArray(TableChange[]::new);
    CapabilityGate.checkChanges(client.tables(), call.path("changes"));
    return client.tables().alterTable(Operations.ident(call), changes);
  }

  private static String[] prune(Client client, JsonNode call) throws Exception {
    return Arguments.pruneColumns(
        load(client, call), RowCodec.projectedColumns(call), RowCodec.projectedMetadata(call));
  }
}
