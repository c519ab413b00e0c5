package job;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.SparkSession;

/** A job that goes around the plugin of `lake` in every way that SQL cannot, and reads the effects through it. */
public final class IcebergJob {
  private static final Schema ONE_COLUMN = new Schema(Types.NestedField.optional(1, "x", Types.IntegerType.get()));

  private IcebergJob() {}

  public static void main(String[] args) throws Exception {
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark.sql("CREATE NAMESPACE a");
    useTheLibrary(spark);
    useTwoSessions(spark, spark.newSession());
    useThreads(spark);
    useTheSessionCatalog(spark);
    spark.stop();
  }

  private static void useTheLibrary(SparkSession spark) throws Exception {
    spark.sql("CREATE TABLE a.t (x INT, y INT) TBLPROPERTIES ('steward' = 'one')");
    Table table = Spark3Util.loadIcebergTable(spark, "a.t");
    table.updateProperties().set("steward", "two").set("s3.secret-access-key", "commit-secret").commit();
    spark.sql("DESCRIBE a.t");
    table.updateSchema().deleteColumn("y").commit();
    spark.sql("DESCRIBE a.t");

    Catalog catalog = Spark3Util.loadIcebergCatalog(spark, "lake");
    Catalog.TableBuilder builder = catalog.buildTable(TableIdentifier.of("a", "built"), ONE_COLUMN);
    spark.sql("SHOW TABLES IN a");
    builder.createTransaction().commitTransaction();
    catalog.createTable(TableIdentifier.of("a", "made"), ONE_COLUMN);
    spark.sql("SHOW TABLES IN a");
    spark.sql("DESCRIBE a.made");
    catalog.renameTable(TableIdentifier.of("a", "made"), TableIdentifier.of("a", "moved"));
    catalog.dropTable(TableIdentifier.of("a", "built"));
    spark.sql("SHOW TABLES IN a");
    catalog.loadTable(TableIdentifier.of("a", "moved")).newAppend().commit();
  }

  /** Each session has a cache, which the other's writes leave behind. */
  private static void useTwoSessions(SparkSession one, SparkSession other) {
    one.sql("CREATE TABLE a.cached (x INT)");
    one.sql("DESCRIBE a.cached");
    other.sql("ALTER TABLE a.cached ADD COLUMN y INT");
    other.sql("INSERT INTO a.cached VALUES (1, 2)");
    System.out.println("columns before the refresh: " + one.table("a.cached").columns().length);
    one.sql("REFRESH TABLE a.cached");
    System.out.println("columns after the refresh: " + one.table("a.cached").columns().length);
    other.sql("DROP TABLE a.cached");
    one.sql("DESCRIBE a.cached");
  }

  private static void useThreads(SparkSession spark) throws Exception {
    spark.sql("CREATE TABLE a.busy (x INT) TBLPROPERTIES ('commit.retry.num-retries' = '50')");
    List<Callable<Object>> tasks = IntStream.range(0, 3).<Callable<Object>>mapToObj(thread -> () -> {
      spark.sql("CREATE TABLE a.own" + thread + " (x INT)");
      for (int round = 0; round < 2; round++) {
        spark.sql("INSERT INTO a.busy VALUES (" + round + ")");
        spark.sql("ALTER TABLE a.own" + thread + " ADD PARTITION FIELD bucket(" + (round + 2) + ", x)");
        spark.sql("DESCRIBE a.own" + thread);
      }
      return null;
    }).toList();
    ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
    for (Future<Object> done : threads.invokeAll(tasks)) {
      done.get();
    }
    threads.shutdown();
  }

  /** Iceberg's SparkSessionCatalog passes each call on to other catalogs, and Spark goes around it for Parquet. */
  private static void useTheSessionCatalog(SparkSession spark) {
    for (String statement : List.of("CREATE TABLE %s.ice (x INT) USING iceberg", "DROP TABLE %s.ice",
        "DROP TABLE IF EXISTS %s.plain", "CREATE TABLE %s.plain (x INT) USING parquet", "DESCRIBE %s.plain",
        "ALTER TABLE %s.plain ADD COLUMN y INT", "DESCRIBE %s.plain", "ALTER TABLE %s.plain RENAME TO moved",
        "DESCRIBE %s.moved", "DROP TABLE IF EXISTS %s.plain")) {
      spark.sql(statement.formatted("spark_catalog.default"));
    }
  }
}
