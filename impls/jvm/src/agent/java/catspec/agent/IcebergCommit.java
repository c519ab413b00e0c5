package catspec.agent;

import static catspec.reproduce.quoted.Reflective.invoke;
import static catspec.reproduce.quoted.Reflective.isIceberg;

import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.wire.ChangeCodec;
import catspec.wire.Json;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A commit of Iceberg's as the calls that it amounts to: alterTable for properties and added columns, and commitData
 * for a new snapshot on the main branch. One that does anything else is a mark.
 *
 * @param base the metadata before
 * @param next the metadata after
 */
record IcebergCommit(Object base, Object next) implements Library.Commit {
  private static final Set<String> UNSEEN_BY_SPARK = Set.of("SetStatistics", "RemoveStatistics",
      "SetPartitionStatistics", "RemovePartitionStatistics", "AddEncryptionKey", "RemoveEncryptionKey",
      "RemoveSchemas", "RemovePartitionSpecs");
  private static final Set<String> DATA = Set.of("AddSnapshot", "SetSnapshotRef");
  private static final Set<String> HISTORY =
      Set.of("AddSnapshot", "SetSnapshotRef", "RemoveSnapshot", "RemoveSnapshots", "RemoveSnapshotRef");
  private static final Set<String> PROPERTIES = Set.of("SetProperties", "RemoveProperties");
  private static final Set<String> SCHEMA = Set.of("AddSchema", "SetCurrentSchema");

  @Override
  public List<ObjectNode> lines(Name name, boolean alone, Object result, Throwable failure) {
    if (base == next || isIceberg(failure, "exceptions.CommitFailedException")) {
      return List.of();
    }
    List<String> all = ((List<?>) invoke(next, "changes")).stream().skip(((List<?>) invoke(base, "changes")).size())
        .map(update -> update.getClass().getSimpleName()).distinct().toList();
    List<String> updates = all.stream().filter(update -> !UNSEEN_BY_SPARK.contains(update)).toList();
    List<ObjectNode> calls = alone && failure == null && isIceberg(next, "TableMetadata") ? calls(name, updates) : null;
    Mark.Changed changed = all.isEmpty() || !HISTORY.containsAll(updates) ? Mark.Changed.CONTENT
        : updates.isEmpty() ? Mark.Changed.NOTHING : Mark.Changed.HISTORY;
    return calls != null && !calls.isEmpty() ? calls
        : List.of(new Mark(name, changed, "Iceberg's commit of " + String.join(", ", all)).line());
  }

  /** Null if no calls have the same effect. */
  private List<ObjectNode> calls(Name name, List<String> updates) {
    List<TableChange> changes = propertyChanges();
    boolean data = updates.stream().anyMatch(DATA::contains);
    if (!updates.stream().allMatch(kind -> DATA.contains(kind) || PROPERTIES.contains(kind) || SCHEMA.contains(kind))
        || data && !advancesMainAlone()
        || updates.stream().anyMatch(SCHEMA::contains) && !addsColumnsAlone(changes)) {
      return null;
    }
    List<ObjectNode> calls = new ArrayList<>();
    if (!changes.isEmpty()) {
      calls.add(name.call("alterTable").putNull("ok")
          .set("changes", Json.array(changes.toArray(TableChange[]::new), ChangeCodec::encode)));
    }
    if (data) {
      calls.add(name.call("commitData").putNull("ok"));
    }
    return calls;
  }

  private boolean advancesMainAlone() {
    Object snapshot = invoke(next, "currentSnapshot");
    return snapshot != null && !((List<?>) invoke(base, "snapshots")).contains(snapshot)
        && otherReferences(base).equals(otherReferences(next));
  }

  private static Map<?, ?> otherReferences(Object metadata) {
    Map<?, ?> references = new HashMap<>((Map<?, ?>) invoke(metadata, "refs"));
    references.remove("main");
    return references;
  }

  private List<TableChange> propertyChanges() {
    Map<?, ?> before = new TreeMap<>((Map<?, ?>) invoke(base, "properties"));
    Map<?, ?> after = new TreeMap<>((Map<?, ?>) invoke(next, "properties"));
    List<TableChange> changes = new ArrayList<>();
    after.forEach((key, value) -> {
      if (!value.equals(before.get(key))) {
        changes.add(TableChange.setProperty((String) key, (String) value));
      }
    });
    before.keySet().stream().filter(key -> !after.containsKey(key))
        .forEach(key -> changes.add(TableChange.removeProperty((String) key)));
    return changes;
  }

  /** Whether the new schema is the old one with optional columns at the ends of its structs. It adds those. */
  private boolean addsColumnsAlone(List<TableChange> changes) {
    Object before = invoke(base, "schema");
    Object after = invoke(next, "schema");
    Class<?> util = Library.find(next, "org.apache.iceberg.spark.SparkSchemaUtil").findFirst().orElseThrow();
    return ((Map<?, ?>) invoke(after, "idToName")).entrySet()
            .containsAll(((Map<?, ?>) invoke(before, "idToName")).entrySet())
        && invoke(before, "identifierFieldIds").equals(invoke(after, "identifierFieldIds"))
        && additions(new String[0], (StructType) invoke(util, "convert", before),
            (StructType) invoke(util, "convert", after), changes);
  }

  private static boolean additions(String[] path, StructType before, StructType after, List<TableChange> changes) {
    boolean sure = after.length() >= before.length();
    for (int index = 0; sure && index < after.length(); index++) {
      StructField field = after.fields()[index];
      StructField old = index < before.length() ? before.fields()[index] : null;
      String[] name = Stream.concat(Stream.of(path), Stream.of(field.name())).toArray(String[]::new);
      if (old == null) {
        String comment = field.getComment().isDefined() ? field.getComment().get() : null;
        changes.add(TableChange.addColumn(name, field.dataType(), true, comment));
        sure = field.nullable() && field.getCurrentDefaultValue().isEmpty();
      } else if (old.dataType() instanceof StructType was && field.dataType() instanceof StructType is) {
        sure = old.equals(field.copy(field.name(), was, field.nullable(), field.metadata()))
            && additions(name, was, is, changes);
      } else {
        sure = old.equals(field);
      }
    }
    return sure;
  }
}
