package catspec.recorder;

import catspec.wire.SparkRelease;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Stands in for the encodings of what Spark 4.1 added. */
final class Since41Calls {
  private Since41Calls() {}

  static ObjectNode tableInfo(Object info) {
    throw SparkRelease.lacks("TableInfo");
  }

  static JsonNode summaries(Object summaries) {
    throw SparkRelease.lacks("TableSummary");
  }
}
