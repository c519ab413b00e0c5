package probe;

import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.TransactionalCatalogPlugin;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.catalog.transactions.Transaction;
import org.apache.spark.sql.connector.catalog.transactions.TransactionInfo;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A legal catalog of a connector that the agent does not know, with each usual way of going around itself. */
public class ConnectorCatalog implements TableCatalog, ProcedureCatalog {
  private final CountDownLatch meeting = new CountDownLatch(2);
  private final Map<Identifier, StructType> tables;
  private CaseInsensitiveStringMap options;
  private String name;

  public ConnectorCatalog() {
    this(new ConcurrentHashMap<>());
  }

  private ConnectorCatalog(Map<Identifier, StructType> tables) {
    this.tables = tables;
  }

  @Override
  public void initialize(String givenName, CaseInsensitiveStringMap givenOptions) {
    name = givenName;
    options = givenOptions;
  }

  @Override
  public String name() {
    return name;
  }

  /** What the connector's own code does to a table. */
  public void widen(Identifier ident) {
    tables.compute(ident, (key, schema) -> schema.add("c" + schema.length(), "int"));
  }

  /** A method that Spark's interfaces lack. */
  public void createCopy(Identifier ident) {
    tables.put(ident, new StructType().add("x", "int"));
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    return tables.keySet().toArray(Identifier[]::new);
  }

  @Override
  public Table loadTable(Identifier ident) throws NoSuchTableException {
    if (ident.name().equals("leak")) {
      throw new IllegalStateException("refused " + options.get("password"));
    }
    if (ident.name().equals("meet")) {
      meet();
    }
    if (!tables.containsKey(ident)) {
      throw new NoSuchTableException(ident);
    }
    return new Evolving(ident);
  }

  private void meet() {
    meeting.countDown();
    try {
      meeting.await(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public Table createTable(Identifier ident, TableInfo info) throws TableAlreadyExistsException {
    if (tables.putIfAbsent(ident, info.schema()) != null) {
      throw new TableAlreadyExistsException(ident);
    }
    return null;
  }

  /** Any change adds a column. */
  @Override
  public Table alterTable(Identifier ident, TableChange... changes) {
    widen(ident);
    return null;
  }

  @Override
  public boolean dropTable(Identifier ident) {
    return tables.remove(ident) != null;
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    tables.put(to, tables.remove(from));
  }

  /** Each write adds a column. */
  private final class Evolving implements SupportsWrite {
    private final Identifier ident;
    private final TableInfo info;

    Evolving(Identifier ident) {
      this.ident = ident;
      info = new TableInfo.Builder().withSchema(tables.get(ident)).build();
    }

    @Override
    public String name() {
      return ident.name();
    }

    @Override
    public Column[] columns() {
      return info.columns();
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.V1_BATCH_WRITE, TableCapability.ACCEPT_ANY_SCHEMA);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo write) {
      return new WriteBuilder() {
        @Override
        public Write build() {
          return (V1Write) () -> (rows, overwrite) -> widen(ident);
        }
      };
    }
  }

  @Override
  public UnboundProcedure loadProcedure(Identifier ident) {
    return new MakeTable();
  }

  @Override
  public Identifier[] listProcedures(String[] namespace) {
    return new Identifier[0];
  }

  /** Makes the table `a.called`, and looks for it through the catalog before and after. */
  private final class MakeTable implements UnboundProcedure, BoundProcedure {
    @Override
    public Iterator<Scan> call(InternalRow input) {
      Identifier ident = Identifier.of(new String[] {"a"}, "called");
      tableExists(ident);
      tables.put(ident, new StructType().add("x", "int"));
      tableExists(ident);
      return Collections.emptyIterator();
    }

    @Override
    public BoundProcedure bind(StructType input) {
      return this;
    }

    @Override
    public ProcedureParameter[] parameters() {
      return new ProcedureParameter[0];
    }

    @Override
    public boolean isDeterministic() {
      return false;
    }

    @Override
    public String name() {
      return "make";
    }

    @Override
    public String description() {
      return name();
    }
  }

  /** The same, with transactions that work on a copy. */
  public static final class Transactional extends ConnectorCatalog implements TransactionalCatalogPlugin {
    @Override
    public Transaction beginTransaction(TransactionInfo info) {
      return new OnACopy(this, new ConnectorCatalog(new HashMap<>(((ConnectorCatalog) this).tables)));
    }
  }

  private record OnACopy(ConnectorCatalog original, ConnectorCatalog copy) implements Transaction {
    @Override
    public CatalogPlugin catalog() {
      return copy;
    }

    @Override
    public void commit() {
      original.tables.putAll(copy.tables);
    }

    @Override
    public void abort() {}

    @Override
    public boolean registerScans(Scan[] scans) {
      return false;
    }

    @Override
    public void close() {}
  }
}
