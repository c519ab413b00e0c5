package catspec.bridge;

import catspec.wire.UnusedDefault;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.connector.catalog.ViewInfo;
import org.apache.spark.sql.types.StructType;

/**
 * How a catalog's real callers replace a view. Spark 4.1 itself never calls a ViewCatalog, so nobody runs the default
 * `replaceView`, which drops the view and creates it again.
 */
public enum ViewReplacement {
  /** Through the catalog's own `ViewCatalog.replaceView`. */
  OWN,
  /** As Iceberg's CREATE OR REPLACE VIEW does. That method also creates, so it is no plain replace. */
  ICEBERG;

  public static final String ICEBERG_INTERFACE = "org.apache.iceberg.spark.SupportsReplaceView";

  /** The way for that class. Throws UnusedDefault if there is none. */
  public static ViewReplacement of(Class<?> catalog, boolean orCreate) {
    if (orCreate && icebergInterface(catalog).isPresent()) {
      return ICEBERG;
    }
    if (Overrides.has(catalog, ViewCatalog.class, "replaceView", ViewInfo.class, boolean.class)) {
      return OWN;
    }
    throw new UnusedDefault("the catalog has only the default ViewCatalog.replaceView, which Spark 4.1 never calls");
  }

  static View replace(ViewCatalog catalog, ViewInfo info, boolean orCreate) throws Throwable {
    if (of(catalog.getClass(), orCreate) == OWN) {
      return catalog.replaceView(info, orCreate);
    }
    try {
      return replaceInIceberg(catalog, info);
    } catch (NoSuchViewException droppedMeanwhile) {
      // Iceberg's command also tries a second time.
      return replaceInIceberg(catalog, info);
    }
  }

  private static View replaceInIceberg(ViewCatalog catalog, ViewInfo info) throws Throwable {
    Method replace = icebergInterface(catalog.getClass()).orElseThrow().getMethod("replaceView", Identifier.class,
        String.class, String.class, String[].class, StructType.class, String[].class, String[].class, String[].class,
        Map.class);
    try {
      return (View) replace.invoke(catalog, info.ident(), info.sql(), info.currentCatalog(), info.currentNamespace(),
          info.schema(), info.queryColumnNames(), info.columnAliases(), info.columnComments(), info.properties());
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Optional<Class<?>> icebergInterface(Class<?> catalog) {
    try {
      return Optional.<Class<?>>of(Class.forName(ICEBERG_INTERFACE, false, catalog.getClassLoader()))
          .filter(type -> type.isAssignableFrom(catalog));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}
