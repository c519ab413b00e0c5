package catspec.recorder;

import java.util.stream.Stream;

/** Finds the interfaces of a class. */
public final class Interfaces {
  private Interfaces() {}

  /** All that it has, however it comes by them. */
  public static Stream<Class<?>> of(Class<?> type) {
    Stream<Class<?>> above = Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type.getInterfaces()), above.flatMap(Interfaces::of)).distinct();
  }
}
