package catspec.recorder;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/**
 * A staged table whose commit is recorded. It is written out and is no dynamic proxy, which would wrap the checked
 * exceptions that a commit written in Scala throws.
 */
class RecordedStagedTable implements StagedTable {
  private final StagedTable staged;
  private final Staging staging;

  private RecordedStagedTable(StagedTable staged, Staging staging) {
    this.staged = staged;
    this.staging = staging;
  }

  static StagedTable of(StagedTable staged, Staging staging) {
    StagedTable wrapper =
        staged instanceof SupportsWrite ? new Writable(staged, staging) : new RecordedStagedTable(staged, staging);
    Recorder.warnOfLostInterfaces(staged, wrapper);
    return wrapper;
  }

  private static final class Writable extends RecordedStagedTable implements SupportsWrite {
    private final SupportsWrite writable;

    Writable(StagedTable staged, Staging staging) {
      super(staged, staging);
      writable = (SupportsWrite) staged;
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return writable.newWriteBuilder(info);
    }
  }

  @Override
  public void commitStagedChanges() {
    Recorder.run(staging.beginCommit(), Executors.callable(staged::commitStagedChanges));
  }

  @Override
  public void abortStagedChanges() {
    staged.abortStagedChanges();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return staged.reportDriverMetrics();
  }

  @Override
  public String name() {
    return staged.name();
  }

  @Override
  public String id() {
    return staged.id();
  }

  @Override
  public String version() {
    return staged.version();
  }

  @Override
  @SuppressWarnings("deprecation")
  public StructType schema() {
    return staged.schema();
  }

  @Override
  public Column[] columns() {
    return staged.columns();
  }

  @Override
  public Transform[] partitioning() {
    return staged.partitioning();
  }

  @Override
  public Map<String, String> properties() {
    return staged.properties();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return staged.capabilities();
  }

  @Override
  public Constraint[] constraints() {
    return staged.constraints();
  }

  @Override
  public String toString() {
    return staged.toString();
  }
}
