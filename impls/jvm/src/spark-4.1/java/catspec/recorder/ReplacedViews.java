package catspec.recorder;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/**
 * Keeps Iceberg's CREATE OR REPLACE VIEW atomic behind a wrapper. On a catalog without Iceberg's SupportsReplaceView,
 * which a wrapper cannot have, that command calls viewExists, dropView and createView, so a failure loses the view. The
 * wrapper therefore tells it that there is no view, and turns the createView into Iceberg's replaceView.
 */
final class ReplacedViews {
  private static final String COMMAND = "org.apache.spark.sql.execution.datasources.v2.CreateV2ViewExec";

  private final Object catalog;
  /** Iceberg's method, or null if the catalog lacks it. */
  private final Method replaceView;
  /** The view that this thread is about to replace. */
  private final ThreadLocal<Object> announced = new ThreadLocal<>();

  ReplacedViews(Object catalog) {
    this.catalog = catalog;
    replaceView = Interfaces.of(catalog.getClass())
        .filter(type -> type.getName().equals("org.apache.iceberg.spark.SupportsReplaceView"))
        .flatMap(type -> Stream.of(type.getDeclaredMethods())).filter(method -> method.getName().equals("replaceView"))
        .findFirst().orElse(null);
  }

  /** Whether this is the command's viewExists. It asks only when it is to replace. */
  boolean begins(String method, Object[] arguments) {
    boolean begins = method.equals("viewExists") && replaceView != null
        && StackWalker.getInstance().walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
            .dropWhile(name -> name.startsWith("catspec.")).limit(1).anyMatch(COMMAND::equals));
    if (begins) {
      announced.set(arguments[0]);
    }
    return begins;
  }

  /** The arguments of replaceView, if this is the createView that follows; or else null. */
  Object[] replacement(String method, Object[] arguments) {
    if (announced.get() == null || !method.equals("createView")) {
      return null;
    }
    announced.remove();
    return ViewWrites.spread(arguments);
  }

  Object replace(Object[] arguments) throws ReflectiveOperationException {
    try {
      return replaceView.invoke(catalog, arguments);
    } catch (InvocationTargetException e) {
      throw Recorder.<RuntimeException>unchanged(e.getCause());
    }
  }
}
