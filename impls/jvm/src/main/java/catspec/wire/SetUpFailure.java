package catspec.wire;

/** What a call needs could not be set up, so the catalog is not asked. */
public final class SetUpFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SetUpFailure(String what, Throwable cause) {
    super(what, cause);
  }
}
