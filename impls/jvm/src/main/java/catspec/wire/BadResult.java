package catspec.wire;

/** The catalog's result is not one that its interface allows. The bridge notices that, and is not to blame for it. */
public final class BadResult extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public BadResult(String what, Throwable cause) {
    super(what, cause);
  }

  /** The value, which the catalog gave and which must not be null. */
  public static <T> T ifNull(T value, String what) {
    if (value == null) {
      throw new BadResult("the catalog gave null for " + what, null);
    }
    return value;
  }
}
