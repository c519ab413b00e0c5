package catspec.wire;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.DataType;

/** Spark 3.5 has neither identity columns nor clustering. */
final class Since40Codec {
  private Since40Codec() {}

  static Column identityColumn(String name, DataType type, boolean nullable, String comment, Identity identity) {
    throw SparkRelease.lacks("identity columns");
  }

  static Optional<Identity> identityOf(Column column) {
    return Optional.empty();
  }

  static Transform clustering(NamedReference[] columns) {
    throw SparkRelease.lacks("clustering");
  }

  static TableChange clusterBy(NamedReference[] columns) {
    throw SparkRelease.lacks("clustering");
  }

  static Optional<ObjectNode> encode(TableChange change) {
    return Optional.empty();
  }
}
