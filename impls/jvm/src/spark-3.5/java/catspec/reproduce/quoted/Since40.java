package catspec.reproduce.quoted;

import java.util.Objects;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.MetadataColumn;

/** What stands in Spark 3.5 for the methods that 4.0 added. */
public final class Since40 {
  private Since40() {}

  // quote identityOf
  static Object identityOf(Column column) {
    return null;
  }

  // quote metadataJsonOf
  static String metadataJsonOf(MetadataColumn column) {
    return null;
  }

  // quote conditionOf
  public static String conditionOf(Throwable failure) {
    return failure instanceof org.apache.spark.SparkThrowable named ? Objects.toString(named.getErrorClass(), "") : "";
  }
}
