package catspec.bridge;

/** Tells a catalog's own methods from the defaults of Spark's interfaces. */
public final class Overrides {
  private Overrides() {}

  /** Whether the class has a body of its own for that public method of the interface. */
  public static boolean has(Class<?> catalog, Class<?> owner, String name, Class<?>... parameters) {
    try {
      return catalog.getMethod(name, parameters).getDeclaringClass() != owner;
    } catch (NoSuchMethodException e) {
      return false;
    }
  }
}
