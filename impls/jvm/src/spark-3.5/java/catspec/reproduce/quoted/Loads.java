package catspec.reproduce.quoted;

import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Loads a table as Spark 3.5.0 to 3.5.2 do, which ask for no privileges. */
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
    return catalog.loadTable(ident);
  }
}
