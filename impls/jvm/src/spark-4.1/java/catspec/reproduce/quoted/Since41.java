package catspec.reproduce.quoted;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.TableSummary;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;

/** The methods that Spark 4.1 added. */
public final class Since41 {
  private Since41() {}

  // quote Definition
  /** What makes a table, and the methods that this release hands it to. */
  public static record Definition(TableInfo info) {
    public Column[] columns() {
      return info.columns();
    }

    public Table create(TableCatalog catalog, Identifier ident) throws Exception {
      return catalog.createTable(ident, info);
    }

    public StagedTable stage(StagingTableCatalog catalog, String method, Identifier ident) throws Exception {
      return switch (method) {
        case "stageCreate" -> catalog.stageCreate(ident, info);
        case "stageReplace" -> catalog.stageReplace(ident, info);
        default -> catalog.stageCreateOrReplace(ident, info);
      };
    }
  }

  // end of quotes
  public static TableSummary[] listSummaries(TableCatalog catalog, String[] namespace) throws Exception {
    return catalog.listTableSummaries(namespace);
  }

  // quote showDetails
  public static String showDetails(Table t) {
    return showDetails(t.constraints(), t.id(), t.version());
  }

  public static String showDetails(Constraint[] constraints, String id, String version) {
    return Stream.ofNullable(constraints).flatMap(Stream::of).map(c -> " " + c.toDDL()).collect(Collectors.joining())
        + Outcomes.showToken("id", Outcomes.IDS, id) + Outcomes.showToken("version", Outcomes.VERSIONS, version);
  }
}
