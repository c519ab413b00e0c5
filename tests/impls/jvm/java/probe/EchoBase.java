package probe;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.ViewAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.DelegatingTable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Relation;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Keeps tables and views exactly as given. It has both and is no RelationCatalog, so Spark 4.2 refuses it. Some table
 * names make it misbehave; see {@link #loadTable}.
 */
public class EchoBase implements StagingTableCatalog, ViewCatalog {
  private static final AtomicBoolean OPENED = new AtomicBoolean();

  private final Map<Identifier, Relation> relations = new ConcurrentHashMap<>();
  private final CountDownLatch meeting = new CountDownLatch(2);
  private CaseInsensitiveStringMap options;
  private String name;

  @Override
  public void initialize(String givenName, CaseInsensitiveStringMap givenOptions) {
    if (givenOptions.containsKey("only-once") && OPENED.getAndSet(true)) {
      throw new IllegalArgumentException("opened twice");
    }
    name = givenName;
    options = givenOptions;
    System.out.println("noise on System.out");
    new PrintStream(new FileOutputStream(FileDescriptor.out), true).println("noise on descriptor 1");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Set<TableCatalogCapability> capabilities() {
    return Set.of(TableCatalogCapability.values());
  }

  Relation find(Identifier ident) throws NoSuchTableException {
    if (!relations.containsKey(ident)) {
      throw new NoSuchTableException(ident);
    }
    return relations.get(ident);
  }

  @Override
  public Table loadTable(Identifier ident) throws NoSuchTableException {
    if (Arrays.asList(ident.namespace()).contains("fail")) {
      return Failures.raise(ident.name());
    }
    return switch (ident.name()) {
      case "options" -> withProperties(options.asCaseSensitiveMap());
      case "session" -> withProperties(Map.of("zone", SQLConf.get().sessionLocalTimeZone()));
      case "meet" -> withProperties(Map.of("met", String.valueOf(meet())));
      case "argument" -> throw new NumberFormatException("bad");
      case "leak" -> throw new IllegalStateException("refused " + options.get("password"));
      case "foreign" -> throw new java.nio.file.FileSystemAlreadyExistsException("taken");
      case "nothing" -> null;
      case "hang at exit" -> {
        Failures.hangAtExit();
        yield withProperties(Map.of());
      }
      case "scratch" -> withProperties(Map.of("folder", System.getProperty("java.io.tmpdir")));
      case "error" -> throw new StackOverflowError();
      default -> (Table) find(ident);
    };
  }

  @Override
  public Table loadTable(Identifier ident, String version) throws NoSuchTableException {
    if (!version.equals(loadTable(ident).version())) {
      throw new NoSuchTableException(ident);
    }
    return loadTable(ident);
  }

  /** True only if two calls are under way together. */
  private boolean meet() {
    meeting.countDown();
    try {
      return meeting.await(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      return false;
    }
  }

  private static Table withProperties(Map<String, String> properties) {
    return new EchoTable(new TableInfo.Builder().withProperties(properties).build());
  }

  @Override
  public Table createTable(Identifier ident, TableInfo info) throws TableAlreadyExistsException {
    if (relations.putIfAbsent(ident, new EchoTable(info)) != null) {
      throw new TableAlreadyExistsException(ident);
    }
    return (Table) relations.get(ident);
  }

  @Override
  public Table createTableLike(Identifier ident, TableInfo info, Table source) throws TableAlreadyExistsException {
    return createTable(ident, info);
  }

  /** Gives a table whose properties describe the changes, in Spark's words. */
  @Override
  public Table alterTable(Identifier ident, TableChange... changes) {
    return withProperties(Map.of("changes", Arrays.toString(changes)));
  }

  @Override
  public StagedTable stageCreate(Identifier ident, TableInfo info) {
    return new Staged(info, () -> createTable(ident, info));
  }

  @Override
  public StagedTable stageCreateOrReplace(Identifier ident, TableInfo info) {
    return new Staged(info, () -> relations.put(ident, new EchoTable(info)));
  }

  private static final class Staged extends DelegatingTable implements StagedTable {
    private final Callable<?> commit;

    Staged(TableInfo info, Callable<?> commit) {
      super(info, "staged");
      this.commit = commit;
    }

    /** Throws checked exceptions without declaring them, as Scala does. */
    @Override
    public void commitStagedChanges() {
      try {
        commit.call();
      } catch (Exception e) {
        new scala.util.Failure<>(e).get();
      }
    }

    @Override
    public void abortStagedChanges() {}
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    return relations.keySet().stream().filter(ident -> relations.get(ident) instanceof Table)
        .filter(ident -> Arrays.equals(ident.namespace(), namespace)).toArray(Identifier[]::new);
  }

  /** With ECHO_FIXED in the environment, it stops denying that it dropped the table. */
  @Override
  public boolean dropTable(Identifier ident) {
    return relations.remove(ident) != null && System.getenv("ECHO_FIXED") != null;
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    relations.put(to, relations.remove(from));
  }

  @Override
  public Identifier[] listViews(String[] namespace) {
    throw new UnsupportedOperationException("no listing of views");
  }

  @Override
  public View loadView(Identifier ident) throws NoSuchViewException {
    if (relations.get(ident) instanceof View view) {
      return view;
    }
    throw new NoSuchViewException(ident);
  }

  @Override
  public View createView(Identifier ident, View view) throws ViewAlreadyExistsException {
    if (relations.putIfAbsent(ident, view) != null) {
      throw new ViewAlreadyExistsException(ident);
    }
    return view;
  }

  @Override
  public View replaceView(Identifier ident, View view) throws NoSuchViewException {
    relations.replace(ident, loadView(ident), view);
    return view;
  }

  @Override
  public boolean dropView(Identifier ident) {
    return relations.remove(ident) != null;
  }

  @Override
  public void renameView(Identifier from, Identifier to) {
    renameTable(from, to);
  }
}
