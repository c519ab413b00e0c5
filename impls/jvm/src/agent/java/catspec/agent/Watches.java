package catspec.agent;

import catspec.agent.entry.Hook;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.sparkproject.guava.collect.MapMaker;

/** Which objects and classes are watched, and by whom. Each method that adds a watch throws if it cannot weave. */
final class Watches {
  private record Watch(Pattern methods, Hook.Observer observer) {}

  private final BiConsumer<Class<?>, String> weave;
  /** By identity, and without keeping an object alive, so an observer must not hold its target. */
  private final Map<Object, Watch> objects = new MapMaker().weakKeys().makeMap();
  private final Map<Class<?>, Watch> classes = new ConcurrentHashMap<>();

  Watches(BiConsumer<Class<?>, String> weave) {
    this.weave = weave;
  }

  /** Watches the methods of one object whose names match the pattern. An object keeps its first observer. */
  void watch(Object target, String methods, Hook.Observer observer) {
    weave.accept(target.getClass(), methods);
    objects.putIfAbsent(target, new Watch(Pattern.compile(methods), observer));
  }

  /** The same for all objects of a class or its subclasses. */
  void watchAll(Class<?> type, String methods, Hook.Observer observer) {
    if (!classes.containsKey(type)) {
      weave.accept(type, methods);
      classes.put(type, new Watch(Pattern.compile(methods), observer));
    }
  }

  boolean isWatched(Object target) {
    return objects.containsKey(target);
  }

  /** Passes a call to its observer, if it has one. */
  BiConsumer<Object, Throwable> enter(Object target, String method, String descriptor, Object[] arguments) {
    Watch watch = objects.get(target);
    for (Class<?> type = target.getClass(); watch == null && type != null; type = type.getSuperclass()) {
      watch = classes.get(type);
    }
    return watch != null && watch.methods().matcher(method).matches()
        ? watch.observer().enter(target, method, descriptor, arguments) : null;
  }

  /** An ending that takes only a result other than null. */
  static BiConsumer<Object, Throwable> onResult(Consumer<Object> action) {
    return (result, failure) -> {
      if (result != null) {
        action.accept(result);
      }
    };
  }

  /** An ending that runs all of these, which must not throw. */
  static BiConsumer<Object, Throwable> all(List<? extends BiConsumer<Object, Throwable>> endings) {
    return (result, failure) -> endings.forEach(ending -> ending.accept(result, failure));
  }
}
