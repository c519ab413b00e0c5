package catspec.agent;

import catspec.agent.entry.Hook;
import catspec.recorder.Calls;
import catspec.recorder.Interfaces;
import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Staging;
import catspec.recorder.Tape;
import catspec.recorder.ViewWrites;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;

/** Records the calls on one instance of a catalog plugin. */
final class CatalogObserver implements Hook.Observer {
  private static final String METHODS =
      Calls.WRITES + "|(load|list|invalidate)\\w+|\\w+Exists|capabilities|useNullableQuerySchema|beginTransaction";

  private final Watches watches;
  private final Supplier<Tape> opener;
  private final Bypasses bypasses;
  /** The methods of Spark's interfaces. A connector may have others of the same names. */
  private Set<String> sparks;
  private Tape opened;

  /** The tape is asked for at the first call that is recorded. */
  CatalogObserver(Watches watches, Supplier<Tape> opener, Bypasses bypasses) {
    this.watches = watches;
    this.opener = opener;
    this.bypasses = bypasses;
  }

  void watch(Object catalog) {
    sparks = Interfaces.of(catalog.getClass())
        .filter(type -> type.getPackageName().equals(CatalogPlugin.class.getPackageName()))
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .map(method -> signature(method.getName(),
            MethodType.methodType(void.class, method.getParameterTypes()).toMethodDescriptorString()))
        .collect(Collectors.toSet());
    watches.watch(catalog, METHODS, this);
  }

  /** Without the result's type, which an override may narrow. */
  private static String signature(String method, String descriptor) {
    return method + descriptor.substring(0, descriptor.indexOf(')'));
  }

  private synchronized Tape tape() {
    if (opened == null) {
      opened = opener.get();
    }
    return opened;
  }

  @Override
  public BiConsumer<Object, Throwable> enter(Object catalog, String method, String descriptor, Object[] arguments) {
    if (method.matches(".*[fF]unction.*") || Calls.isAboutPath(arguments)) {
      return null;
    }
    Tape tape = tape();
    if (tape.noteIfInside(method)) {
      return null;
    }
    List<Name> names = Name.among(arguments);
    boolean known = sparks.contains(signature(method, descriptor)) || ViewWrites.isIcebergsReplace(method, arguments);
    if (known && method.equals("loadProcedure")) {
      return Watches.onResult(procedure -> bypasses.loadedProcedure(tape, names.get(0), procedure));
    }
    if (known && method.equals("beginTransaction")) {
      return Watches.onResult(transaction -> bypasses.beganTransaction(tape, transaction));
    }
    if (known && Staging.stages(method)) {
      return stage(new Staging(tape, method, arguments), names.get(0));
    }
    BiConsumer<Object, Throwable> ending = known ? tape.begin(method, arguments) : null;
    if (ending != null) {
      return ending.andThen((result, failure) -> follow(method, names, result, failure));
    }
    return method.matches(Calls.WRITES) ? bypasses.beginOwnWrite(tape, method, names) : null;
  }

  private void follow(String method, List<Name> names, Object result, Throwable failure) {
    if (names.isEmpty()) {
      return;
    }
    if (failure == null && method.matches("(drop|purge|rename)\\w+") && !Boolean.FALSE.equals(result)) {
      bypasses.moved(tape(), names.get(0), names.size() > 1 ? names.get(1) : null);
    } else if (!names.get(0).isNamespace()) {
      bypasses.named(tape(), names.get(0), result);
    }
  }

  private BiConsumer<Object, Throwable> stage(Staging staging, Name name) {
    return staging.begin().andThen(Watches.onResult(staged -> {
      if (staging.isWrittenAlready()) {
        bypasses.named(tape(), name, staged);
      }
      try {
        watches.watch(staged, "commitStagedChanges|abortStagedChanges", (table, method, descriptor, arguments) ->
            method.startsWith("abort") ? staging.beginAbort() : staging.beginCommit().andThen((nothing, failure) ->
                bypasses.named(tape(), name, failure == null ? table : null)));
      } catch (RuntimeException cannotWeave) {
        tape().beginMark(new Mark(name, Mark.Changed.ANYTHING, "a staged table whose commit cannot be seen"));
      }
    }));
  }
}
