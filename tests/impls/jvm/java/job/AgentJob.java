package job;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Catalogs;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.TransactionalCatalogPlugin;
import org.apache.spark.sql.connector.catalog.transactions.Transaction;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import probe.ConnectorCatalog;

/**
 * `AgentJob sql|calls`: uses ConnectorCatalogs, in a Spark session or without one, and prints `NAME: RESULT` for what
 * the tests want to know. The process is halted at the end, as a killed job would be.
 */
public final class AgentJob {
  private static final TableInfo ONE_COLUMN =
      new TableInfo.Builder().withSchema(new StructType().add("x", "int")).build();

  private AgentJob() {}

  public static void main(String[] args) throws Exception {
    if (args[0].equals("sql")) {
      runSql();
    } else {
      makeCalls();
    }
    System.out.println("job: done");
    Runtime.getRuntime().halt(0);
  }

  private static void runSql() {
    SparkSession spark = SparkSession.builder().master("local[1]").config("spark.ui.enabled", "false")
        .config("spark.sql.catalog.lake", ConnectorCatalog.class.getName()).getOrCreate();
    List.of("CREATE TABLE lake.a.t (x INT)", "CREATE TABLE lake.a.quiet (x INT)", "DESCRIBE lake.a.quiet",
        "INSERT INTO lake.a.t VALUES (1)", "DESCRIBE lake.a.t").forEach(spark::sql);
    ConnectorCatalog catalog = (ConnectorCatalog) spark.sessionState().catalogManager().catalog("lake");
    // The test has moved Spark's class for REFRESH out of its jar, so this is as a connector's command on that table.
    catalog.tableExists(ident("t"));
    spark.sql("REFRESH '/absent'");
    catalog.widen(ident("t"));
    List.of("DESCRIBE lake.a.t", "DESCRIBE lake.a.quiet", "CALL lake.a.make()", "DESCRIBE lake.a.called")
        .forEach(spark::sql);
  }

  private static void makeCalls() throws Exception {
    ConnectorCatalog catalog = (ConnectorCatalog) load("lake");
    load("other").tableExists(ident("t"));
    System.out.println("class: " + catalog.getClass().getName());
    catalog.createTable(ident("t"), ONE_COLUMN);
    catalog.loadTable(ident("t"));
    catalog.alterTable(ident("t"), new TableChange() {});
    catalog.loadTable(ident("t"));
    catalog.tableExists(ident("copy"));
    catalog.createCopy(ident("copy"));
    catalog.tableExists(ident("copy"));

    try (Transaction transaction =
        ((TransactionalCatalogPlugin) catalog).beginTransaction(() -> UUID.randomUUID().toString())) {
      ((TableCatalog) transaction.catalog()).alterTable(ident("t"));
      catalog.loadTable(ident("t"));
      transaction.commit();
    }
    catalog.loadTable(ident("t"));

    catalog.createTable(ident("meet"), ONE_COLUMN);
    Callable<Object> meet = () -> catalog.loadTable(ident("meet"));
    Executors.newFixedThreadPool(2).invokeAll(List.of(meet, meet));
    try {
      catalog.loadTable(ident("leak"));
    } catch (IllegalStateException e) {
      System.out.println("leak: " + e.getMessage() + " at " + e.getStackTrace()[0].getMethodName() + " at "
          + e.getStackTrace()[1].getMethodName());
    }
    Thread.currentThread().interrupt();
    catalog.listTables(new String[] {"a"});
    System.out.println("interrupted: " + Thread.interrupted());
    catalog.tableExists(ident("last"));
  }

  private static TableCatalog load(String name) throws Exception {
    SQLConf conf = new SQLConf();
    conf.setConfString("spark.sql.catalog." + name, ConnectorCatalog.Transactional.class.getName());
    conf.setConfString("spark.sql.catalog." + name + ".password", "option-secret");
    return (TableCatalog) Catalogs.load(name, conf);
  }

  private static Identifier ident(String name) {
    return Identifier.of(new String[] {"a"}, name);
  }
}
