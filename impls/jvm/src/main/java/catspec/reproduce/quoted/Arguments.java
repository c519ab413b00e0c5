package catspec.reproduce.quoted;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.FieldReference;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Builds arguments as Spark's analyzer does. */
public final class Arguments {
  private Arguments() {}

  // quote field
  public static NamedReference field(String... path) {
    return new FieldReference(scala.Predef.wrapRefArray(path).toList());
  }

  // quote defaultValue
  public static ColumnDefaultValue defaultValue(String sql, DataType type) {
    var value = ResolveDefaultColumns.analyze("column", type, sql, "CREATE TABLE");
    return new ColumnDefaultValue(sql, new LiteralValue<>(value.eval(null), value.dataType()));
  }

  // quote pruneColumns
  /** Prunes a scan to data columns and to metadata columns, each a pair of its name in the scan and its own. */
  public static String[] pruneColumns(Table table, List<String> columns, List<List<String>> metadataColumns) {
    ScanBuilder builder = table instanceof SupportsRead t ? t.newScanBuilder(CaseInsensitiveStringMap.empty()) : null;
    if (!(builder instanceof SupportsPushDownRequiredColumns scan)) {
      throw new UnsupportedOperationException("the table's scans do not prune columns");
    }
    StructType schema = CatalogV2Util.v2ColumnsToStructType(table.columns());
    StructType wanted = new StructType();
    for (String name : columns) {
      wanted = wanted.add(schema.apply(name));
    }
    MetadataColumn[] offered = table instanceof SupportsMetadataColumns t ? t.metadataColumns() : new MetadataColumn[0];
    for (List<String> names : metadataColumns) {
      MetadataColumn column = Stream.of(offered).filter(c -> c.name().equals(names.get(1))).findFirst()
          .orElseThrow(() -> new IllegalArgumentException("no metadata column " + names.get(1)));
      Metadata own = Metadata.fromJson(Objects.requireNonNullElse(Since40.metadataJsonOf(column), "{}"));
      Metadata marked = new MetadataBuilder().withMetadata(own).putString("__metadata_col", column.name()).build();
      wanted = wanted.add(names.get(0), column.dataType(), column.isNullable(), marked);
    }
    scan.pruneColumns(CharVarcharUtils.replaceCharVarcharWithStringInSchema(wanted));
    return scan.build().readSchema().fieldNames();
  }
}
