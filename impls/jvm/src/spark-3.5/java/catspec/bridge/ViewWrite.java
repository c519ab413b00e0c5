package catspec.bridge;

import catspec.wire.SparkRelease;
import catspec.wire.UnusedDefault;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.types.StructType;

/**
 * How a catalog's real callers write a view before Spark 4.2. Spark itself never calls such a ViewCatalog, so nobody
 * runs the default `replaceView`, which drops the view and creates it again. The methods are found by name, since
 * Spark 3.5, 4.0 and Iceberg each take the same parts of a view in another form.
 */
public enum ViewWrite {
  /** `createView`, with the parts or from Spark 4.0 on with a ViewInfo. */
  CREATE,
  /** The catalog's own `ViewCatalog.replaceView`. */
  REPLACE,
  /** As Iceberg's CREATE OR REPLACE VIEW does. That method also creates, so it is no plain replace. */
  ICEBERG;

  public static final String ICEBERG_INTERFACE = "org.apache.iceberg.spark.SupportsReplaceView";
  private static final Class<?>[] PARTS = {Identifier.class, String.class, String.class, String[].class,
      StructType.class, String[].class, String[].class, String[].class, Map.class};

  /** The way of that operation on that class. Throws Untranslatable if there is none. */
  public static ViewWrite of(Class<?> catalog, String op) {
    if (op.equals("createView")) {
      return CREATE;
    }
    SparkRelease.require("4.0", op);
    if (op.equals("createOrReplaceView") && icebergInterface(catalog).isPresent()) {
      return ICEBERG;
    }
    if (Overrides.has(catalog, ViewCatalog.class, "replaceView", viewInfo(), boolean.class)) {
      return REPLACE;
    }
    throw new UnusedDefault(
        "the catalog has only the default ViewCatalog.replaceView, which Spark never calls");
  }

  static View make(ViewCatalog catalog, String op, Object[] parts) throws Throwable {
    try {
      return (View) switch (of(catalog.getClass(), op)) {
        case CREATE -> SparkRelease.isAtLeast("4.0")
            ? ViewCatalog.class.getMethod(op, viewInfo()).invoke(catalog, asViewInfo(parts))
            : ViewCatalog.class.getMethod(op, PARTS).invoke(catalog, parts);
        case REPLACE -> ViewCatalog.class.getMethod("replaceView", viewInfo(), boolean.class)
            .invoke(catalog, asViewInfo(parts), op.equals("createOrReplaceView"));
        case ICEBERG -> replaceInIceberg(catalog, parts);
      };
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Object replaceInIceberg(ViewCatalog catalog, Object[] parts) throws ReflectiveOperationException {
    Method replace = icebergInterface(catalog.getClass()).orElseThrow().getMethod("replaceView", PARTS);
    try {
      return replace.invoke(catalog, parts);
    } catch (InvocationTargetException e) {
      if (!(e.getCause() instanceof NoSuchViewException)) {
        throw e;
      }
      // The view was dropped meanwhile. Iceberg's command also tries a second time.
      return replace.invoke(catalog, parts);
    }
  }

  private static Class<?> viewInfo() {
    return named(View.class.getName() + "Info").orElseThrow();
  }

  private static Object asViewInfo(Object[] parts) throws ReflectiveOperationException {
    return viewInfo().getConstructor(PARTS).newInstance(parts);
  }

  private static Optional<Class<?>> icebergInterface(Class<?> catalog) {
    return named(ICEBERG_INTERFACE).filter(type -> type.isAssignableFrom(catalog));
  }

  private static Optional<Class<?>> named(String name) {
    try {
      return Optional.of(Class.forName(name));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}
