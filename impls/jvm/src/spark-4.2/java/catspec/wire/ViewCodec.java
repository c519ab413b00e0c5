package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.spark.sql.connector.catalog.Dependency;
import org.apache.spark.sql.connector.catalog.DependencyList;
import org.apache.spark.sql.connector.catalog.FunctionDependency;
import org.apache.spark.sql.connector.catalog.Relation;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableDependency;
import org.apache.spark.sql.connector.catalog.View;

/** Views, and relations that may be either a table or a view. */
public final class ViewCodec {
  private ViewCodec() {}

  public static View decode(JsonNode json) {
    Dependency[] dependencies =
        Json.list(json.path("viewDependencies"), ViewCodec::dependency).toArray(Dependency[]::new);
    return new View.Builder()
        .withQueryText(json.path("queryText").asText())
        .withColumns(ColumnCodec.decode(json.path("columns")))
        .withProperties(Json.stringMap(json.path("properties")))
        .withCurrentCatalog(Json.optionalText(json, "currentCatalog"))
        .withCurrentNamespace(Json.strings(json.path("currentNamespace")))
        .withSqlConfigs(Json.stringMap(json.path("sqlConfigs")))
        .withSchemaMode(Json.optionalText(json, "schemaMode"))
        .withQueryColumnNames(Json.strings(json.path("queryColumnNames")))
        .withViewDependencies(dependencies.length == 0 ? null : DependencyList.of(dependencies))
        .build();
  }

  private static Dependency dependency(JsonNode json) {
    String[] name = Json.strings(json.path("nameParts"));
    return json.path("kind").asText().equals("function") ? Dependency.function(name) : Dependency.table(name);
  }

  public static ObjectNode encode(View view) {
    BadResult.ifNull(view, "a view");
    ObjectNode json = Json.object().put("queryText", view.queryText());
    json.set("columns", ColumnCodec.encode(view.columns()));
    json.set("properties", Json.stringMap(view.properties()));
    Json.putIfSet(json, "currentCatalog", view.currentCatalog());
    json.set("currentNamespace", Json.strings(view.currentNamespace()));
    json.set("sqlConfigs", Json.stringMap(view.sqlConfigs()));
    Json.putIfSet(json, "schemaMode", view.schemaMode());
    json.set("queryColumnNames", Json.strings(view.queryColumnNames()));
    if (view.viewDependencies() != null) {
      json.set("viewDependencies", Json.array(view.viewDependencies().dependencies(), ViewCodec::encode));
    }
    return json;
  }

  private static JsonNode encode(Dependency dependency) {
    return dependency instanceof TableDependency table
        ? Json.object().put("kind", "table").set("nameParts", Json.strings(table.nameParts()))
        : Json.object().put("kind", "function")
            .set("nameParts", Json.strings(((FunctionDependency) dependency).nameParts()));
  }

  public static ObjectNode encodeRelation(Relation relation) {
    return relation instanceof View view
        ? Json.object().set("view", encode(view))
        : Json.object().set("table", TableCodec.encode((Table) relation));
  }
}
