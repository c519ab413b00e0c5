package catspec.recorder;

/** There are no recorder classes for Spark 3.5 and 4.0. */
public final class RecorderNames {
  private RecorderNames() {}

  public static String forCatalog(Class<?> catalog) {
    throw new IllegalArgumentException("the classes that wrap a catalog need Spark 4.1 or later");
  }
}
