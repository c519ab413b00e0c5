package catspec.agent;

import catspec.agent.entry.Hook;
import catspec.recorder.Tape;
import catspec.recorder.Warnings;
import catspec.reproduce.quoted.Reflective;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.execution.datasources.v2.V2SessionCatalog;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Takes every woven call, and starts to record each catalog that Spark loads. */
public final class Catalogs implements Hook.Observer {
  private static final String SESSION_CATALOG = "spark_catalog";
  /** Iceberg's procedures pass tables to Spark through these, which keep nothing. */
  private static final String INTERNAL = "org\\.apache\\.iceberg\\.spark\\.Spark(Cached|Rewrite)TableCatalog";

  private final Options options;
  private final Watches watches;
  private final List<Library> libraries;
  private final SessionCatalogWrites sessionWrites;
  private final ForeignCode foreignCode;

  public Catalogs(String options, BiConsumer<Class<?>, String> weave) {
    this.options = Options.parse(options);
    watches = new Watches(weave);
    libraries = List.of(new IcebergLibrary(watches), new PaimonLibrary(watches));
    sessionWrites = new SessionCatalogWrites(watches);
    foreignCode = new ForeignCode(watches);
  }

  @Override
  public BiConsumer<Object, Throwable> enter(Object target, String method, String descriptor, Object[] arguments) {
    try {
      BiConsumer<Object, Throwable> ending = dispatch(target, method, descriptor, arguments);
      return ending == null ? null : (result, failure) -> {
        try {
          ending.accept(result, failure);
        } catch (Throwable problem) {
          Warnings.missed(method, problem);
        }
      };
    } catch (Throwable problem) {
      Warnings.missed(method, problem);
      return null;
    }
  }

  private BiConsumer<Object, Throwable> dispatch(Object target, String method, String descriptor, Object[] arguments) {
    if (target == org.apache.spark.sql.connector.catalog.Catalogs$.MODULE$) {
      return Watches.onResult(catalog -> start((String) arguments[0], catalog,
          ((CaseInsensitiveStringMap) Reflective.invoke(target, "catalogOptions", arguments)).asCaseSensitiveMap()));
    }
    if (target instanceof CatalogManager) {
      return Watches.onResult(catalog -> {
        if (catalog instanceof V2SessionCatalog && !watches.isWatched(catalog)) {
          start(SESSION_CATALOG, catalog, Map.of());
        }
      });
    }
    return watches.enter(target, method, descriptor, arguments);
  }

  private synchronized void start(String name, Object catalog, Map<String, String> given) {
    Class<?> type = catalog.getClass();
    if (!options.records(name) || watches.isWatched(catalog) || type.getName().matches(INTERNAL)) {
      return;
    }
    if (type.getName().startsWith("catspec.recorder.")) {
      Warnings.once("The agent leaves the catalog " + name + " to its wrapper; register the catalog's own class");
      return;
    }
    Supplier<Tape> open = () -> Tape.open(options.trace(), name, type, given);
    try {
      if (catalog instanceof V2SessionCatalog && options.catalogs().isEmpty()) {
        // Every job has this one, so unless it is named it gets a trace only if it is used.
        new CatalogObserver(watches, () -> sessionWrites.markOn(open.get()), Bypasses.NONE).watch(catalog);
        return;
      }
      Tape tape = open.get();
      if (name.equals(SESSION_CATALOG)) {
        sessionWrites.markOn(tape);
      }
      Bypasses bypasses = libraries.stream().filter(library -> library.attach(catalog, tape))
          .map(Bypasses.class::cast).findFirst().orElseGet(() -> foreignCode.attach(catalog, tape));
      new CatalogObserver(watches, () -> tape, bypasses).watch(catalog);
    } catch (RuntimeException problem) {
      Warnings.once("Not recording the catalog " + name + ": " + problem.getMessage());
    }
  }
}
