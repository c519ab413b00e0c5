package catspec.recorder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;

/**
 * One staged table, from the call that stages it to its commit or abort. It enters the trace as a createTable at the
 * moment when the catalog writes it.
 */
public final class Staging {
  private final Tape tape;
  private final String method;
  private final Object[] arguments;
  private final Name name;
  private volatile Call creation;
  private volatile boolean writtenAlready;

  public Staging(Tape tape, String method, Object[] arguments) {
    this.tape = tape;
    this.method = method;
    this.arguments = arguments;
    name = Name.among(arguments).get(0);
  }

  public static boolean stages(String method) {
    return method.matches("stage(Create|Replace|CreateOrReplace)");
  }

  /** Whether the catalog made the table when it was asked to stage it. */
  public boolean isWrittenAlready() {
    return writtenAlready;
  }

  /**
   * A catalog that gives null has made the table at once, and so has one that is seen to make it meanwhile. A replace
   * that finds no table is left out: it changes nothing, and a trace's replace does not ask that one is there.
   */
  public BiConsumer<Object, Throwable> begin() {
    return tape.span(method, true, () -> {
      ObjectNode line = Calls.createTable(arguments).line();
      creation = Call.of(method.equals("stageCreate") ? line : line.put("replace", true));
      return (staged, failure) -> {
        writtenAlready = failure == null && (staged == null || tape.hasCalled("(create|replace)Table"));
        return failure == null && !writtenAlready || failure instanceof NoSuchTableException ? List.of()
            : creation.after(null, failure);
      };
    }, marks());
  }

  public BiConsumer<Object, Throwable> beginCommit() {
    if (creation == null) {
      return tape.beginAround("commitStagedChanges", marks());
    }
    return writtenAlready ? Tape.IGNORED : tape.span("commitStagedChanges", true, () -> creation, marks());
  }

  /** A catalog that has made the table may now drop it. */
  public BiConsumer<Object, Throwable> beginAbort() {
    return tape.span("abortStagedChanges", true, () -> (nothing, failure) -> {
      if (!writtenAlready || !tape.hasCalled(Calls.WRITES)) {
        return List.of();
      }
      return List.of(failure == null && tape.hasCalled("(drop|purge)Table") && !tape.hasCalled("(create|rename)\\w+")
          ? name.call("dropTable").put("ok", true) : marks().get(0).line());
    }, marks());
  }

  private List<Mark> marks() {
    return List.of(new Mark(name, Mark.Changed.ANYTHING, method));
  }
}
