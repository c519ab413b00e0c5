package catspec.wire;

import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.types.StructType;

/** Before Spark 4.2 a column has no id. */
public final class Since42Codec {
  private Since42Codec() {}

  public static Column[] columns(StructType schema) {
    return CatalogV2Util.structTypeToV2Columns(schema);
  }

  static String idOf(Column column) {
    return null;
  }
}
