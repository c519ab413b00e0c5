package catspec.reproduce.quoted;

import catspec.wire.SparkRelease;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Transform;

/** What stands in Spark 3.5 and 4.0 for the methods that 4.1 added. */
public final class Since41 {
  private Since41() {}

  // quote Definition
  /** What makes a table, and the methods that this release hands it to. */
  public static record Definition(Column[] columns, Transform[] partitions, Map<String, String> properties) {
    public Table create(TableCatalog catalog, Identifier ident) throws Exception {
      return catalog.createTable(ident, columns, partitions, properties);
    }

    public StagedTable stage(StagingTableCatalog catalog, String method, Identifier ident) throws Exception {
      return switch (method) {
        case "stageCreate" -> catalog.stageCreate(ident, columns, partitions, properties);
        case "stageReplace" -> catalog.stageReplace(ident, columns, partitions, properties);
        default -> catalog.stageCreateOrReplace(ident, columns, partitions, properties);
      };
    }
  }

  // end of quotes
  public static Object[] listSummaries(TableCatalog catalog, String[] namespace) {
    throw SparkRelease.lacks("listTableSummaries");
  }

  // quote showDetails
  public static String showDetails(Table table) {
    return "";
  }
}
