package catspec.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.LogicalExpressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;

/** Partition transforms, built as the classes that Spark's parser builds. */
public final class TransformCodec {
  private TransformCodec() {}

  public static Transform[] decode(JsonNode transforms) {
    return Json.list(transforms, TransformCodec::transform).toArray(Transform[]::new);
  }

  public static Transform transform(JsonNode json) {
    String name = Json.text(json, "transform");
    NamedReference[] columns = NameCodec.references(json.path("columns"));
    List<Integer> numbers = Json.list(json.path("arguments"), TransformCodec::number);
    boolean oneColumn = columns.length == 1 && numbers.isEmpty();
    if (oneColumn && name.equals("identity")) {
      return LogicalExpressions.identity(columns[0]);
    } else if (oneColumn && name.equals("years")) {
      return LogicalExpressions.years(columns[0]);
    } else if (oneColumn && name.equals("months")) {
      return LogicalExpressions.months(columns[0]);
    } else if (oneColumn && name.equals("days")) {
      return LogicalExpressions.days(columns[0]);
    } else if (oneColumn && name.equals("hours")) {
      return LogicalExpressions.hours(columns[0]);
    } else if (numbers.size() == 1 && name.equals("bucket")) {
      return LogicalExpressions.bucket(numbers.get(0), columns);
    } else if (numbers.isEmpty() && name.equals("cluster_by")) {
      return Since40Codec.clustering(columns);
    }
    Stream<Expression> literals = numbers.stream().map(Expressions::literal);
    return Expressions.apply(name, Stream.concat(literals, Stream.of(columns)).toArray(Expression[]::new));
  }

  private static int number(JsonNode json) {
    if (!json.canConvertToInt()) {
      throw new Untranslatable("a transform's argument must fit an int, and " + json + " does not");
    }
    return json.asInt();
  }

  public static ArrayNode encode(Transform[] transforms) {
    return Json.array(transforms, transform -> {
      ObjectNode json = Json.object().put("transform", transform.name());
      ArrayNode columns = json.putArray("columns");
      for (Expression argument : transform.arguments()) {
        if (argument instanceof NamedReference column) {
          columns.add(Json.strings(column.fieldNames()));
        } else if (argument instanceof Literal<?> literal && literal.value() instanceof Number number) {
          json.withArray("/arguments").add(number.longValue());
        }
      }
      return json;
    });
  }
}
