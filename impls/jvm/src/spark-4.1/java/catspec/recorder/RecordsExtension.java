package catspec.recorder;

import org.apache.spark.sql.connector.catalog.CatalogExtension;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;

/** Records a CatalogExtension, which stands in front of Spark's session catalog. */
public interface RecordsExtension extends CatalogExtension, RecordsTables, RecordsNamespaces, RecordsFunctions {
  @Override
  default void setDelegateCatalog(CatalogPlugin sessionCatalog) {
    delegate(CatalogExtension.class).setDelegateCatalog(sessionCatalog);
  }
}
