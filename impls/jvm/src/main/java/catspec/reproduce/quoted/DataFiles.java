package catspec.reproduce.quoted;

import java.io.InputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;

/**
 * The data files of a table of Iceberg, Delta or Paimon, from that format's own metadata. Each path comes with a way to
 * open it that outlasts the table, and gives null for a file that is not there.
 */
public final class DataFiles {
  private DataFiles() {}

  // quote listFiles
  /** Puts the table's files in the place of those in `listed`, and gives the digest of each, or "". */
  public static Map<String, String> listFiles(Map<String, Callable<InputStream>> listed, Table table) throws Exception {
    Map<String, Callable<InputStream>> files = new TreeMap<>();
    if (Reflective.isIceberg(table, "spark.source.SparkTable")) {
      addIcebergFiles(files, Reflective.invoke(table, "table"));
    } else if (Reflective.isA(table, "org.apache.spark.sql.delta.catalog.DeltaTableV2")) {
      addDeltaFiles(files, table);
    } else if (Reflective.isA(table, "org.apache.paimon.spark.SparkTable")) {
      addPaimonFiles(files, paimonTableOf(table));
    } else {
      throw new UnsupportedOperationException("the files of a " + table.getClass().getName() + " are not known");
    }
    Map<String, String> digests = new TreeMap<>();
    for (var file : files.entrySet()) {
      try (InputStream content = file.getValue().call()) {
        digests.put(file.getKey(), content == null ? ""
            : HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content.readAllBytes()), 0, 8));
      }
    }
    listed.clear();
    listed.putAll(files);
    return digests;
  }

  // quote remainingFiles
  public static String[] remainingFiles(Map<String, Callable<InputStream>> listed) throws Exception {
    Map<String, Callable<InputStream>> remaining = new TreeMap<>(listed);
    for (var file : listed.entrySet()) {
      try (InputStream content = file.getValue().call()) {
        if (content == null) {
          remaining.remove(file.getKey());
        }
      }
    }
    return remaining.keySet().toArray(String[]::new);
  }

  // quote addIcebergFiles
  static void addIcebergFiles(Map<String, Callable<InputStream>> files, Object table) throws Exception {
    if (!Reflective.isIceberg(table, "BaseTable")) {
      throw new UnsupportedOperationException("a metadata table has no data files");
    }
    Object io = Reflective.invoke(table, "io");
    try (AutoCloseable tasks = (AutoCloseable) Reflective.invoke(Reflective.invoke(table, "newScan"), "planFiles")) {
      for (Object task : (Iterable<?>) tasks) {
        String path = Reflective.invoke(Reflective.invoke(task, "file"), "path").toString();
        files.put(path, () -> {
          try {
            // An object store's stream opens without a request, so that it opens says nothing.
            Object file = Reflective.invoke(io, "newInputFile", path);
            return (Boolean) Reflective.invoke(file, "exists")
                ? (InputStream) Reflective.invoke(file, "newStream") : null;
          } catch (RuntimeException e) {
            if (Reflective.isIceberg(e, "exceptions.NotFoundException")) {
              return null;
            }
            throw e;
          }
        });
      }
    }
  }

  // quote addDeltaFiles
  static void addDeltaFiles(Map<String, Callable<InputStream>> files, Table table) {
    Object log = Reflective.invoke(table, "deltaLog");
    var conf = SparkSession.active().sessionState().newHadoopConf();
    Object all = Reflective.invoke(Reflective.invoke(table, "initialSnapshot"), "allFiles");
    for (Object file : ((Dataset<?>) all).collectAsList()) {
      var path = (org.apache.hadoop.fs.Path) Reflective.invoke(file, "absolutePath", log);
      files.put(path.toString(),
          () -> path.getFileSystem(conf).exists(path) ? path.getFileSystem(conf).open(path) : null);
    }
  }

  // quote paimonTableOf
  /** Reflection would resolve every method of the class, and some of those name classes of a later Spark. */
  static Object paimonTableOf(Table table) throws Exception {
    var type = java.lang.invoke.MethodType.methodType(Class.forName("org.apache.paimon.table.Table"));
    var getTable = java.lang.invoke.MethodHandles.publicLookup()
        .findVirtual(Class.forName("org.apache.paimon.spark.SparkTable"), "getTable", type).bindTo(table);
    return java.lang.invoke.MethodHandleProxies.asInterfaceInstance(Callable.class, getTable).call();
  }

  // quote addPaimonFiles
  static void addPaimonFiles(Map<String, Callable<InputStream>> files, Object table) throws Exception {
    if (!Reflective.isA(table, "org.apache.paimon.table.AbstractFileStoreTable")) {
      throw new UnsupportedOperationException("only a table with snapshots has data files");
    }
    Object io = Reflective.invoke(table, "fileIO");
    Object plan = Reflective.invoke(Reflective.invoke(table, "newSnapshotReader"), "read");
    for (Object split : (List<?>) Reflective.invoke(plan, "dataSplits")) {
      for (Object file : (List<?>) Reflective.invoke(split, "dataFiles")) {
        String name = ((Optional<?>) Reflective.invoke(file, "externalPath")).map(Object::toString)
            .orElse(Reflective.invoke(split, "bucketPath") + "/" + Reflective.invoke(file, "fileName"));
        Object path = Reflective.construct(Class.forName("org.apache.paimon.fs.Path"), name);
        files.put(name, () -> (Boolean) Reflective.invoke(io, "exists", path)
            ? (InputStream) Reflective.invoke(io, "newInputStream", path) : null);
      }
    }
  }
}
