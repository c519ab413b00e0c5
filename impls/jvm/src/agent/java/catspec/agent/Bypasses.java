package catspec.agent;

import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.util.List;
import java.util.function.BiConsumer;

/** Looks out for the changes that reach a catalog's store without a call of the plugin. It hears of those calls. */
interface Bypasses {
  Bypasses NONE = (tape, name, result) -> {};

  /** A call was about that name. Its result may be a table, a view, anything else or null. */
  void named(Tape tape, Name name, Object result);

  /** What had the one name has the other, or is dropped if that is null. */
  default void moved(Tape tape, Name from, Name to) {}

  /** A method begins that the protocol lacks, and whose name says that it writes. Gives its ending. */
  default BiConsumer<Object, Throwable> beginOwnWrite(Tape tape, String method, List<Name> names) {
    return Tape.IGNORED;
  }

  /** The catalog has handed out a procedure. */
  default void loadedProcedure(Tape tape, Name name, Object procedure) {}

  /** The catalog has handed out a transaction of Spark 4.2. */
  default void beganTransaction(Tape tape, Object transaction) {}
}
