package catspec.reproduce.quoted;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableContext;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.connector.catalog.TimeTravel;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Loads a table as Spark 4.3 does: through one method, after asking which options select a table's state. */
public final class Loads {
  private Loads() {}

  // quote load
  public static Table load(TableCatalog catalog, Identifier ident) throws Exception {
    return loadInContext(catalog, ident, new TableContext(null, Set.of()));
  }

  // quote loadAtVersion
  public static Table loadAtVersion(TableCatalog catalog, Identifier ident, String version) throws Exception {
    return loadInContext(catalog, ident, new TableContext(new TimeTravel.AsOfVersion(version), Set.of()));
  }

  // quote loadAtTime
  public static Table loadAtTime(TableCatalog catalog, Identifier ident, long micros) throws Exception {
    return loadInContext(catalog, ident, new TableContext(new TimeTravel.AsOfTimestamp(micros), Set.of()));
  }

  // quote loadForWrite
  public static Table loadForWrite(TableCatalog catalog, Identifier ident, String... privileges) throws Exception {
    return loadInContext(catalog, ident,
        new TableContext(null, Stream.of(privileges).map(TableWritePrivilege::valueOf).collect(Collectors.toSet())));
  }

  // quote loadInContext
  static Table loadInContext(TableCatalog catalog, Identifier ident, TableContext context) throws Exception {
    return catalog.loadTable(
        ident, context, CatalogV2Util.extractTableStateOptions(catalog, CaseInsensitiveStringMap.empty()));
  }

  // quote changelogOptions
  public static CaseInsensitiveStringMap changelogOptions(TableCatalog catalog) {
    return CatalogV2Util.extractChangelogStateOptions(catalog, CaseInsensitiveStringMap.empty());
  }
}
