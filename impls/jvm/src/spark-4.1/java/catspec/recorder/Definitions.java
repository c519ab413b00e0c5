package catspec.recorder;

import catspec.wire.Since41Codec;
import catspec.wire.Since42Codec;
import catspec.wire.TableCodec;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/** The three forms in which Spark passes a table's definition, each as the `table` of a call. */
final class Definitions {
  private Definitions() {}

  static Supplier<ObjectNode> create(Identifier ident, TableInfo info) {
    return () -> Tape.call("createTable", ident).set("table", Since41Codec.encode(info));
  }

  static Supplier<ObjectNode> create(
      Identifier ident, Column[] columns, Transform[] partitions, Map<String, String> properties) {
    return () -> Tape.call("createTable", ident).set("table", TableCodec.encode(columns, partitions, properties));
  }

  static Supplier<ObjectNode> create(
      Identifier ident, StructType schema, Transform[] partitions, Map<String, String> properties) {
    return () -> create(ident, Since42Codec.columns(schema), partitions, properties).get();
  }

  static Supplier<ObjectNode> replacing(Supplier<ObjectNode> create) {
    return () -> create.get().put("replace", true);
  }
}
