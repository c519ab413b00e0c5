package catspec.wire;

import java.util.List;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.RelationCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TransactionalCatalogPlugin;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.types.StructType;

/** What sets Spark 4.2 apart. Each supported release has its own class of this name. */
public final class SparkRelease {
  public static final String CONTRACT = "4.2";
  public static final List<Class<?>> INTERFACES =
      List.of(SupportsNamespaces.class, TableCatalog.class, ViewCatalog.class, RelationCatalog.class);
  static final List<String> FEATURES = List.of("viewDetails", "changelogs");

  private SparkRelease() {}

  /** Whether Spark refuses to load a class because of its interfaces. */
  public static boolean refusesToLoad(Class<?> catalog) {
    return TableCatalog.class.isAssignableFrom(catalog) && ViewCatalog.class.isAssignableFrom(catalog)
        && !RelationCatalog.class.isAssignableFrom(catalog);
  }

  /** Whether Spark has a path to listTableSummaries on that class. */
  public static boolean asksForTableSummaries(Class<?> catalog) {
    return RelationCatalog.class.isAssignableFrom(catalog);
  }

  public static boolean hasTransactions(Class<?> catalog) {
    return TransactionalCatalogPlugin.class.isAssignableFrom(catalog);
  }

  public static Column[] columns(StructType schema) {
    return CatalogV2Util.structTypeToV2Columns(schema, true);
  }

  static String columnId(Column column) {
    return column.id();
  }
}
