package catspec.reproduce.quoted;

import java.util.Objects;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.MetadataColumn;

/** The methods that Spark 4.0 added. */
public final class Since40 {
  private Since40() {}

  // quote identityOf
  static Object identityOf(Column column) {
    return column.identityColumnSpec();
  }

  // quote metadataJsonOf
  static String metadataJsonOf(MetadataColumn column) {
    return column.metadataInJSON();
  }

  // quote conditionOf
  /** Spark's name for a failure, such as `SCHEMA_NOT_EMPTY`; or empty. */
  public static String conditionOf(Throwable failure) {
    return failure instanceof org.apache.spark.SparkThrowable named ? Objects.toString(named.getCondition(), "") : "";
  }
}
