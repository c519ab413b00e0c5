package catspec.reproduce.quoted;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reaches a format's classes by name, so nothing is compiled against them. What is missing is a LinkageError. */
public final class Reflective {
  private Reflective() {}

  // quote iceberg
  public static Class<?> iceberg(String name) {
    return (Class<?>) unwrapped(() -> Class.forName("org.apache.iceberg." + name));
  }

  // quote isA
  /** Whether the object is of that class, which need not be there. */
  public static boolean isA(Object object, String name) {
    return object != null && lineage(object.getClass()).anyMatch(type -> type.getName().equals(name));
  }

  // quote isIceberg
  public static boolean isIceberg(Object object, String name) {
    return isA(object, "org.apache.iceberg." + name);
  }

  // quote invoke
  /** Calls a method of an object, or a static method of a class. */
  public static Object invoke(Object target, String name, Object... arguments) {
    Class<?> owner = target instanceof Class<?> type ? type : target.getClass();
    Method method = Stream.concat(Stream.of(owner.getMethods()),
            lineage(owner).flatMap(type -> Stream.of(type.getDeclaredMethods())))
        .filter(one -> one.getName().equals(name) && accepts(one, arguments)).findFirst()
        .orElseThrow(() -> new NoSuchMethodError(owner.getName() + "." + name));
    method.setAccessible(true);
    return unwrapped(() -> method.invoke(target, arguments));
  }

  // quote construct
  static Object construct(Class<?> type, Object... arguments) {
    return unwrapped(() -> Stream.of(type.getConstructors()).filter(one -> accepts(one, arguments)).findFirst()
        .orElseThrow(() -> new NoSuchMethodError(type.getName() + ".<init>")).newInstance(arguments));
  }

  // quote fieldOf
  public static Object fieldOf(Object target, String name) {
    Field field = lineage(target.getClass()).flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(one -> one.getName().equals(name)).findFirst()
        .orElseThrow(() -> new NoSuchFieldError(target.getClass().getName() + "." + name));
    field.setAccessible(true);
    return unwrapped(() -> field.get(target));
  }

  // quote lineage
  static Stream<Class<?>> lineage(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass);
  }

  // quote accepts
  static boolean accepts(Executable code, Object[] arguments) {
    Class<?>[] types = code.getParameterTypes();
    return types.length == arguments.length && IntStream.range(0, types.length).allMatch(i -> arguments[i] == null
        || types[i].isInstance(arguments[i]) || types[i] == boolean.class && arguments[i] instanceof Boolean);
  }

  // quote unwrapped
  static Object unwrapped(Callable<Object> reflection) {
    try {
      return reflection.call();
    } catch (Exception e) {
      Throwable thrown = e instanceof InvocationTargetException ? e.getCause() : e;
      if (thrown instanceof Error error) {
        throw error;
      }
      throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
  }
}
