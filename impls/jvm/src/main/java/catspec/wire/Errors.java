package catspec.wire;

import catspec.reproduce.quoted.Causes;
import catspec.reproduce.quoted.ErrorNames;
import catspec.reproduce.quoted.Since40;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;

/** Turns exceptions into the protocol's errors. Each reply gets `error`, `message` and, if known, `attribution`. */
public final class Errors {
  public static final String NOT_SENT = "not-sent";
  public static final String SET_UP = "set-up";
  public static final String TRANSIENT = "transient";

  private static final String UNKNOWN = "Unknown";
  private static final String OTHER = "Other";
  private static final String REFUSAL = "refusal";
  private static final int LONGEST_BEFORE_CAUSE = 100;
  private static final Pattern START = Pattern.compile("^\\S+: (\\[[\\w.]+] )?");
  /** For the simple name of an exception's class, or for Spark's name for the error. */
  private static final Pattern NAME_TAKEN_OR_MISSING =
      Pattern.compile("AlreadyExist|NoSuchTable|CannotReplaceMissing|TABLE_ALREADY_EXISTS|CANNOT_REPLACE_MISSING");

  /** What a kind of cause makes of a failure. */
  private record Meaning(String pattern, String error, String attribution) {}

  /** The first that fits counts, so that a call which may have had an effect is never said to have had none. */
  private static final List<Meaning> MEANINGS = List.of(
      new Meaning(Causes.SET_UP, UNKNOWN, SET_UP),
      new Meaning(Causes.TRANSIENT, UNKNOWN, TRANSIENT),
      new Meaning(Causes.IN_DOUBT, UNKNOWN, null),
      new Meaning(Causes.DENIED, "Unsupported", "denied"),
      new Meaning(Causes.CONFLICT, OTHER, REFUSAL));

  private Errors() {}

  /** For an exception that the catalog threw. */
  public static ObjectNode put(ObjectNode reply, Throwable failure) {
    return byCause(reply, failure, MEANINGS.stream())
        .orElseGet(() -> put(reply, ErrorNames.errorName(failure), null, describe(failure)));
  }

  /** For an exception in decoding a call and making it, which may be the bridge's or the catalog's. */
  public static ObjectNode putForRequest(ObjectNode reply, Throwable failure) {
    if (failure instanceof SetUpFailure) {
      return byCause(reply, failure, inDoubt()).orElseGet(() -> putSetUp(reply, failure));
    }
    if (failure instanceof UnusedDefault) {
      return put(reply, "Unsupported", NOT_SENT, failure.getMessage());
    }
    if (Origin.isUnderStagedCommit(failure) && isAboutTheName(failure)) {
      return put(reply, OTHER, REFUSAL, describe(failure));
    }
    boolean decoding = Origin.isUnderCodec(failure);
    if (!decoding && !Origin.isBridge(failure) || failure instanceof UnsupportedOperationException) {
      return put(reply, failure);
    }
    if (failure instanceof IllegalArgumentException || decoding && failure instanceof SparkThrowable) {
      return put(reply, "IllegalArgument", NOT_SENT, describe(failure));
    }
    return ErrorNames.errorName(failure).equals(OTHER)
        ? byCause(reply, failure, inDoubt()).orElseGet(() -> putSetUp(reply, failure))
        : put(reply, failure);
  }

  /** For an exception in reading a result. The call has succeeded, so a write is never said to be refused. */
  public static ObjectNode putForResult(ObjectNode reply, Throwable failure, boolean writes) {
    return byCause(reply, failure, writes ? inDoubt() : MEANINGS.stream()).orElseGet(() ->
        Origin.isBridge(failure) ? putSetUp(reply, failure)
            : put(reply, writes ? UNKNOWN : OTHER, null, describeInResult(failure)));
  }

  /** Says that it was not the call itself that threw. The class and Spark's name for the error still come first. */
  private static String describeInResult(Throwable failure) {
    return Origin.methodCalled(failure).map(method -> START.matcher(describe(failure)).replaceFirst(start ->
        Matcher.quoteReplacement(start.group() + "(from " + method + "() of what the call returned) ")))
        .orElseGet(() -> describe(failure));
  }

  /**
   * The exception's class and message, and those of its root cause and its first cause. Messages are cut short when
   * they are shown, so a long one goes after the root cause and leaves only Spark's name for the error in its place.
   */
  public static String describe(Throwable failure) {
    List<Throwable> chain = Causes.causes(failure);
    String whole = text(failure);
    if (chain.size() == 1) {
      return whole;
    }
    String causes = "; caused by " + text(root(failure));
    String between = chain.size() > 2 ? "; by way of " + text(chain.get(1)) : "";
    if (whole.length() <= LONGEST_BEFORE_CAUSE) {
      return whole + causes + between;
    }
    String condition = Since40.conditionOf(failure).isEmpty() ? "" : "[" + Since40.conditionOf(failure) + "] ";
    return failure.getClass().getName() + ": " + condition + "..." + causes + "; thrown as " + whole + between;
  }

  /** Spark's own exceptions for a taken or missing name are checked, so a staged commit must use its library's. */
  private static boolean isAboutTheName(Throwable failure) {
    String kind = failure.getClass().getSimpleName() + " " + Since40.conditionOf(failure);
    return ErrorNames.errorName(failure).equals(OTHER) && NAME_TAKEN_OR_MISSING.matcher(kind).find();
  }

  private static Stream<Meaning> inDoubt() {
    return MEANINGS.stream().filter(meaning -> meaning.error().equals(UNKNOWN));
  }

  private static Optional<ObjectNode> byCause(ObjectNode reply, Throwable failure, Stream<Meaning> meanings) {
    // A catalog that has put a conflict in Spark's terms is judged by those.
    boolean translated = !List.of(OTHER, "Unsupported").contains(ErrorNames.errorName(failure));
    return meanings.filter(meaning -> !translated || !meaning.error().equals(OTHER))
        .flatMap(meaning -> Causes.causeLike(meaning.pattern(), failure).stream().map(cause ->
            put(reply, meaning.error(), meaning.attribution(), causeFirst(meaning.pattern(), cause, failure))))
        .findFirst();
  }

  /** Messages are cut short when they are shown, so the line that decided comes first, and then the root cause. */
  private static String causeFirst(String pattern, Throwable cause, Throwable failure) {
    String whole = text(cause);
    String line = whole.lines().filter(Pattern.compile(pattern).asPredicate()).findFirst().orElse(whole).strip();
    Throwable root = root(failure);
    return line + (root == cause ? "" : "; caused by " + text(root))
        + (failure == cause && line.equals(whole) ? "" : "; thrown as " + text(failure));
  }

  private static ObjectNode putSetUp(ObjectNode reply, Throwable failure) {
    Throwable root = root(failure);
    String where = root != failure ? "; thrown as " + text(failure)
        : Stream.of(failure.getStackTrace()).filter(frame -> frame.getClassName().startsWith("catspec.")).limit(1)
            .map(frame -> "; in the bridge, at " + frame).collect(Collectors.joining());
    return put(reply, UNKNOWN, SET_UP, text(root) + where);
  }

  private static ObjectNode put(ObjectNode reply, String error, String attribution, String message) {
    Json.putIfSet(reply.put("error", error), "attribution", attribution);
    return reply.put("message", message);
  }

  private static Throwable root(Throwable failure) {
    List<Throwable> chain = Causes.causes(failure);
    return chain.get(chain.size() - 1);
  }

  private static String text(Throwable failure) {
    return failure.getClass().getName() + ": " + failure.getMessage();
  }
}
