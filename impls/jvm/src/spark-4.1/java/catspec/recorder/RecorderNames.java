package catspec.recorder;

import catspec.wire.SparkRelease;
import java.util.function.Predicate;
import org.apache.spark.sql.connector.catalog.CatalogExtension;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.ViewCatalog;

/** Names the recorder class for a catalog. The classes themselves come from launcher/WriteRecorders.java. */
public final class RecorderNames {
  private RecorderNames() {}

  public static String forCatalog(Class<?> catalog) {
    Predicate<Class<?>> is = type -> type.isAssignableFrom(catalog);
    if (!is.test(TableCatalog.class) && !is.test(ViewCatalog.class)) {
      throw new IllegalArgumentException(catalog.getName() + " has neither tables nor views to record");
    }
    if (SparkRelease.refusesToLoad(catalog)) {
      throw new IllegalArgumentException(
          catalog.getName() + " has tables and views and is no RelationCatalog, so Spark would not load it");
    }
    boolean extension = is.test(CatalogExtension.class);
    return RecorderNames.class.getPackageName() + "."
        + (is.test(StagingTableCatalog.class) ? "Staging" : "")
        + (is.test(TableCatalog.class) ? "Tables" : "")
        + (is.test(ViewCatalog.class) ? "Views" : "")
        + (extension ? "Extension" : "")
        + (!extension && is.test(SupportsNamespaces.class) ? "Namespaces" : "")
        + (!extension && is.test(FunctionCatalog.class) ? "Functions" : "")
        + (is.test(ProcedureCatalog.class) ? "Procedures" : "")
        + (SparkRelease.hasTransactions(catalog) ? "Transactions" : "")
        + "Recorder";
  }
}
