package catspec.wire;

/** A call has no faithful form on this Spark, so the catalog is not asked. */
public class Untranslatable extends UnsupportedOperationException {
  private static final long serialVersionUID = 1L;

  public Untranslatable(String why) {
    super(why);
  }

  /** The cause is kept, since it may show that the set-up or the machine is at fault. */
  public Untranslatable(String why, Throwable cause) {
    super(why, cause);
  }
}
