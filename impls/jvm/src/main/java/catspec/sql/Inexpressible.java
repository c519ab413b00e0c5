package catspec.sql;

/** A call gets no statement. The message is a clause that says why. */
public final class Inexpressible extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean certain;

  private Inexpressible(String why, boolean certain) {
    super(why);
    this.certain = certain;
  }

  /** Spark's SQL has no way to say it. */
  static Inexpressible inSql(String what) {
    return new Inexpressible("SQL cannot say " + what, true);
  }

  /** Some statement may lead to it, and we write none. */
  static Inexpressible here(String what) {
    return new Inexpressible("catspec writes no statement for " + what, false);
  }

  /** Whether no statement at all makes the call. */
  public boolean isCertain() {
    return certain;
  }
}
