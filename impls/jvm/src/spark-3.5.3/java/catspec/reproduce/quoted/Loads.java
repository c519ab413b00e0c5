package catspec.reproduce.quoted;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Loads a table as Spark 3.5.3 to 4.2 do, with a method for each purpose. */
public final class Loads {
  private Loads() {}

  // quote load
  public static Table load(TableCatalog catalog, Identifier ident) throws Exception {
    return catalog.loadTable(ident);
  }

  // quote loadAtVersion
  public static Table loadAtVersion(TableCatalog catalog, Identifier ident, String version) throws Exception {
    return catalog.loadTable(ident, version);
  }

  // quote loadAtTime
  public static Table loadAtTime(TableCatalog catalog, Identifier ident, long micros) throws Exception {
    return catalog.loadTable(ident, micros);
  }

  // quote loadForWrite
  public static Table loadForWrite(TableCatalog catalog, Identifier ident, String... privileges) throws Exception {
    return catalog.loadTable(
        ident, Stream.of(privileges).map(TableWritePrivilege::valueOf).collect(Collectors.toSet()));
  }

  // quote changelogOptions
  public static CaseInsensitiveStringMap changelogOptions(TableCatalog catalog) {
    return CaseInsensitiveStringMap.empty();
  }
}
