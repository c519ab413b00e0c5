package catspec.agent;

import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Tape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution$;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.sparkproject.guava.collect.MapMaker;

/**
 * For a catalog whose library the agent does not know: marks what the connector's own code may have changed, whenever
 * such code runs. That is a procedure, a command that is not Spark's, a transaction, a method of the catalog's own, or
 * a write to a table that takes any schema.
 */
final class ForeignCode implements Bypasses {
  /** A statement that uses more names than this counts as using all. */
  private static final int MOST_NAMES = 1000;

  private record Use(Tape tape, Name name) {}

  /** What one thread is doing. */
  private static final class Statement {
    /** The names that it has passed to a catalog since its last statement ended. */
    private final Set<Use> uses = new HashSet<>();
    private final List<BiConsumer<Object, Throwable>> marks = new ArrayList<>();
    private int depth;
    /** The outermost foreign command that it is running, or null. */
    private String command;
  }

  private final Watches watches;
  private final ThreadLocal<Statement> statements = ThreadLocal.withInitial(Statement::new);
  private final Map<Object, Tape> tapes = new MapMaker().weakKeys().makeMap();

  ForeignCode(Watches watches) {
    this.watches = watches;
  }

  Bypasses attach(Object catalog, Tape tape) {
    watches.watch(SQLExecution$.MODULE$, "withNewExecutionId", this::execute);
    tapes.put(catalog, tape);
    return this;
  }

  @Override
  public void named(Tape tape, Name name, Object result) {
    Statement statement = statements.get();
    Use use = new Use(tape, statement.uses.size() < MOST_NAMES ? name : Name.CATALOG);
    if (statement.uses.add(use) && statement.command != null) {
      statement.marks.add(mark(use, statement.command));
    }
  }

  private static BiConsumer<Object, Throwable> mark(Use use, String reason) {
    return use.tape().beginMark(new Mark(use.name(), Mark.Changed.ANYTHING, reason));
  }

  private BiConsumer<Object, Throwable> execute(Object spark, String method, String descriptor, Object[] arguments) {
    LogicalPlan plan = ((QueryExecution) arguments[0]).logical();
    Statement statement = statements.get();
    boolean begins = statement.command == null && isForeignCommand(plan);
    if (begins) {
      statement.command = "the command " + plan.nodeName();
      statement.uses.addAll(namedIn(plan));
      statement.uses.forEach(use -> statement.marks.add(mark(use, statement.command)));
    }
    BiConsumer<Object, Throwable> write = beginWrite(plan);
    statement.depth++;
    return write.andThen((result, failure) -> {
      if (begins) {
        Watches.all(statement.marks).accept(result, failure);
        statement.marks.clear();
        statement.command = null;
      }
      if (--statement.depth == 0) {
        statements.remove();
      }
    });
  }

  /** Connectors put commands in Spark's packages, so it goes by the jar. */
  private static boolean isForeignCommand(LogicalPlan plan) {
    return plan instanceof Command && Stream.of(Command.class, QueryExecution.class)
        .noneMatch(sparks -> sparks.getProtectionDomain() == plan.getClass().getProtectionDomain());
  }

  /** The names in a command that Spark has not looked up, such as that of a table to be made. */
  private List<Use> namedIn(LogicalPlan command) {
    List<Use> uses = new ArrayList<>();
    for (int index = 0; index < command.productArity(); index++) {
      Object part = command.productElement(index);
      if (part instanceof ResolvedIdentifier resolved && tapes.containsKey(resolved.catalog())) {
        uses.add(new Use(tapes.get(resolved.catalog()), Name.of(resolved.identifier())));
      } else if (part instanceof Identifier ident) {
        tapes.values().forEach(tape -> uses.add(new Use(tape, Name.of(ident))));
      }
    }
    return uses;
  }

  private BiConsumer<Object, Throwable> beginWrite(LogicalPlan plan) {
    if (plan instanceof V2WriteCommand write && write.table() instanceof DataSourceV2Relation target
        && target.catalog().isDefined() && target.identifier().isDefined() && tapes.containsKey(target.catalog().get())
        && target.table().capabilities().contains(TableCapability.ACCEPT_ANY_SCHEMA)) {
      return tapes.get(target.catalog().get()).beginMark(
          new Mark(Name.of(target.identifier().get()), Mark.Changed.CONTENT, "a write that may change the schema"));
    }
    return Tape.IGNORED;
  }

  @Override
  public BiConsumer<Object, Throwable> beginOwnWrite(Tape tape, String method, List<Name> names) {
    return Watches.all(names.stream().map(name -> mark(new Use(tape, name), "the catalog's own " + method)).toList());
  }

  @Override
  public void loadedProcedure(Tape tape, Name name, Object procedure) {
    // One object may be both the unbound and the bound procedure.
    watches.watch(procedure, "bind|call", (target, method, descriptor, arguments) -> method.equals("bind")
        ? Watches.onResult(bound -> loadedProcedure(tape, name, bound))
        : mark(new Use(tape, Name.CATALOG), "CALL " + String.join(".", name.parts())));
  }

  @Override
  public void beganTransaction(Tape tape, Object transaction) {
    new TransactionObserver(watches, tape).watch(transaction);
  }
}
