package catspec.reproduce.quoted;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Rows as SQL. A row maps names to text, and to a row again for a struct. One that does not fit its columns is an
 * IllegalArgumentException.
 */
public final class RowText {
  private RowText() {}

  // quote sqlName
  public static String sqlName(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  // quote sqlString
  static String sqlString(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  // quote fullName
  public static String fullName(String catalogName, Identifier ident) {
    return Stream.of(List.of(catalogName), List.of(ident.namespace()), List.of(ident.name()))
        .flatMap(List::stream).map(name -> sqlName(name)).collect(Collectors.joining("."));
  }

  // quote insertStatement
  /** An empty row stands for nulls, and for zeros and empty values where null is not allowed. */
  public static String insertStatement(String target, Column[] all, Map<String, ?> row) {
    List<Column> columns = Stream.of(all).filter(column -> row.containsKey(column.name()) || !isComputed(column))
        .toList();
    List<String> names = columns.stream().map(column -> sqlName(column.name())).toList();
    return "INSERT INTO " + target + " (" + String.join(", ", names) + ") SELECT " + (row.isEmpty()
        ? columns.stream().map(column -> column.nullable() ? "NULL" : zeroOf(column.dataType()))
            .collect(Collectors.joining(", "))
        : selectList(columns, row));
  }

  // quote isComputed
  static boolean isComputed(Column column) {
    return column.generationExpression() != null || Since40.identityOf(column) != null;
  }

  // quote zeroOf
  static String zeroOf(DataType type) {
    var literals = org.apache.spark.sql.catalyst.expressions.Literal.class;
    return literals.cast(Reflective.invoke(literals, "default", CharVarcharUtils.replaceCharVarcharWithString(type)))
        .sql();
  }

  // quote selectList
  /** A value for each column, under its name and of its type. */
  public static String selectList(List<Column> columns, Map<String, ?> row) {
    StructType struct = new StructType();
    for (Column column : columns) {
      struct = struct.add(column.name(), column.dataType(), column.nullable());
    }
    return fieldValues((StructType) CharVarcharUtils.replaceCharVarcharWithString(struct), row);
  }

  // quote fieldValues
  static String fieldValues(StructType struct, Map<?, ?> row) {
    if (!List.of(struct.fieldNames()).containsAll(row.keySet())) {
      throw new IllegalArgumentException("the row " + row + " does not fit " + struct.sql());
    }
    List<String> values = new ArrayList<>();
    for (StructField field : struct.fields()) {
      values.add(fieldValue(field, row.get(field.name())) + " AS " + sqlName(field.name()));
    }
    return String.join(", ", values);
  }

  // quote fieldValue
  static String fieldValue(StructField field, Object value) {
    DataType type = field.dataType();
    if (value instanceof Map<?, ?> row && type instanceof StructType struct) {
      return "struct(" + fieldValues(struct, row) + ")";
    }
    if (value == null ? field.nullable() : value instanceof String text && canCast(text, type)) {
      return "CAST(" + (value == null ? "NULL" : sqlString((String) value)) + " AS " + type.sql() + ")";
    }
    throw new IllegalArgumentException(value + " does not fit " + field.toDDL());
  }

  // quote canCast
  static boolean canCast(String text, DataType type) {
    var cast = new org.apache.spark.sql.catalyst.expressions.Cast(
        org.apache.spark.sql.catalyst.expressions.Literal.create(text, DataTypes.StringType), type,
        scala.Option.apply("UTC"), org.apache.spark.sql.catalyst.expressions.EvalMode.TRY());
    return cast.resolved() && cast.eval(null) != null;
  }
}
