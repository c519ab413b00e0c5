package catspec.bridge;

import catspec.reproduce.quoted.DataFiles;
import catspec.reproduce.quoted.TableRows;
import catspec.wire.Json;
import catspec.wire.RowCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Identifier;

/** A table's rows and data files. */
final class DataOperations {
  private DataOperations() {}

  static void addTo(Operations all) {
    all.command("commitData", (client, call) -> TableRows.insertRow(client.tables(), client.target().registeredName(),
        Operations.ident(call), RowCodec.decode(call.path("row"))));
    all.read("readRows", DataOperations::read, RowCodec::encode);
    all.read("listFiles",
        (client, call) -> DataFiles.listFiles(client.listedFiles(), TableOperations.load(client, call)),
        Json::stringMap);
    all.read("remainingFiles", (client, call) -> DataFiles.remainingFiles(client.listedFiles()), Json::strings);
  }

  private static List<Map<String, Object>> read(Client client, JsonNode call) throws Exception {
    String name = client.target().registeredName();
    Identifier ident = Operations.ident(call);
    if (call.hasNonNull("version")) {
      return TableRows.readVersion(client.tables(), name, ident, Json.text(call, "version"));
    } else if (RowCodec.isProjected(call)) {
      return TableRows.readProjection(
          client.tables(), name, ident, RowCodec.projectedColumns(call), RowCodec.projectedMetadata(call));
    }
    return TableRows.readRows(client.tables(), name, ident);
  }
}
