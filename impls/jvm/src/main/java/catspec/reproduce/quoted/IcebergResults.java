package catspec.reproduce.quoted;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.View;

/** From Iceberg's metadata to Spark's tables and views, and back. */
public final class IcebergResults {
  // quote MAPPER
  static final ObjectMapper MAPPER = new ObjectMapper();

  // end of quotes
  private IcebergResults() {}

  // quote readJson
  static ObjectNode readJson(String text) {
    return (ObjectNode) Reflective.unwrapped(() -> MAPPER.readTree(text));
  }

  // quote asTable
  /** The table that SparkCatalog would give for this TableMetadata. */
  public static Table asTable(CatalogPlugin plugin, Object metadata) {
    Object operations = Reflective.construct(Reflective.iceberg("StaticTableOperations"), metadata, null, null);
    Object table = Reflective.construct(Reflective.iceberg("BaseTable"), operations, plugin.name());
    Class<?> type = Reflective.iceberg("spark.source.SparkTable");
    return (Table) (isPinned() ? Reflective.construct(type, table) : Reflective.construct(type, table, false));
  }

  // quote isPinned
  /** Whether a SparkTable keeps to the state that was loaded, as in Iceberg's builds from Spark 4.1 on. */
  static boolean isPinned() {
    return Stream.of(Reflective.iceberg("spark.source.SparkTable").getDeclaredFields())
        .anyMatch(field -> field.getName().equals("timeTravel"));
  }

  // quote asView
  /** The view that SparkCatalog would give for this ViewMetadata. */
  public static View asView(CatalogPlugin plugin, Object metadata) {
    Class<?> type = Reflective.iceberg("view.ViewOperations");
    Object operations =
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, current, none) -> metadata);
    return (View) Reflective.construct(Reflective.iceberg("spark.source.SparkView"), plugin.name(),
        Reflective.construct(Reflective.iceberg("view.BaseView"), operations, plugin.name()));
  }

  // quote metadataOf
  /** The metadata of a table or view, as in a reply. Null for a metadata table, a branch or a table of the past. */
  public static ObjectNode metadataOf(Object relation) {
    boolean view = Reflective.isIceberg(relation, "spark.source.SparkView");
    boolean table = Reflective.isIceberg(relation, "spark.source.SparkTable")
        && Reflective.fieldOf(relation, "branch") == null
        && Reflective.fieldOf(relation, isPinned() ? "timeTravel" : "snapshotId") == null;
    Object inner = view || table ? Reflective.invoke(relation, view ? "view" : "table") : null;
    if (!Reflective.isIceberg(inner, view ? "view.BaseView" : "BaseTable")) {
      return null;
    }
    Object metadata = Reflective.invoke(Reflective.invoke(inner, "operations"), "current");
    Class<?> parser = Reflective.iceberg(view ? "view.ViewMetadataParser" : "TableMetadataParser");
    ObjectNode json = readJson((String) Reflective.invoke(parser, "toJson", metadata));
    json.remove("properties");
    return Reflective.invoke(metadata, "metadataFileLocation") instanceof String file
        ? json.put("metadata-location", file) : json;
  }
}
