package catspec.agent;

import catspec.agent.entry.Hook;
import catspec.agent.entry.IsolatingLoader;
import catspec.agent.entry.Premain;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Waits until Spark first asks for a catalog. Only then is it known which class loader has Spark, so {@link Catalogs}
 * is loaded below that one, and takes over.
 */
public final class Agent implements Hook.Observer {
  private static final String PACKAGE = "org/apache/spark/sql/connector/catalog/";
  /** The methods that give Spark its catalogs. CatalogManager is an interface from Spark 4.2 on. */
  private static final Map<String, String> SOURCES = Map.of(PACKAGE + "Catalogs$", "load",
      PACKAGE + "CatalogManager", "v2SessionCatalog", PACKAGE + "DefaultCatalogManager", "v2SessionCatalog");

  private final String options;
  private final Weaver weaver;

  private Agent(String options, Weaver weaver) {
    this.options = options;
    this.weaver = weaver;
  }

  public static void start(String options, Instrumentation instrumentation) {
    Options.parse(options);
    if (Hook.observer().getClass().getName().equals(Agent.class.getName())) {
      System.err.println("WARN catspec agent: It is given twice, and only the first one counts");
      return;
    }
    Weaver weaver = new Weaver(instrumentation, SOURCES);
    Hook.install(new Agent(options, weaver));
    instrumentation.addTransformer(weaver, true);
  }

  @Override
  public BiConsumer<Object, Throwable> enter(Object target, String method, String descriptor, Object[] arguments) {
    synchronized (this) {
      if (Hook.observer() == this) {
        Hook.install(successor(target.getClass().getClassLoader()));
      }
    }
    return Hook.observer().enter(target, method, descriptor, arguments);
  }

  private Hook.Observer successor(ClassLoader spark) {
    try {
      requireRelease(spark);
      BiConsumer<Class<?>, String> weave = weaver::weave;
      return (Hook.Observer) IsolatingLoader.below(spark).loadClass("catspec.agent.Catalogs")
          .getConstructor(String.class, BiConsumer.class).newInstance(options, weave);
    } catch (Throwable problem) {
      Premain.giveUp(problem);
      return (target, method, descriptor, arguments) -> null;
    }
  }

  private static void requireRelease(ClassLoader spark) throws IOException, ReflectiveOperationException {
    String running = "Spark " + minorVersion(spark, "org.apache.spark.package", "SPARK_VERSION")
        + " with Scala " + minorVersion(spark, "scala.util.Properties", "versionNumberString");
    try (InputStream file = Agent.class.getResourceAsStream("built-for")) {
      String built = new String(file.readAllBytes(), StandardCharsets.UTF_8).strip();
      if (!built.equals(running)) {
        throw new IllegalArgumentException("the job runs on " + running + ", and this jar is for " + built
            + "; see catspec-jvm --agent-jar --spark-version");
      }
    }
  }

  private static String minorVersion(ClassLoader loader, String type, String getter)
      throws ReflectiveOperationException {
    return loader.loadClass(type).getMethod(getter).invoke(null).toString().replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }
}
