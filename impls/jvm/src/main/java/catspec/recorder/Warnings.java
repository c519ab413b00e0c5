package catspec.recorder;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The recorder's part of the driver's log. */
public final class Warnings {
  private static final Logger LOG = LoggerFactory.getLogger("catspec.recorder");
  private static final Set<String> GIVEN = ConcurrentHashMap.newKeySet();

  private Warnings() {}

  public static void once(String message) {
    if (GIVEN.add(message)) {
      LOG.warn(message);
    }
  }

  /** Says that a call could not be followed. The exception's message is left out, since it may have a secret. */
  public static void missed(String method, Throwable problem) {
    StackTraceElement[] stack = problem.getStackTrace();
    once("A call of " + method + " is not recorded in full: " + problem.getClass().getName()
        + (stack.length == 0 ? "" : " at " + stack[0]));
  }
}
