package catspec.reproduce.quoted;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;

/**
 * Results as text that is the same in every run. A reproduction applies these to what the catalog answers, and the
 * generator to what the trace recorded.
 */
public final class Outcomes {
  /** The names, property keys and property values that the calls mention. A reproduction has them as a constant. */
  public static final Set<String> MENTIONED = new TreeSet<>();

  // quote IDS
  public static final List<String> IDS = new ArrayList<>();

  // quote VERSIONS
  public static final List<String> VERSIONS = new ArrayList<>();

  // quote DIGESTS
  static final Map<String, String> DIGESTS = new HashMap<>();

  // end of quotes
  private Outcomes() {}

  // quote showSorted
  public static String showSorted(Stream<?> items) {
    return items.map(String::valueOf).sorted().toList().toString();
  }

  // quote showTopNamespaces
  /** Leaves out the namespaces that come with the catalog. */
  public static String showTopNamespaces(String[][] all) {
    return showSorted(Stream.of(all).filter(n -> n.length == 0 || MENTIONED.contains(n[0])).map(Arrays::toString));
  }

  // quote showProperties
  /** Leaves out the keys that the catalog adds, and hides paths, times and owners that it chose. */
  public static String showProperties(Map<String, String> properties) {
    return showSorted(properties.entrySet().stream().filter(p -> MENTIONED.contains(p.getKey()) && p.getValue() != null)
        .map(p -> !MENTIONED.contains(p.getValue()) && p.toString().matches("owner=.*|.*=.*(/|\\d{10}).*")
            ? p.getKey() + "=*" : p.getKey() + "=" + p.getValue()));
  }

  // quote showRows
  /** Hides paths, which a metadata column may hold. */
  public static String showRows(List<Map<String, Object>> rows) {
    return showSorted(rows.stream().map(row -> row.toString().replaceAll("=[^=,]*/[^,}]*", "=*")));
  }

  // quote showFiles
  /** Paths and contents differ from run to run, so the files are counted and held against the listing before. */
  public static String showFiles(Map<String, String> digests) {
    long missing = digests.values().stream().filter(String::isEmpty).count();
    long overwritten = digests.entrySet().stream().filter(file -> !file.getValue().isEmpty()
        && !DIGESTS.getOrDefault(file.getKey(), file.getValue()).equals(file.getValue())).count();
    DIGESTS.putAll(digests);
    return digests.size() + " files, " + missing + " missing, " + overwritten + " overwritten";
  }

  // quote showType
  public static String showType(DataType type, boolean nullable, String comment) {
    String text = type instanceof StructType s ? "struct" + Stream.of(s.fields())
            .map(f -> f.name() + " " + showType(f.dataType(), f.nullable(), f.getComment().getOrElse(() -> null)))
            .toList()
        : type instanceof ArrayType a ? "array<" + showType(a.elementType(), a.containsNull(), null) + ">"
        : type instanceof MapType m ? "map<" + showType(m.keyType(), true, null) + ", "
            + showType(m.valueType(), m.valueContainsNull(), null) + ">"
        : CharVarcharUtils.replaceCharVarcharWithString(type).typeName();
    return text + (nullable ? "" : " not null") + (comment == null ? "" : " comment '" + comment + "'");
  }

  // quote defaultIn
  /** Spark also takes a default from here, and before 4.1 leaves it here unless old rows have a default too. */
  public static String defaultIn(Metadata metadata) {
    return metadata.contains("CURRENT_DEFAULT") ? metadata.getString("CURRENT_DEFAULT") : null;
  }

  // quote showColumns
  public static String showColumns(Column[] columns) {
    return Stream.of(columns).map(c -> {
      Metadata metadata = Metadata.fromJson(Objects.requireNonNullElse(c.metadataInJSON(), "{}"));
      String declared = CharVarcharUtils.getRawTypeString(metadata).getOrElse(c.dataType()::catalogString);
      String byDefault = c.defaultValue() != null ? c.defaultValue().getSql() : defaultIn(metadata);
      return c.name() + " " + showType(c.dataType(), c.nullable(), c.comment())
          + (declared.contains("char(") ? " as " + declared : "")
          + (byDefault == null ? "" : " default " + byDefault)
          + (c.generationExpression() == null ? "" : " generated " + c.generationExpression())
          + (Since40.identityOf(c) == null ? "" : " " + Since40.identityOf(c));
    }).toList().toString();
  }

  // quote showToken
  /** Ids and versions differ from run to run, so they are numbered as they appear. */
  public static synchronized String showToken(String label, List<String> seen, String token) {
    if (token != null && !seen.contains(token)) {
      seen.add(token);
    }
    return token == null ? "" : " " + label + " #" + (seen.indexOf(token) + 1);
  }

  // quote showTable
  public static String showTable(Table t) {
    return t == null ? "null" : showTable(t.columns(), t.properties(), t.partitioning()) + Since41.showDetails(t);
  }

  public static String showTable(Column[] columns, Map<String, String> properties, Transform[] partitioning) {
    return "table " + showColumns(columns) + " properties " + showProperties(properties) + Stream.of(partitioning)
        .map(p -> " by " + p.name() + showSorted(Stream.of(p.arguments()).map(
            a -> a instanceof NamedReference r ? List.of(r.fieldNames()) : a.describe())))
        .collect(Collectors.joining());
  }
}
