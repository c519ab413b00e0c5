package catspec.recorder;

import catspec.wire.ChangeCodec;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.Since41Codec;
import catspec.wire.TableCodec;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.TableSummary;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/** Records TableCatalog. */
public interface RecordsTables extends RecordsReleaseTables {
  private TableCatalog inner() {
    return delegate(TableCatalog.class);
  }

  @Override
  default Set<TableCatalogCapability> capabilities() {
    return tape().record(() -> Tape.call("capabilities"), inner()::capabilities, Json::names);
  }

  @Override
  default boolean useNullableQuerySchema() {
    return tape().record(() -> Tape.call("useNullableQuerySchema"),
        inner()::useNullableQuerySchema, BooleanNode::valueOf);
  }

  @Override
  default Identifier[] listTables(String[] namespace) {
    return tape().record(() -> Tape.call("listTables", namespace),
        () -> inner().listTables(namespace), NameCodec::encode);
  }

  @Override
  default TableSummary[] listTableSummaries(String[] namespace) {
    return tape().record(() -> Tape.call("listTableSummaries", namespace),
        () -> inner().listTableSummaries(namespace), Since41Codec::encodeSummaries);
  }

  @Override
  default boolean tableExists(Identifier ident) {
    return tape().record(() -> Tape.call("tableExists", ident), () -> inner().tableExists(ident), BooleanNode::valueOf);
  }

  @Override
  default Table loadTable(Identifier ident) {
    return tape().record(() -> Tape.call("loadTable", ident), () -> inner().loadTable(ident), TableCodec::encode);
  }

  @Override
  default Table loadTable(Identifier ident, Set<TableWritePrivilege> privileges) {
    return tape().record(() -> Tape.call("loadTable", ident).set("writePrivileges", Json.names(privileges)),
        () -> inner().loadTable(ident, privileges), TableCodec::encode);
  }

  @Override
  default Table loadTable(Identifier ident, String version) {
    return tape().record(() -> Tape.call("loadTable", ident).put("version", version),
        () -> inner().loadTable(ident, version), TableCodec::encode);
  }

  @Override
  default Table loadTable(Identifier ident, long timestamp) {
    return tape().record(() -> Tape.call("loadTable", ident).put("timestamp", timestamp),
        () -> inner().loadTable(ident, timestamp), TableCodec::encode);
  }

  @Override
  default void invalidateTable(Identifier ident) {
    tape().record(() -> Tape.call("invalidateTable", ident), () -> inner().invalidateTable(ident));
  }

  @Override
  default Table createTable(Identifier ident, TableInfo info) {
    return tape().record(Definitions.create(ident, info),
        () -> inner().createTable(ident, info), TableCodec::encodeOrNull);
  }

  @Override
  @SuppressWarnings("deprecation")
  default Table createTable(Identifier ident, Column[] columns, Transform[] partitions, Map<String, String> options) {
    return tape().record(Definitions.create(ident, columns, partitions, options),
        () -> inner().createTable(ident, columns, partitions, options), TableCodec::encodeOrNull);
  }

  @Override
  @SuppressWarnings("deprecation")
  default Table createTable(Identifier ident, StructType schema, Transform[] partitions, Map<String, String> options) {
    return tape().record(Definitions.create(ident, schema, partitions, options),
        () -> inner().createTable(ident, schema, partitions, options), TableCodec::encodeOrNull);
  }

  @Override
  default Table alterTable(Identifier ident, TableChange... changes) {
    return tape().record(() -> Tape.call("alterTable", ident).set("changes", Json.array(changes, ChangeCodec::encode)),
        () -> inner().alterTable(ident, changes), TableCodec::encodeOrNull);
  }

  @Override
  default boolean dropTable(Identifier ident) {
    return tape().record(() -> Tape.call("dropTable", ident), () -> inner().dropTable(ident), BooleanNode::valueOf);
  }

  @Override
  default boolean purgeTable(Identifier ident) {
    return tape().record(() -> Tape.call("purgeTable", ident), () -> inner().purgeTable(ident), BooleanNode::valueOf);
  }

  @Override
  default void renameTable(Identifier from, Identifier to) {
    tape().record(() -> Tape.call("renameTable", from).set("to", NameCodec.encode(to)),
        () -> inner().renameTable(from, to));
  }
}
