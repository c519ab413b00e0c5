package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.spark.sql.connector.catalog.constraints.Check;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.connector.catalog.constraints.ForeignKey;
import org.apache.spark.sql.connector.catalog.constraints.PrimaryKey;
import org.apache.spark.sql.connector.catalog.constraints.Unique;
import org.apache.spark.sql.connector.expressions.NamedReference;

/** Table constraints. */
public final class ConstraintCodec {
  private ConstraintCodec() {}

  public static Constraint decode(JsonNode json) {
    String name = Json.text(json, "name");
    NamedReference[] columns = NameCodec.references(json.path("columns"));
    boolean enforced = json.path("enforced").asBoolean();
    boolean rely = json.path("rely").asBoolean();
    return switch (Json.text(json, "kind")) {
      case "check" ->
          Constraint.check(name).predicateSql(Json.text(json, "predicate")).enforced(enforced).rely(rely).build();
      case "unique" -> Constraint.unique(name, columns).enforced(enforced).rely(rely).build();
      case "primaryKey" -> Constraint.primaryKey(name, columns).enforced(enforced).rely(rely).build();
      case "foreignKey" -> Constraint.foreignKey(name, columns, NameCodec.identifier(json, "referencedTable"),
          NameCodec.references(json.path("referencedColumns"))).enforced(enforced).rely(rely).build();
      default -> throw new Untranslatable("no constraint of kind " + json.get("kind"));
    };
  }

  public static ObjectNode encode(Constraint constraint) {
    ObjectNode json = Json.object().put("name", constraint.name());
    if (constraint instanceof Check check) {
      json.put("kind", "check").put("predicate", check.predicateSql());
    } else if (constraint instanceof Unique unique) {
      json.put("kind", "unique").set("columns", NameCodec.encode(unique.columns()));
    } else if (constraint instanceof PrimaryKey key) {
      json.put("kind", "primaryKey").set("columns", NameCodec.encode(key.columns()));
    } else if (constraint instanceof ForeignKey key) {
      json.put("kind", "foreignKey").set("columns", NameCodec.encode(key.columns()));
      json.set("referencedTable", NameCodec.encode(key.referencedTable()));
      json.set("referencedColumns", NameCodec.encode(key.referencedColumns()));
    } else {
      throw new Untranslatable("the protocol has no constraint like " + constraint.getClass().getName());
    }
    return json.put("enforced", constraint.enforced()).put("rely", constraint.rely());
  }
}
