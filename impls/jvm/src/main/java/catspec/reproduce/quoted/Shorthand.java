package catspec.reproduce.quoted;

import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.types.DataType;

/** What keeps the calls of a reproduction short. */
public final class Shorthand {
  // quote STAGED
  static final Map<Identifier, StagedTable> STAGED = new HashMap<>();

  // quote LISTED
  static final Map<String, Callable<InputStream>> LISTED = new HashMap<>();

  // end of quotes
  private Shorthand() {}

  // quote ident
  static Identifier ident(String... parts) {
    return Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]);
  }

  // quote type
  static DataType type(String name) {
    return DataType.fromJson('"' + name + '"');
  }

  // quote map
  static Map<String, String> map(String... keysAndValues) {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  // quote row
  static Map<String, Object> row(Object... namesAndValues) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      row.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return row;
  }

  // quote secret
  static String secret(String variable) {
    return Objects.requireNonNull(System.getenv(variable), "set the environment variable " + variable);
  }

  // quote showWritten
  /** A write that succeeds, and whose table cannot be read, has an unknown effect. */
  static String showWritten(Table table) {
    try {
      return Outcomes.showTable(table);
    } catch (Exception unreadable) {
      if (Causes.causeLike(Causes.SET_UP + "|" + Causes.TRANSIENT, unreadable).isPresent()) {
        throw unreadable;
      }
      unreadable.printStackTrace();
      return "error Unknown";
    }
  }

  // quote call
  /** Makes a call and prints its outcome. A failure that is not the catalog's doing ends the program. */
  static String call(String label, Callable<Object> call) {
    String outcome;
    String detail = "";
    try {
      outcome = String.valueOf(call.call());
    } catch (Throwable e) {
      if (Causes.causeLike(Causes.SET_UP + "|" + Causes.TRANSIENT, e).isPresent()) {
        throw new IllegalStateException(label + " failed for want of a class, a connection, memory or disk", e);
      }
      outcome = "error " + (Causes.causeLike(Causes.IN_DOUBT, e).isPresent() ? "Unknown"
          : Causes.causeLike(Causes.DENIED, e).isPresent() ? "Unsupported" : ErrorNames.errorName(e));
      detail = " (" + e + ")";
    }
    System.out.println((label + " -> " + outcome + detail).replaceAll("\\p{Cc}", " "));
    return outcome;
  }
}
