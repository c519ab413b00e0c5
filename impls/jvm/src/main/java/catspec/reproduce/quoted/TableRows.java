package catspec.reproduce.quoted;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/**
 * Writes and reads rows with statements in the thread's active session, which must know the catalog under `name`. Each
 * loads the table first, since Spark would put an error of its own in the place of the catalog's.
 */
public final class TableRows {
  private TableRows() {}

  // quote sessionForRows
  /** Spark's commands clear its cache of file-based tables, and calls straight to the catalog do not. */
  static SparkSession sessionForRows() {
    SparkSession session = SparkSession.active();
    session.sessionState().catalog().invalidateAllCachedTables();
    return session;
  }

  // quote insertRow
  public static void insertRow(TableCatalog catalog, String name, Identifier ident, Map<String, ?> row)
      throws Exception {
    String insert = RowText.insertStatement(RowText.fullName(name, ident), Loads.load(catalog, ident).columns(), row);
    try {
      sessionForRows().sql(insert);
    } catch (Exception e) {
      // Whether Spark can write a row of these types in this format is no part of the catalog contract.
      throw new UnsupportedOperationException("Spark could not insert a row", e);
    }
  }

  // quote readRows
  public static List<Map<String, Object>> readRows(TableCatalog catalog, String name, Identifier ident)
      throws Exception {
    Loads.load(catalog, ident);
    return collectRows(() -> sessionForRows().table(RowText.fullName(name, ident)));
  }

  // quote readVersion
  public static List<Map<String, Object>> readVersion(
      TableCatalog catalog, String name, Identifier ident, String version) throws Exception {
    Loads.loadAtVersion(catalog, ident, version);
    return collectRows(() -> sessionForRows().sql(
        "SELECT * FROM " + RowText.fullName(name, ident) + " VERSION AS OF " + RowText.sqlString(version)));
  }

  // quote readProjection
  /** Reads data columns and metadata columns, each a pair of its name in the result and its own. */
  public static List<Map<String, Object>> readProjection(TableCatalog catalog, String name, Identifier ident,
      List<String> columns, List<List<String>> metadataColumns) throws Exception {
    Loads.load(catalog, ident);
    return collectRows(() -> {
      Dataset<Row> table = sessionForRows().table(RowText.fullName(name, ident));
      return table.select(Stream.concat(columns.stream().map(column -> table.col(RowText.sqlName(column))),
              metadataColumns.stream().map(names -> table.metadataColumn(names.get(1)).as(names.get(0))))
          .toArray(org.apache.spark.sql.Column[]::new));
    });
  }

  // quote collectRows
  static List<Map<String, Object>> collectRows(Callable<Dataset<Row>> query) throws Exception {
    try {
      return query.call().collectAsList().stream().map(row -> valuesOf(row)).toList();
    } catch (org.apache.spark.sql.catalyst.parser.ParseException e) {
      throw new IllegalArgumentException("Spark cannot parse the table's name", e);
    } catch (AnalysisException e) {
      throw Since40.conditionOf(e).startsWith("UNSUPPORTED_")
          ? new UnsupportedOperationException("Spark does not read such a table", e) : e;
    }
  }

  // quote valuesOf
  /** The values as text, without nulls, arrays and maps. */
  public static Map<String, Object> valuesOf(Row row) {
    Map<String, Object> values = new TreeMap<>();
    for (int index = 0; index < row.length(); index++) {
      Object value = row.get(index);
      Object shown = value instanceof Row struct ? valuesOf(struct)
          : value == null || value instanceof scala.collection.Iterable ? Map.of()
          : value instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8)
          : value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
      if (!shown.equals(Map.of())) {
        values.put(row.schema().fieldNames()[index], shown);
      }
    }
    return values;
  }
}
