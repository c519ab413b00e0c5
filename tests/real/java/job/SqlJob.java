package job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * `SqlJob SCRIPT RESULTS`: a job that knows nothing of catspec. It runs the statements, which NUL separates, and then
 * reads the whole of the default catalog in a new session. Each outcome goes to RESULTS, likewise separated.
 */
public final class SqlJob {
  private final List<String> results = new ArrayList<>();

  private SqlJob() {}

  public static void main(String[] args) throws IOException {
    SqlJob job = new SqlJob();
    SparkSession spark = SparkSession.builder().getOrCreate();
    for (String statement : Files.readString(Path.of(args[0])).split("\0")) {
      job.run(spark, statement);
    }
    job.readCatalog(spark.newSession());
    Files.writeString(Path.of(args[1]), String.join("\0", job.results));
    spark.stop();
  }

  private void readCatalog(SparkSession spark) {
    Class<?> type = spark.sessionState().catalogManager().currentCatalog().getClass();
    results.add("class\nok\n" + type.getName() + " from " + type.getClassLoader().getClass().getSimpleName());
    for (Row namespace : run(spark, "SHOW NAMESPACES")) {
      String prefix = namespace.getString(0);
      run(spark, "DESCRIBE NAMESPACE EXTENDED " + prefix);
      for (String kind : List.of("TABLES", "VIEWS")) {
        for (Row relation : run(spark, "SHOW " + kind + " IN " + prefix)) {
          for (String read : List.of("SHOW CREATE TABLE ", "SELECT * FROM ")) {
            run(spark, read + prefix + "." + relation.getString(1));
          }
        }
      }
    }
  }

  private List<Row> run(SparkSession spark, String statement) {
    try {
      List<Row> rows = spark.sql(statement).collectAsList().stream()
          .sorted((one, other) -> one.toString().compareTo(other.toString())).toList();
      results.add(statement.replace('\n', ' ') + "\nok\n" + lines(rows.stream()));
      return rows;
    } catch (Exception | LinkageError e) {
      String stack = lines(Stream.of(e.getStackTrace()).limit(12));
      results.add(statement.replace('\n', ' ') + "\nfails\n" + e + "\n" + stack);
      return List.of();
    }
  }

  private static String lines(Stream<?> items) {
    return items.map(Object::toString).collect(Collectors.joining("\n"));
  }
}
