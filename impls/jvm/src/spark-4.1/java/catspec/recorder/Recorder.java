package catspec.recorder;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A catalog plugin that wraps another and writes its calls to a trace. Spark is given a subclass with the same
 * interfaces as the wrapped catalog; this class has none, and serves to learn that subclass's name.
 */
public class Recorder implements Recording {
  /** The option that names the class to wrap. */
  public static final String DELEGATE = "catspec.delegate";
  /** The option that names the trace file. */
  public static final String TRACE = "catspec.trace";

  private static final String USE_THE_AGENT = "; the agent of catspec-jvm --agent-jar changes nothing";

  private CatalogPlugin delegate;
  private Tape tape;
  private ReplacedViews replacedViews;

  public Recorder() {}

  @Override
  public final void initialize(String name, CaseInsensitiveStringMap options) {
    delegate = construct(name, options.get(DELEGATE));
    String fitting = RecorderNames.forCatalog(delegate.getClass());
    if (!fitting.equals(getClass().getName())) {
      throw new IllegalArgumentException(getClass().getName() + " does not have the interfaces of "
          + delegate.getClass().getName() + "; set spark.sql.catalog." + name + "=" + fitting);
    }
    Map<String, String> forwarded = new HashMap<>(options.asCaseSensitiveMap());
    forwarded.keySet().removeIf(key -> key.toLowerCase(Locale.ROOT).startsWith("catspec."));
    delegate.initialize(name, new CaseInsensitiveStringMap(forwarded));
    tape = Tape.open(options.getOrDefault(TRACE, ""), name, delegate.getClass(), forwarded);
    replacedViews = new ReplacedViews(delegate);
    warnOfLostInterfaces(delegate, this);
    if (!SQLConf.get().getConfString("spark.sql.extensions", "").isBlank()) {
      Warnings.once("Spark's extensions see a wrapper in place of " + delegate.getClass().getName()
          + ", so their commands and procedures may fail or act otherwise" + USE_THE_AGENT);
    }
  }

  private static CatalogPlugin construct(String name, String className) {
    String key = "spark.sql.catalog." + name + "." + DELEGATE;
    if (className == null) {
      throw new IllegalArgumentException("set " + key + " to the class of the catalog to record");
    }
    ClassLoader loader =
        Objects.requireNonNullElse(Thread.currentThread().getContextClassLoader(), Recorder.class.getClassLoader());
    try {
      return loader.loadClass(className).asSubclass(CatalogPlugin.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new IllegalArgumentException(key + " names " + className + ", which does not load as a catalog: " + e, e);
    }
  }

  @Override
  public final String name() {
    return delegate.name();
  }

  @Override
  public final String[] defaultNamespace() {
    return delegate.defaultNamespace();
  }

  @Override
  public final <T> T delegate(Class<T> type) {
    return type.cast(delegate);
  }

  @Override
  @SuppressWarnings("unchecked")
  public final <T> T forward(String method, Object[] arguments, Callable<T> call) {
    if (replacedViews.begins(method, arguments)) {
      return (T) Boolean.FALSE;
    }
    Object[] replacement = replacedViews.replacement(method, arguments);
    if (replacement != null) {
      return (T) run(tape.begin("replaceView", replacement), () -> replacedViews.replace(replacement));
    }
    if (Calls.isAboutPath(arguments)) {
      return run(Tape.IGNORED, call);
    }
    if (!Staging.stages(method)) {
      return run(Objects.requireNonNullElse(tape.begin(method, arguments), Tape.IGNORED), call);
    }
    Staging staging = new Staging(tape, method, arguments);
    StagedTable staged = (StagedTable) run(staging.begin(), call);
    return staged == null ? null : (T) RecordedStagedTable.of(staged, staging);
  }

  /** Iceberg's and Paimon's procedures ask whether the catalog in a table's name is their own. */
  @Override
  public final boolean equals(Object other) {
    return other == this || other != null && other == delegate;
  }

  @Override
  public final int hashCode() {
    return System.identityHashCode(delegate);
  }

  /** Makes a call, and tells its ending how it went. */
  static <T> T run(BiConsumer<Object, Throwable> ending, Callable<T> call) {
    T result;
    try {
      result = call.call();
    } catch (Throwable failure) {
      ending.accept(null, failure);
      throw Recorder.<RuntimeException>unchanged(failure);
    }
    ending.accept(result, null);
    return result;
  }

  /** Scala throws checked exceptions that no signature declares, and Spark catches them by class. */
  @SuppressWarnings("unchecked")
  static <E extends Throwable> E unchanged(Throwable failure) throws E {
    throw (E) failure;
  }

  /** Names the interfaces that code could look for in the wrapped object, and will not find in the wrapper. */
  static void warnOfLostInterfaces(Object wrapped, Object wrapper) {
    List<String> lost = Interfaces.of(wrapped.getClass()).filter(type -> !type.isInstance(wrapper))
        .map(Class::getName).filter(name -> !name.matches("(java|scala)\\..*|.*(Logging|Helper)")).toList();
    if (!lost.isEmpty()) {
      Warnings.once("The wrapper of " + wrapped.getClass().getName() + " lacks " + String.join(", ", lost)
          + ", so what needs those may fail or act otherwise" + USE_THE_AGENT);
    }
  }
}
