package catspec.wire;

/** Only a default method would answer the call, and nothing calls it. That is no choice of the catalog's. */
public final class UnusedDefault extends Untranslatable {
  private static final long serialVersionUID = 1L;

  public UnusedDefault(String why) {
    super(why);
  }
}
