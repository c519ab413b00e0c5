package catspec.bridge;

import catspec.wire.SparkRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;

/** Starts Spark. */
public final class Sessions {
  private Sessions() {}

  /** A session with that configuration, whose store is the working directory. */
  public static SparkSession start(Map<String, String> conf) throws IOException {
    Files.createDirectories(Path.of(Settings.WAREHOUSE));
    SparkSession.Builder builder = SparkSession.builder().appName("catspec");
    withStore(conf).forEach(builder::config);
    try {
      return builder.getOrCreate();
    } catch (UnsupportedOperationException e) {
      // The Hadoop of earlier Sparks calls this method, which Java has since given up.
      if (!String.valueOf(e.getMessage()).contains("getSubject")) {
        throw e;
      }
      throw new IllegalStateException(SparkRelease.title() + " does not start on Java " + Runtime.version().feature()
          + "; set JAVA_HOME to a JDK 17", e);
    }
  }

  static Map<String, String> withStore(Map<String, String> conf) {
    String store = Path.of("").toAbsolutePath().toString();
    Map<String, String> filled = new TreeMap<>();
    conf.forEach((key, value) -> filled.put(key, value.replace(Settings.STORE, store)));
    return filled;
  }
}
