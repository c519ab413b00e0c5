package catspec.reproduce.quoted;

import java.util.Map;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.View;

/** The outcomes whose types differ between Spark releases. */
public final class ReleaseOutcomes {
  private ReleaseOutcomes() {}

  // quote showView
  public static String showView(View v) {
    return v == null ? "null" : showView(v.query(), CatalogV2Util.structTypeToV2Columns(v.schema()), v.properties());
  }

  public static String showView(String query, Column[] columns, Map<String, String> properties) {
    return "view '" + query + "' " + Outcomes.showColumns(columns)
        + " properties " + Outcomes.showProperties(properties);
  }
}
