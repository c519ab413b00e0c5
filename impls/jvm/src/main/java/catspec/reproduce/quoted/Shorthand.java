package catspec.reproduce.quoted;

import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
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

  // quote THROWN
  /** What the latest call threw, and its causes. */
  static final List<Throwable> THROWN = new ArrayList<>();

  // quote CLEAN_UP
  static final Deque<Callable<Object>> CLEAN_UP = new ArrayDeque<>();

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
      THROWN.addAll(Causes.causes(unreadable));
      return "error Unknown";
    }
  }

  // quote call
  /** Makes a call and prints its outcome. A failure that is not the catalog's doing ends the program. */
  static String call(String label, Callable<Object> call) {
    String outcome;
    String detail = "";
    THROWN.clear();
    try {
      outcome = String.valueOf(call.call());
    } catch (Throwable e) {
      if (Causes.causeLike(Causes.SET_UP + "|" + Causes.TRANSIENT, e).isPresent()) {
        throw new IllegalStateException(label + " failed for want of a class, a connection, memory or disk", e);
      }
      outcome = "error " + (Causes.causeLike(Causes.IN_DOUBT, e).isPresent() ? "Unknown"
          : Causes.causeLike(Causes.DENIED, e).isPresent() ? "Unsupported" : ErrorNames.errorName(e));
      detail = " (" + e + ")";
      THROWN.addAll(Causes.causes(e));
    }
    System.out.println((label + " -> " + outcome + detail).replaceAll("\\p{Cc}", " "));
    return outcome;
  }

  // quote threw
  /** Whether the latest call failed with that class. Hive and others keep a cause only as text. */
  static boolean threw(String type) {
    return THROWN.stream().anyMatch(e -> e.getClass().getName().equals(type) || e.toString().contains(type + ": "));
  }

  // quote require
  /** For a call that prepares the fault. Going on would prove nothing, and might touch what is not ours. */
  static void require(String ending, String outcome) {
    if (!endingOf(outcome).equals(ending)) {
      throw new IllegalStateException("cannot tell: that call ended with " + ending + " when it was recorded");
    }
  }

  // quote dropLater
  /** Keeps the drop of what the latest call has made, if it succeeded. */
  static void dropLater(Callable<Object> drop) {
    if (THROWN.isEmpty()) {
      CLEAN_UP.push(drop);
    }
  }

  // quote dropAll
  static void dropAll() {
    for (Callable<Object> drop : CLEAN_UP) {
      try {
        drop.call();
      } catch (Throwable e) {
        System.err.println("clean-up: " + e.getClass().getName());
      }
    }
  }

  // quote endingOf
  public static String endingOf(String outcome) {
    return outcome.startsWith("error ") ? "error" : outcome.equals("false") ? outcome : "ok";
  }
}
