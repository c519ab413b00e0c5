package catspec.agent.entry;

import java.util.function.BiConsumer;

/** What the woven methods call. */
public final class Hook {
  /** Is told of calls as they begin. */
  public interface Observer {
    /**
     * Gives what is to be told of the call's result and exception, or null.
     *
     * @param descriptor the method's parameter and result types, as in a class file
     */
    BiConsumer<Object, Throwable> enter(Object target, String method, String descriptor, Object[] arguments);
  }

  private static volatile Observer observer = (target, method, descriptor, arguments) -> null;

  private Hook() {}

  public static Observer observer() {
    return observer;
  }

  public static void install(Observer next) {
    observer = next;
  }
}
