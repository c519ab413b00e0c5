package catspec.recorder;

import catspec.wire.Since41Codec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.TableSummary;

/** The arguments and results of {@link Calls} whose classes Spark 4.1 added. */
final class Since41Calls {
  private Since41Calls() {}

  static ObjectNode tableInfo(Object info) {
    return Since41Codec.encode((TableInfo) info);
  }

  static JsonNode summaries(Object summaries) {
    return Since41Codec.encodeSummaries((TableSummary[]) summaries);
  }
}
