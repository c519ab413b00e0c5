package catspec.reproduce.quoted;

import catspec.reproduce.quoted.Since41.Definition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;

/** The steps of Spark's CREATE and REPLACE TABLE AS SELECT, one at a time. `kept` holds the tables in between. */
public final class Staging {
  private Staging() {}

  // quote stageTable
  /** Stages a table with that method, and writes the row to it unless that is empty. False if the catalog gave null. */
  public static boolean stageTable(Map<Identifier, StagedTable> kept, StagingTableCatalog catalog, String method,
      Identifier ident, Definition definition, Map<String, ?> row) throws Exception {
    if (!row.isEmpty() && Stream.of(definition.columns()).anyMatch(column -> RowText.isComputed(column))) {
      throw new IllegalArgumentException("no query gives a table a generated column or an identity");
    }
    String query = row.isEmpty() ? null : "SELECT " + RowText.selectList(List.of(definition.columns()), row);
    StagedTable staged = definition.stage(catalog, method, ident);
    try {
      if (query != null) {
        Table table = staged != null ? staged : Loads.loadForWrite(catalog, ident, "INSERT");
        writeQuery(catalog, ident, table, query, !method.equals("stageCreate"));
      }
    } catch (Exception e) {
      if (staged == null) {
        throw new IllegalStateException("Spark could not write a row to the table that was made at once", e);
      }
      staged.abortStagedChanges();
      throw new UnsupportedOperationException("Spark could not write a row, and aborted the staged table", e);
    }
    kept.compute(ident, (same, earlier) -> staged);
    return staged != null;
  }

  // quote writeQuery
  /** Leaves it to Spark's planner to choose between the table's V2 write and its V1 fallback. */
  static void writeQuery(StagingTableCatalog catalog, Identifier ident, Table table, String query, boolean overwrite) {
    SparkSession session = SparkSession.active();
    var relation = org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation.create(
        table, scala.Option.apply(catalog), scala.Option.apply(ident));
    var write = ReleasePlans.writePlan(relation, session.sql(query).queryExecution().analyzed(), overwrite);
    session.sessionState().executePlan(write, org.apache.spark.sql.execution.CommandExecutionMode.ALL())
        .assertCommandExecuted();
  }

  // quote commitStaged
  /** A table whose commit fails is kept, since Spark then aborts it. */
  public static void commitStaged(Map<Identifier, StagedTable> kept, Identifier ident) {
    requireStaged(kept.get(ident)).commitStagedChanges();
    kept.remove(ident);
  }

  // quote abortStaged
  public static void abortStaged(Map<Identifier, StagedTable> kept, Identifier ident) {
    requireStaged(kept.remove(ident)).abortStagedChanges();
  }

  // quote requireStaged
  static StagedTable requireStaged(StagedTable staged) {
    if (staged == null) {
      throw new IllegalArgumentException("no table is staged under that name");
    }
    return staged;
  }
}
