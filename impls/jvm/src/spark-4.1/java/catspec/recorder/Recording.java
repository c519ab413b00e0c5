package catspec.recorder;

import java.util.concurrent.Callable;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;

/** What the `Records…` interfaces need, which launcher/WriteRecorders.java writes. */
public interface Recording extends CatalogPlugin {
  /** The wrapped catalog as one of its interfaces. */
  <T> T delegate(Class<T> type);

  /** Makes a call on the wrapped catalog and records it. The caller gets the catalog's own result or exception. */
  <T> T forward(String method, Object[] arguments, Callable<T> call);
}
