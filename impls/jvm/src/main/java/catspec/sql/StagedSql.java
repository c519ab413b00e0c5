package catspec.sql;

import catspec.reproduce.quoted.RowText;
import catspec.wire.ColumnCodec;
import catspec.wire.Json;
import catspec.wire.RowCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Column;

/** The one statement that stages a table as a call does, and then commits or aborts it. */
final class StagedSql {
  /** The message of a query that is made to fail. */
  static final String FAILURE = "this query fails on purpose";
  private static final Map<String, String> VERBS = Map.of(
      "stageCreate", "CREATE", "stageReplace", "REPLACE", "stageCreateOrReplace", "CREATE OR REPLACE");

  private StagedSql() {}

  static String statement(JsonNode call, String name) {
    String op = Json.text(call, "op");
    JsonNode table = call.path("table");
    Map<String, Object> row = RowCodec.decode(call.path("row"));
    String start = VERBS.get(op) + " TABLE " + name;
    // A CREATE TABLE without a query stages nothing.
    if (row.isEmpty() && !op.equals("stageCreate")) {
      return start + DefinitionSql.table(table);
    }
    return start + DefinitionSql.layout(table) + " AS SELECT " + RowText.selectList(queryColumns(table), row)
        + (row.isEmpty() ? " LIMIT 0" : "");
  }

  /** Spark aborts the staged table when its query fails. */
  static String abortedStatement(JsonNode call, String name) {
    JsonNode table = call.path("table");
    return VERBS.get(Json.text(call, "op")) + " TABLE " + name + DefinitionSql.layout(table) + " AS SELECT "
        + queryColumns(table).stream().map(column -> "CAST(raise_error('" + FAILURE + "') AS " + column.dataType().sql()
            + ") AS " + SqlText.name(column.name())).collect(Collectors.joining(", "));
  }

  private static List<Column> queryColumns(JsonNode table) {
    List<Column> columns = List.of(ColumnCodec.decode(table.path("columns")));
    if (hasDetails(table) || columns.stream().anyMatch(column -> CharVarcharUtils.hasCharVarchar(column.dataType()))) {
      throw Inexpressible.here("a query whose columns have more than names and plain types");
    }
    return columns;
  }

  private static boolean hasDetails(JsonNode table) {
    JsonNode columns = table.path("columns");
    return !table.path("constraints").isEmpty()
        || Stream.of("comment", "defaultValue", "generationExpression", "identity")
            .anyMatch(key -> columns.findValue(key) != null)
        || Stream.of("nullable", "containsNull", "valueContainsNull").flatMap(key -> columns.findValues(key).stream())
            .anyMatch(flag -> !flag.asBoolean(true));
  }
}
