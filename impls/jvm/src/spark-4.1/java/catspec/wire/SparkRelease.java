package catspec.wire;

import java.util.List;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.types.StructType;

/** What sets Spark 4.1 apart. Each supported release has its own class of this name. */
public final class SparkRelease {
  public static final String CONTRACT = "4.1";
  public static final List<Class<?>> INTERFACES =
      List.of(SupportsNamespaces.class, TableCatalog.class, ViewCatalog.class);
  static final List<String> FEATURES = List.of();

  private SparkRelease() {}

  /** Whether Spark refuses to load a class because of its interfaces. */
  public static boolean refusesToLoad(Class<?> catalog) {
    return false;
  }

  /** Whether Spark has a path to listTableSummaries on that class. */
  public static boolean asksForTableSummaries(Class<?> catalog) {
    return false;
  }

  public static boolean hasTransactions(Class<?> catalog) {
    return false;
  }

  public static Column[] columns(StructType schema) {
    return CatalogV2Util.structTypeToV2Columns(schema);
  }

  static String columnId(Column column) {
    return null;
  }
}
