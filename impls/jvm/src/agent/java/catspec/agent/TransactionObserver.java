package catspec.agent;

import catspec.recorder.Calls;
import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * A transaction has a catalog of its own, whose replies hold only inside it. So its calls are not recorded, and the
 * names that it writes to are marked until it ends.
 */
final class TransactionObserver {
  private final Watches watches;
  private final Tape tape;
  private final Map<Name, BiConsumer<Object, Throwable>> marks = new ConcurrentHashMap<>();

  TransactionObserver(Watches watches, Tape tape) {
    this.watches = watches;
    this.tape = tape;
  }

  void watch(Object transaction) {
    watches.watch(transaction, "catalog|commit|abort|close", (target, method, descriptor, arguments) ->
        method.equals("catalog") ? Watches.onResult(catalog -> watches.watch(catalog, Calls.WRITES, this::write))
            : this::end);
  }

  private BiConsumer<Object, Throwable> write(Object catalog, String method, String descriptor, Object[] arguments) {
    Mark.Changed changed = method.startsWith("alter") ? Mark.Changed.CONTENT : Mark.Changed.ANYTHING;
    for (Name name : Name.among(arguments)) {
      marks.merge(name, tape.beginMark(new Mark(name, changed, method + " in a transaction")), BiConsumer::andThen);
    }
    return null;
  }

  private void end(Object result, Throwable failure) {
    marks.values().forEach(mark -> mark.accept(result, failure));
    marks.clear();
  }
}
