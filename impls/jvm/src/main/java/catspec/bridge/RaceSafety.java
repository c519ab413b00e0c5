package catspec.bridge;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Knows the set-ups whose own documentation rules out concurrent writes, so that a race would prove nothing. */
final class RaceSafety {
  private static final Set<String> ICEBERG =
      Set.of("org.apache.iceberg.spark.SparkCatalog", "org.apache.iceberg.spark.SparkSessionCatalog");
  private static final Set<String> S3 = Set.of("s3", "s3a", "s3n");

  private RaceSafety() {}

  /** True for Iceberg's HadoopCatalog on a local disk, or on S3 without a lock manager. */
  static boolean isDisclaimed(CatalogClass catalog, String name, SparkSession session, Map<String, String> conf) {
    String prefix = "spark.sql.catalog." + name + ".";
    Map<String, String> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    keys.putAll(Sessions.withStore(conf));
    boolean hadoop = "hadoop".equalsIgnoreCase(keys.get(prefix + "type"))
        || "org.apache.iceberg.hadoop.HadoopCatalog".equals(keys.get(prefix + "catalog-impl"));
    if (!hadoop || catalog.lineage().noneMatch(type -> ICEBERG.contains(type.getName()))) {
      return false;
    }
    String defaultFileSystem = keys.getOrDefault(prefix + "hadoop." + FileSystem.FS_DEFAULT_NAME_KEY,
        FileSystem.getDefaultUri(session.sessionState().newHadoopConf()).toString());
    String scheme = Objects.requireNonNullElse(
        schemeOf(keys.getOrDefault(prefix + "warehouse", defaultFileSystem)), "" + schemeOf(defaultFileSystem));
    return scheme.equals("file") || S3.contains(scheme) && !keys.containsKey(prefix + "lock-impl");
  }

  private static String schemeOf(String location) {
    return new Path(location).toUri().getScheme();
  }
}
