package catspec.recorder;

import catspec.wire.Errors;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the calls of one recorder and writes them down. The caller always gets the catalog's own result or exception,
 * whatever goes wrong in the recording.
 */
public final class Tape {
  private static final Logger LOG = LoggerFactory.getLogger(Tape.class);

  /** A call of a method without a result. */
  interface Action {
    void run() throws Exception;
  }

  private final TraceFile file;
  private final ThreadLocal<Integer> client;
  /** Some catalogs call themselves through Spark. Those inner calls are parts of the outer one, and are left out. */
  private final ThreadLocal<Boolean> insideCall = ThreadLocal.withInitial(() -> false);

  Tape(TraceFile file, Map<String, String> options) {
    this.file = file;
    client = ThreadLocal.withInitial(file::newClient);
    options.forEach(file.secrets()::mask);
  }

  static ObjectNode call(String op) {
    return Json.object().put("op", op);
  }

  static ObjectNode call(String op, String[] namespace) {
    return call(op).set("namespace", Json.strings(namespace));
  }

  static ObjectNode call(String op, Identifier ident) {
    return call(op).set("ident", NameCodec.encode(ident));
  }

  <T> T record(Supplier<ObjectNode> call, Callable<T> method, Function<T, JsonNode> encode) {
    return observe(call, method, (line, result) -> line.set("ok", encode.apply(result)), failure -> true);
  }

  void record(Supplier<ObjectNode> call, Action method) {
    record(call, () -> {
      method.run();
      return NullNode.getInstance();
    }, nothing -> nothing);
  }

  /** Completes the line of a call that succeeded; or gives null, to leave the call out. */
  interface Completion<T> {
    ObjectNode complete(ObjectNode line, T result);
  }

  /** The general form of `record`, for calls of which only some outcomes belong in the trace. */
  <T> T observe(
      Supplier<ObjectNode> call, Callable<T> method, Completion<T> completion, Predicate<Throwable> keepsFailure) {
    boolean outermost = !insideCall.get();
    ObjectNode line = outermost ? describe(call) : null;
    long start = file.now();
    insideCall.set(true);
    try {
      T result = method.call();
      append(line, start, () -> completion.complete(line, result));
      return result;
    } catch (Throwable failure) {
      append(line, start, () -> keepsFailure.test(failure) ? Errors.put(line, failure) : null);
      throw Tape.<RuntimeException>unchanged(failure);
    } finally {
      insideCall.set(!outermost);
    }
  }

  private ObjectNode describe(Supplier<ObjectNode> call) {
    try {
      return call.get();
    } catch (Throwable problem) {
      warn(problem);
      return null;
    }
  }

  private void append(ObjectNode line, long start, Supplier<ObjectNode> completed) {
    try {
      ObjectNode whole = line == null ? null : orUnknown(line, completed);
      if (whole != null) {
        file.append(whole, client.get(), start);
      }
    } catch (Throwable problem) {
      warn(problem);
    }
  }

  private static ObjectNode orUnknown(ObjectNode line, Supplier<ObjectNode> completed) {
    try {
      return completed.get();
    } catch (Throwable unreadable) {
      return Errors.putForResult(line, unreadable, true);
    }
  }

  private void warn(Throwable problem) {
    LOG.warn("A call is missing from the trace: {}", file.secrets().maskText(problem.toString()));
  }

  /** Scala throws checked exceptions that no signature declares, and Spark catches them by class. */
  @SuppressWarnings("unchecked")
  private static <E extends Throwable> E unchanged(Throwable failure) throws E {
    throw (E) failure;
  }
}
