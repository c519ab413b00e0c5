package catspec.sql;

import catspec.reproduce.quoted.Causes;
import catspec.reproduce.quoted.Since40;
import catspec.wire.Errors;
import catspec.wire.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.StagedTable;

/**
 * What came of one statement, and whose doing a failure was.
 *
 * @param failure null if it succeeded
 */
public record Execution(List<Row> rows, Throwable failure) {
  public static Execution of(SparkSession session, String statement) {
    try {
      return new Execution(session.sql(statement).collectAsList(), null);
    } catch (Throwable failure) {
      return new Execution(List.of(), failure);
    }
  }

  public boolean failed() {
    return failure != null;
  }

  /**
   * The exception as it left the catalog's method for that operation, if the failure comes from there. The statement
   * for a call that stages stands for the commit that follows it.
   */
  public Optional<Throwable> thrownBy(String op) {
    Set<String> methods = switch (op) {
      case "createTable" -> Set.of(op, "stageCreateOrReplace", "commitStagedChanges");
      case "createOrReplaceView" -> Set.of(op, "createView", "replaceView");
      case "stageCreate", "stageReplace", "stageCreateOrReplace" -> Set.of("commitStagedChanges");
      default -> Set.of(op);
    };
    return thrownIn(methods::contains);
  }

  /** The same for the method that stages a table. */
  public Optional<Throwable> thrownInStaging(String op) {
    return thrownIn(op::equals);
  }

  /** Whether it is a statement that aborts a staged table, and came as far as its query. */
  public boolean failedOnPurpose() {
    return Causes.causes(failure).stream().map(cause -> String.valueOf(cause.getMessage()))
        .anyMatch(message -> message.replace("[USER_RAISED_EXCEPTION] ", "").startsWith(StagedSql.FAILURE));
  }

  /** Whether it failed with the exception that a reply's message tells of, wherever Spark met that. */
  public boolean failedWith(String message) {
    // After its words, Spark tells where in the statement it was.
    return Causes.causes(failure).stream().anyMatch(cause -> message.startsWith(cause.getClass().getName() + ": ")
        && message.contains(String.valueOf(cause.getMessage()).strip()
            .replaceAll("(?s)^\\[[\\w.]+] |(\\n| SQLSTATE: |\\(line \\d).*", "")));
  }

  /** Whether it failed with an error of Spark's own that says what is wrong with the statement. */
  public boolean isExplained() {
    return failure instanceof AnalysisException && !condition().matches("(FAILED_JDBC|INTERNAL_ERROR).*");
  }

  /** Whether Spark itself declined the statement. A statement that it cannot read may be our mistake. */
  public boolean isRefusal() {
    if (failure instanceof ParseException) {
      return condition().startsWith("UNSUPPORTED_") && !condition().equals("UNSUPPORTED_DATATYPE");
    }
    boolean deliberate = failure instanceof AnalysisException || failure instanceof UnsupportedOperationException;
    return deliberate && thrownIn(method -> true).isEmpty() && !Errors.put(Json.object(), failure).has("attribution");
  }

  /** Whether it failed because a namespace, a table or a view is missing, or is there already. */
  public boolean failedOnLookUp() {
    return condition().matches("(SCHEMA|TABLE_OR_VIEW|VIEW)_(NOT_FOUND|ALREADY_EXISTS)");
  }

  /** Spark's name for the failure, such as `SCHEMA_NOT_EMPTY`; or empty. */
  public String condition() {
    return Since40.conditionOf(failure);
  }

  /** The failure's condition, or the first line of its message if that says nothing. */
  public String summary() {
    return !condition().isEmpty() && !condition().startsWith("_LEGACY") ? condition()
        : Errors.describe(failure).lines().findFirst().orElseThrow();
  }

  private Optional<Throwable> thrownIn(Predicate<String> catalogMethod) {
    return Causes.causes(failure).stream().filter(cause -> Stream.of(cause.getStackTrace())
        .anyMatch(frame -> catalogMethod.test(frame.getMethodName()) && isOfCatalog(frame))).findFirst();
  }

  private static boolean isOfCatalog(StackTraceElement frame) {
    try {
      Class<?> type = Class.forName(frame.getClassName(), false, Execution.class.getClassLoader());
      return CatalogPlugin.class.isAssignableFrom(type) || StagedTable.class.isAssignableFrom(type);
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
