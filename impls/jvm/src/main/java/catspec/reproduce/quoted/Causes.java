package catspec.reproduce.quoted;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The causes of a failure that decide whose doing it is. Each pattern is for the names of a cause's class and
 * superclasses, and for its message: Hive and others keep a cause only as text.
 */
public final class Causes {
  // quote SET_UP
  public static final String SET_UP = "java\\.lang\\.(Linkage|NoClassDefFound|NoSuch(Method|Field)|AbstractMethod"
      + "|ExceptionInInitializer|IncompatibleClassChange|IllegalAccess|Instantiation|UnsatisfiedLink|BootstrapMethod"
      + "|UnsupportedClassVersion|ClassFormat|ClassCircularity|Verify)Error"
      + "|\\.(ClassNotFound|InaccessibleObject)Exception|\\.ServiceConfigurationError";

  // quote TRANSIENT
  public static final String TRANSIENT = "\\.OutOfMemoryError|No space left on device|Disk quota exceeded"
      + "|\\[SQLITE_(FULL|NOMEM|BUSY)|\\.(\\w*Timeout|Socket|Connect|NoRouteToHost|UnknownHost|NoHttpResponse"
      + "|ConnectionClosed|TTransport|SQL(Non)?TransientConnection|SQLRecoverable)Exception";

  // quote IN_DOUBT
  public static final String IN_DOUBT = "[.$](CommitStateUnknown|ServiceFailure|ServiceUnavailable)Exception"
      + "|Unable to process \\(code: (5\\d\\d|408),";

  // quote DENIED
  public static final String DENIED =
      "[.$]\\w*(Forbidden|NotAuthorized|AccessControl|AccessDenied|NoPermission)Exception";

  // end of quotes
  /** A write that lost to another, or found the folder that another's unfinished creation has made. */
  public static final String CONFLICT =
      "[.$](CommitFailed|DeltaConcurrentModification|SQLTransactionRollback)Exception|\\[LOCATION_ALREADY_EXISTS]";

  private Causes() {}

  // quote causes
  /** The failure and its causes, outermost first. The limit is for a chain that leads back to itself. */
  public static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(50).distinct().toList();
  }

  // quote causeLike
  /** The innermost of them that the pattern fits. */
  public static Optional<Throwable> causeLike(String pattern, Throwable failure) {
    Pattern wanted = Pattern.compile(pattern);
    return causes(failure).stream().filter(cause -> wanted.matcher(String.valueOf(cause.getMessage())).find()
        || Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass)
            .anyMatch(type -> wanted.matcher(type.getName()).find())).reduce((outer, inner) -> inner);
  }
}
