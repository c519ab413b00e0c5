package catspec.wire;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.IdentityColumnSpec;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.LogicalExpressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.DataType;

/** Identity columns and clustering, which Spark 4.0 added. */
final class Since40Codec {
  private Since40Codec() {}

  static Column identityColumn(String name, DataType type, boolean nullable, String comment, Identity identity) {
    return Column.create(name, type, nullable, comment,
        new IdentityColumnSpec(identity.start(), identity.step(), identity.allowExplicitInsert()), null);
  }

  static Optional<Identity> identityOf(Column column) {
    return Optional.ofNullable(column.identityColumnSpec())
        .map(spec -> new Identity(spec.getStart(), spec.getStep(), spec.isAllowExplicitInsert()));
  }

  static Transform clustering(NamedReference[] columns) {
    return LogicalExpressions.clusterBy(columns);
  }

  static TableChange clusterBy(NamedReference[] columns) {
    return TableChange.clusterBy(columns);
  }

  /** Empty for a change of any other kind. */
  static Optional<ObjectNode> encode(TableChange change) {
    return change instanceof TableChange.ClusterBy cluster
        ? Optional.of(ChangeCodec.kind("clusterBy").set("columns", NameCodec.encode(cluster.clusteringColumns())))
        : Optional.empty();
  }
}
