package catspec.wire;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** The Spark that runs, and what its release has. */
public final class SparkRelease {
  public static final String VERSION = org.apache.spark.package$.MODULE$.SPARK_VERSION();
  /** The newest of the releases that catspec knows which is not later than this one. */
  public static final String CONTRACT =
      Stream.of("4.3", "4.2", "4.1", "4.0").filter(SparkRelease::isAtLeast).findFirst().orElse("3.5");
  public static final List<Class<?>> INTERFACES =
      Stream.of("SupportsNamespaces", "TableCatalog", "ViewCatalog", "RelationCatalog")
          .flatMap(name -> catalogInterface(name).stream()).toList();
  static final List<String> FEATURES = Stream.of(List.of("plugin", "columnDetails"), since("4.1", "constraints"),
      List.of("transforms"), since("4.2", "viewDetails", "changelogs")).flatMap(List::stream).toList();

  private SparkRelease() {}

  /** Whether this Spark is of that release, such as `4.1` or `3.5.3`, or of a later one. */
  public static boolean isAtLeast(String release) {
    return Arrays.compare(numbers(VERSION), numbers(release)) >= 0;
  }

  /** Its version, the release that it is treated as if that is not its own, and the one that a jar is built for. */
  public static String title() {
    String builtFor = System.getProperty("catspec.builtFor", "");
    return "Spark " + VERSION + (VERSION.startsWith(CONTRACT + ".") ? "" : ", treated as " + CONTRACT)
        + (builtFor.isEmpty() ? "" : ", with a jar that is built for " + builtFor);
  }

  /** The refusal of a call that needs what this release does not have. */
  public static Untranslatable lacks(String what) {
    return new Untranslatable("Spark " + CONTRACT + " has no " + what);
  }

  /** Throws that refusal unless this Spark is of the release that brought it, or of a later one. */
  public static void require(String release, String what) {
    if (!isAtLeast(release)) {
      throw lacks(what);
    }
  }

  /** Whether Spark refuses to load a class because of its interfaces. */
  public static boolean refusesToLoad(Class<?> catalog) {
    return isAtLeast("4.2") && is(catalog, "TableCatalog") && is(catalog, "ViewCatalog")
        && !is(catalog, "RelationCatalog");
  }

  /** Whether Spark has a path to listTableSummaries on that class. */
  public static boolean asksForTableSummaries(Class<?> catalog) {
    return is(catalog, "RelationCatalog");
  }

  public static boolean hasTransactions(Class<?> catalog) {
    return is(catalog, "TransactionalCatalogPlugin");
  }

  private static boolean is(Class<?> catalog, String name) {
    return catalogInterface(name).filter(type -> type.isAssignableFrom(catalog)).isPresent();
  }

  private static Optional<Class<?>> catalogInterface(String name) {
    try {
      return Optional.of(Class.forName(TableCatalog.class.getPackageName() + "." + name));
    } catch (ClassNotFoundException notInThisRelease) {
      return Optional.empty();
    }
  }

  private static List<String> since(String release, String... features) {
    return isAtLeast(release) ? List.of(features) : List.of();
  }

  private static int[] numbers(String version) {
    return Stream.of(version.replaceFirst("\\.?[^0-9.].*", "").split("\\.")).mapToInt(Integer::parseInt).toArray();
  }
}
