package probe;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.DelegatingTable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableContext;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.noop.NoopTable;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A catalog for Spark 4.3 that keeps tables in a map. With the option `fault`, one of its ways to load is wrong:
 * `context` or `name` still gives a table after its drop, and `keys` has no tableStateOptionKeys.
 */
public final class ContextCatalog implements StagingTableCatalog {
  private final Map<Identifier, Table> tables = new HashMap<>();
  private final Map<Identifier, Table> dropped = new HashMap<>();
  private String name;
  private String fault;

  @Override
  public void initialize(String givenName, CaseInsensitiveStringMap options) {
    name = givenName;
    fault = options.getOrDefault("fault", "");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Set<String> tableStateOptionKeys() {
    return fault.equals("keys") ? null : Set.of("branch");
  }

  @Override
  public Table loadTable(Identifier ident, TableContext context, CaseInsensitiveStringMap options)
      throws NoSuchTableException {
    if (context.timeTravel().isPresent()) {
      throw new NoSuchTableException(ident);
    }
    return find(ident, fault.equals("context"));
  }

  @Override
  public Table loadTable(Identifier ident) throws NoSuchTableException {
    return find(ident, fault.equals("name"));
  }

  private Table find(Identifier ident, boolean stale) throws NoSuchTableException {
    Table table = tables.getOrDefault(ident, stale ? dropped.get(ident) : null);
    if (table == null) {
      throw new NoSuchTableException(ident);
    }
    return table;
  }

  @Override
  public boolean tableExists(Identifier ident) {
    return tables.containsKey(ident);
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    return tables.keySet().stream().filter(one -> Arrays.equals(one.namespace(), namespace)).toArray(Identifier[]::new);
  }

  @Override
  public Table createTable(Identifier ident, TableInfo info) throws TableAlreadyExistsException {
    if (tables.putIfAbsent(ident, new DelegatingTable(info, ident.name())) != null) {
      throw new TableAlreadyExistsException(ident);
    }
    return tables.get(ident);
  }

  @Override
  public boolean dropTable(Identifier ident) {
    dropped.putAll(tables.containsKey(ident) ? Map.of(ident, tables.get(ident)) : Map.of());
    return tables.remove(ident) != null;
  }

  @Override
  public Table alterTable(Identifier ident, TableChange... changes) {
    throw new UnsupportedOperationException("alterTable");
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    throw new UnsupportedOperationException("renameTable");
  }

  @Override
  public StagedTable stageCreate(Identifier ident, TableInfo info) {
    throw new UnsupportedOperationException("stageCreate");
  }

  @Override
  public StagedTable stageReplace(Identifier ident, TableInfo info) {
    throw new UnsupportedOperationException("stageReplace");
  }

  @Override
  public StagedTable stageCreateOrReplace(Identifier ident, TableInfo info) {
    return new Staged(ident, info);
  }

  /** Takes rows, and keeps none. */
  private final class Staged extends DelegatingTable implements StagedTable, SupportsWrite {
    private final Identifier ident;

    Staged(Identifier ident, TableInfo info) {
      super(info, ident.name());
      this.ident = ident;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return NoopTable.newWriteBuilder(info);
    }

    @Override
    public void commitStagedChanges() {
      tables.put(ident, this);
    }

    @Override
    public void abortStagedChanges() {}
  }
}
