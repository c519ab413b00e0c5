package catspec.recorder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.types.StructType;

/** Records StagingTableCatalog: a staged table enters the trace when it is committed. */
@SuppressWarnings("deprecation")
public interface RecordsStagingTables extends StagingTableCatalog, RecordsTables {
  private StagingTableCatalog inner() {
    return delegate(StagingTableCatalog.class);
  }

  /**
   * A catalog that gives null has made the table at once. A replace that finds no table is left out: it changes
   * nothing, and a trace's replace does not ask that one is there.
   */
  private StagedTable stage(Supplier<ObjectNode> call, Callable<StagedTable> method) {
    StagedTable staged = tape().observe(call, method, (line, table) -> table == null ? line.putNull("ok") : null,
        failure -> !(failure instanceof NoSuchTableException));
    return staged == null ? null : RecordedStagedTable.of(staged, tape(), call);
  }

  @Override
  default StagedTable stageCreate(Identifier ident, TableInfo info) {
    return stage(Definitions.create(ident, info), () -> inner().stageCreate(ident, info));
  }

  @Override
  default StagedTable stageCreate(Identifier ident, Column[] columns, Transform[] parts, Map<String, String> options) {
    return stage(Definitions.create(ident, columns, parts, options),
        () -> inner().stageCreate(ident, columns, parts, options));
  }

  @Override
  default StagedTable stageCreate(Identifier ident, StructType schema, Transform[] parts, Map<String, String> options) {
    return stage(Definitions.create(ident, schema, parts, options),
        () -> inner().stageCreate(ident, schema, parts, options));
  }

  @Override
  default StagedTable stageReplace(Identifier ident, TableInfo info) {
    return stage(Definitions.replacing(Definitions.create(ident, info)), () -> inner().stageReplace(ident, info));
  }

  @Override
  default StagedTable stageReplace(Identifier ident, Column[] columns, Transform[] parts, Map<String, String> options) {
    return stage(Definitions.replacing(Definitions.create(ident, columns, parts, options)),
        () -> inner().stageReplace(ident, columns, parts, options));
  }

  @Override
  default StagedTable stageReplace(
      Identifier ident, StructType schema, Transform[] parts, Map<String, String> options) {
    return stage(Definitions.replacing(Definitions.create(ident, schema, parts, options)),
        () -> inner().stageReplace(ident, schema, parts, options));
  }

  @Override
  default StagedTable stageCreateOrReplace(Identifier ident, TableInfo info) {
    return stage(Definitions.replacing(Definitions.create(ident, info)),
        () -> inner().stageCreateOrReplace(ident, info));
  }

  @Override
  default StagedTable stageCreateOrReplace(
      Identifier ident, Column[] columns, Transform[] parts, Map<String, String> options) {
    return stage(Definitions.replacing(Definitions.create(ident, columns, parts, options)),
        () -> inner().stageCreateOrReplace(ident, columns, parts, options));
  }

  @Override
  default StagedTable stageCreateOrReplace(
      Identifier ident, StructType schema, Transform[] parts, Map<String, String> options) {
    return stage(Definitions.replacing(Definitions.create(ident, schema, parts, options)),
        () -> inner().stageCreateOrReplace(ident, schema, parts, options));
  }

  @Override
  default CustomMetric[] supportedCustomMetrics() {
    return inner().supportedCustomMetrics();
  }
}
