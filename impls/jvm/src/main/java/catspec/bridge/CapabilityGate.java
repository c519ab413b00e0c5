package catspec.bridge;

import catspec.wire.Json;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;

/**
 * Spark's analyzer keeps defaults, generated columns, identities and constraints from a catalog that has not declared
 * the capability. Such a catalog may drop them silently without fault, so the bridge does not send them either.
 */
final class CapabilityGate {
  private static final String DEFAULTS = "SUPPORT_COLUMN_DEFAULT_VALUE";
  private static final String CONSTRAINTS = "SUPPORT_TABLE_CONSTRAINT";

  private CapabilityGate() {}

  static void checkTable(TableCatalog catalog, JsonNode table) {
    for (JsonNode column : table.path("columns")) {
      require(catalog, column.hasNonNull("defaultValue"), DEFAULTS);
      require(catalog, column.hasNonNull("generationExpression"), "SUPPORTS_CREATE_TABLE_WITH_GENERATED_COLUMNS");
      require(catalog, column.hasNonNull("identity"), "SUPPORTS_CREATE_TABLE_WITH_IDENTITY_COLUMNS");
    }
    require(catalog, !table.path("constraints").isEmpty(), CONSTRAINTS);
  }

  static void checkChanges(TableCatalog catalog, JsonNode changes) {
    for (JsonNode change : changes) {
      String kind = Json.text(change, "change");
      require(catalog, kind.equals("updateColumnDefaultValue") || change.hasNonNull("defaultValue"), DEFAULTS);
      require(catalog, kind.endsWith("Constraint"), CONSTRAINTS);
    }
  }

  private static void require(TableCatalog catalog, boolean needed, String capability) {
    if (needed && !catalog.capabilities().contains(TableCatalogCapability.valueOf(capability))) {
      throw new Untranslatable("Spark makes this call only on a catalog with the capability " + capability);
    }
  }
}
