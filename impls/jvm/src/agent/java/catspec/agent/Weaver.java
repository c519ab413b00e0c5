package catspec.agent;

import catspec.agent.entry.Hook;
import catspec.agent.entry.Premain;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.matcher.ElementMatchers;
import net.bytebuddy.pool.TypePool;

/**
 * Makes methods call the {@link Hook} as they begin and end. Only their bodies change: no class, member or stack frame
 * is added. It must not use Spark's classes, since it runs while they are loaded.
 */
final class Weaver implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Map<String, String> wovenAtLoad;
  private final Map<Class<?>, Set<String>> woven = Collections.synchronizedMap(new WeakHashMap<>());
  /** The JVM ignores what a transformer throws. */
  private final ThreadLocal<Throwable> failure = new ThreadLocal<>();

  /** The map has a pattern of method names for each class that is woven as it loads. */
  Weaver(Instrumentation instrumentation, Map<String, String> wovenAtLoad) {
    this.instrumentation = instrumentation;
    this.wovenAtLoad = wovenAtLoad;
  }

  /** Weaves the public methods whose names match, in a loaded class and in all that it inherits them from. */
  synchronized void weave(Class<?> type, String methods) {
    if (type == null || type.getClassLoader() == null || woven.getOrDefault(type, Set.of()).contains(methods)) {
      return;
    }
    weave(type.getSuperclass(), methods);
    for (Class<?> inherited : type.getInterfaces()) {
      weave(inherited, methods);
    }
    Set<String> before = woven.getOrDefault(type, Set.of());
    Set<String> after = new HashSet<>(before);
    after.add(methods);
    woven.put(type, after);
    try {
      if (mayDeclare(type, methods)) {
        retransform(type);
      }
    } catch (Throwable problem) {
      woven.put(type, before);
      throw new IllegalStateException("cannot record inside " + type.getName() + ": " + problem);
    }
  }

  private static boolean mayDeclare(Class<?> type, String methods) {
    try {
      return Stream.of(type.getDeclaredMethods()).anyMatch(method ->
          !Modifier.isAbstract(method.getModifiers()) && method.getName().matches(methods));
    } catch (LinkageError optionalDependencyIsMissing) {
      return true;
    }
  }

  private void retransform(Class<?> type) throws ClassNotFoundException, UnmodifiableClassException {
    if (Class.forName(Hook.class.getName(), false, type.getClassLoader()) != Hook.class) {
      throw new IllegalStateException("its class loader has a copy of the agent");
    }
    failure.remove();
    instrumentation.retransformClasses(type);
    if (failure.get() != null) {
      throw new IllegalStateException(failure.get());
    }
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
    boolean atLoad = name != null && wovenAtLoad.containsKey(name);
    Set<String> methods = atLoad ? Set.of(wovenAtLoad.get(name)) : loaded == null ? null : woven.get(loaded);
    if (methods == null || methods.isEmpty()) {
      return null;
    }
    try {
      return Rewriter.rewrite(loader, name.replace('/', '.'), bytes, String.join("|", methods));
    } catch (Throwable problem) {
      failure.set(problem);
      if (atLoad) {
        Premain.giveUp(problem);
      }
      return null;
    }
  }

  /** Apart from the weaver, so that a JVM without catalogs never loads Byte Buddy. */
  private static final class Rewriter {
    private static final Advice ADVICE = Advice.to(CallsTheHook.class);
    private static final ByteBuddy BYTE_BUDDY = new ByteBuddy().with(TypeValidation.DISABLED)
        .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE).with(Implementation.Context.Disabled.Factory.INSTANCE);

    static byte[] rewrite(ClassLoader loader, String name, byte[] bytes, String methods) {
      ClassFileLocator files = new ClassFileLocator.Compound(
          ClassFileLocator.Simple.of(name, bytes), ClassFileLocator.ForClassLoader.of(loader));
      TypePool types = TypePool.Default.WithLazyResolution.of(files);
      return BYTE_BUDDY.decorate(types.describe(name).resolve(), files)
          .visit(ADVICE.on(ElementMatchers.isVirtual().and(ElementMatchers.isPublic())
              .and(ElementMatchers.nameMatches(methods))))
          .make(types).getBytes();
    }
  }

  /** Copied into each woven method. Nothing that it throws reaches the caller. */
  private static final class CallsTheHook {
    @Advice.OnMethodEnter(suppress = Throwable.class)
    static BiConsumer<Object, Throwable> enter(@Advice.This Object target, @Advice.Origin("#m") String method,
        @Advice.Origin("#d") String descriptor, @Advice.AllArguments Object[] arguments) {
      return Hook.observer().enter(target, method, descriptor, arguments);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter BiConsumer<Object, Throwable> ending,
        @Advice.Return(typing = Assigner.Typing.DYNAMIC) Object result, @Advice.Thrown Throwable failure) {
      if (ending != null) {
        ending.accept(result, failure);
      }
    }
  }
}
