package catspec.wire;

import catspec.reproduce.quoted.Since41;
import catspec.reproduce.quoted.Since41.Definition;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.DefaultValue;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.TableSummary;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.connector.expressions.Transform;

/** What Spark 4.1 added to tables: constraints, ids, versions, summaries, and defaults as expressions. */
public final class Since41Codec {
  private Since41Codec() {}

  static Definition definition(
      Column[] columns, Transform[] partitions, Map<String, String> properties, JsonNode constraints) {
    return new Definition(new TableInfo.Builder().withColumns(columns).withPartitions(partitions)
        .withProperties(properties).withConstraints(constraints(constraints)).build());
  }

  public static ObjectNode encode(TableInfo info) {
    return withConstraints(TableCodec.encode(info.columns(), info.partitions(), info.properties()), info.constraints());
  }

  static ObjectNode withDetails(ObjectNode json, Table table) {
    Json.putIfSet(withConstraints(json, table.constraints()), "id", table.id());
    Json.putIfSet(json, "version", table.version());
    return json;
  }

  /** Those details of a recorded table, as a reproduction shows a live one's. */
  public static String showRecordedDetails(JsonNode table) {
    return Since41.showDetails(
        constraints(table.path("constraints")), Json.optionalText(table, "id"), Json.optionalText(table, "version"));
  }

  /** An `addConstraint` or a `dropConstraint`. */
  static TableChange constraintChange(JsonNode json) {
    return Json.text(json, "change").equals("addConstraint")
        ? TableChange.addConstraint(ConstraintCodec.decode(Json.required(json, "constraint")), null)
        : TableChange.dropConstraint(
            Json.text(json, "name"), json.path("ifExists").asBoolean(), json.path("cascade").asBoolean());
  }

  /** Empty for a change of any other kind. */
  static Optional<ObjectNode> encode(TableChange change) {
    if (change instanceof TableChange.AddConstraint add) {
      return Optional.of(ChangeCodec.kind("addConstraint").set("constraint", ConstraintCodec.encode(add.constraint())));
    } else if (change instanceof TableChange.DropConstraint drop) {
      return Optional.of(ChangeCodec.kind("dropConstraint").put("name", drop.name()).put("ifExists", drop.ifExists())
          .put("cascade", drop.mode() == TableChange.DropConstraint.Mode.CASCADE));
    }
    return Optional.empty();
  }

  /** Null drops a default. */
  static TableChange updateDefault(String[] field, String sql) {
    return TableChange.updateColumnDefaultValue(field, sql == null ? null : new DefaultValue(sql));
  }

  static String sql(TableChange.UpdateColumnDefaultValue update) {
    return sql(update.newCurrentDefault());
  }

  /** The SQL text of a default, or null for none. */
  static String sql(DefaultValue value) {
    if (value == null) {
      return null;
    }
    return value.getSql() != null ? value.getSql() : value.getExpression().describe();
  }

  public static JsonNode encodeSummaries(TableSummary[] summaries) {
    return Json.array(summaries, summary -> Json.object().<ObjectNode>set(
        "ident", NameCodec.encode(summary.identifier())).put("tableType", summary.tableType()));
  }

  private static Constraint[] constraints(JsonNode json) {
    return Json.list(json, ConstraintCodec::decode).toArray(Constraint[]::new);
  }

  private static ObjectNode withConstraints(ObjectNode json, Constraint[] constraints) {
    return constraints == null || constraints.length == 0 ? json
        : json.set("constraints", Json.array(constraints, ConstraintCodec::encode));
  }
}
