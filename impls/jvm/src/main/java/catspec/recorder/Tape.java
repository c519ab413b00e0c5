package catspec.recorder;

import catspec.wire.Json;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Writes down the calls on one instance of a catalog. Each `begin…` is called as a call begins, and gives its ending,
 * which the same thread must then tell of the result and the exception, one of them null. Only the outermost call of a
 * thread is the job's. Whatever goes wrong in the recording becomes a mark and a warning.
 */
public final class Tape {
  /** The ending of a call that is not written down. */
  public static final BiConsumer<Object, Throwable> IGNORED = (result, failure) -> {};

  /** What a call adds to the trace. */
  public interface Lines {
    List<ObjectNode> after(Object result, Throwable failure);
  }

  private final RecordedCatalog catalog;
  private final CachedReplies cache;
  private final ThreadLocal<Integer> client;

  private Tape(RecordedCatalog catalog) {
    this.catalog = catalog;
    cache = catalog.newCache();
    client = ThreadLocal.withInitial(catalog.file()::newClient);
  }

  /** For a new instance of the catalog with that name, class and options. `trace` is as for {@link TraceFile}. */
  public static Tape open(String trace, String name, Class<?> type, Map<String, String> options) {
    RecordedCatalog catalog = RecordedCatalog.of(trace, name, type, options);
    options.forEach(catalog.file().secrets()::mask);
    return new Tape(catalog);
  }

  /** The same object for all the tapes that write one trace. */
  public Object trace() {
    return catalog;
  }

  /** Whether this thread is inside a call already, of which the method then counts as a part. */
  public boolean noteIfInside(String method) {
    Set<String> inner = catalog.innerCalls().get();
    if (inner != null) {
      inner.add(method);
    }
    return inner != null;
  }

  /** Whether the call that is ending has called such a method. */
  boolean hasCalled(String methods) {
    return catalog.innerCalls().get().stream().anyMatch(method -> method.matches(methods));
  }

  /** A method of Spark's interfaces. It gives null for one that the protocol lacks. */
  public BiConsumer<Object, Throwable> begin(String method, Object[] arguments) {
    Calls.Encoder encoder = ViewWrites.isIcebergsReplace(method, arguments)
        ? (line, args) -> ViewWrites.call("createOrReplaceView", args) : Calls.encoder(method);
    if (encoder == null) {
      return null;
    }
    List<Name> names = Name.among(arguments);
    Mark.Changed changed = !method.matches(Calls.WRITES) ? Mark.Changed.NOTHING
        : method.startsWith("alter") ? Mark.Changed.CONTENT : Mark.Changed.ANYTHING;
    return span(method, true,
        () -> encoder.apply(names.isEmpty() ? Json.object().put("op", method) : names.get(0).call(method), arguments),
        names.stream().map(name -> new Mark(name, changed, method + " that the protocol cannot express")).toList());
  }

  /** A single write that goes around the plugin, and is marked. */
  public BiConsumer<Object, Throwable> beginAround(String method, List<Mark> marks) {
    return beginAround(method, true, (result, failure) -> marks.stream().map(Mark::line).toList(), marks);
  }

  /**
   * A single write that goes around the plugin.
   *
   * @param throughCache whether this instance is sure to show it, should it have a cache
   * @param otherwise what is written if the lines cannot be made
   */
  public BiConsumer<Object, Throwable> beginAround(
      String method, boolean throughCache, Lines lines, List<Mark> otherwise) {
    return span(method, throughCache, () -> lines, otherwise);
  }

  /** Work that may write at any time until it ends, on any thread. The calls that it makes are recorded. */
  public BiConsumer<Object, Throwable> beginMark(Mark mark) {
    RecordedCatalog.OpenMark open = catalog.open(mark, client.get());
    return (result, failure) -> catalog.close(open, cache);
  }

  /** Arguments are encoded before the call, which may change them. */
  BiConsumer<Object, Throwable> span(String method, boolean throughCache, Supplier<Lines> encode, List<Mark> marks) {
    if (noteIfInside(method)) {
      return IGNORED;
    }
    Lines otherwise = (result, failure) -> marks.stream().map(Mark::line).toList();
    Lines lines = attempt(method, encode, otherwise);
    long start = catalog.file().now();
    BiConsumer<Object, Throwable> ending = (result, failure) -> {
      try {
        List<ObjectNode> steps = attempt(method, () -> lines.after(result, failure), null);
        catalog.append(steps != null ? steps : otherwise.after(null, null), client.get(), start, cache, throughCache);
      } catch (Throwable problem) {
        catalog.file().stop(problem.getClass().getName());
      } finally {
        catalog.innerCalls().remove();
      }
    };
    catalog.innerCalls().set(new HashSet<>());
    return ending;
  }

  /** Reading a result runs the catalog's code, which must not use up an interrupt that is meant for the job. */
  private static <T> T attempt(String method, Supplier<T> step, T otherwise) {
    boolean interrupted = Thread.interrupted();
    try {
      return step.get();
    } catch (Throwable problem) {
      Warnings.missed(method, problem);
      return otherwise;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
