package catspec.agent.entry;

import java.lang.instrument.Instrumentation;

/**
 * Where the JVM starts the agent. This package is all that the agent adds to the job's class path, and it is compiled
 * for Java 8, since a JVM that cannot load its agent does not start.
 */
public final class Premain {
  private Premain() {}

  public static void premain(String options, Instrumentation instrumentation) {
    try {
      IsolatingLoader.below(Premain.class.getClassLoader()).loadClass("catspec.agent.Agent")
          .getMethod("start", String.class, Instrumentation.class).invoke(null, options, instrumentation);
    } catch (UnsupportedClassVersionError e) {
      giveUp("it needs Java 17 or later, and this is Java " + System.getProperty("java.version"));
    } catch (Throwable problem) {
      giveUp(problem);
    }
  }

  /** Says why nothing will be recorded. It is too early for Spark's log. */
  public static void giveUp(Throwable problem) {
    Throwable cause = problem.getCause() == null ? problem : problem.getCause();
    giveUp(cause instanceof IllegalArgumentException ? cause.getMessage() : cause.toString());
  }

  private static void giveUp(String why) {
    System.err.println("WARN catspec agent: Not recording: " + why);
  }
}
