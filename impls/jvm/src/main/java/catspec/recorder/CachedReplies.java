package catspec.recorder;

import catspec.wire.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one instance of a catalog may have in its cache. Spark makes an instance for each session, and the contract lets
 * it give its old answer after a write that did not go through it, until it is invalidated. The judge would hold that
 * answer against the write, so it is left out. The caller holds the trace's lock.
 */
final class CachedReplies {
  /** What a write changes. New rows show only in the version of a table. */
  record Subject(Name name, boolean rowsOnly) {}

  /** The last write to a subject. Its cache is the one that has seen it, or null. */
  record Write(long end, Object cache) {}

  /** The hash is of the table, view or namespace, and null if no reply has shown it. */
  private record Held(Integer hash, long since) {}

  /** By their spelling, as in Iceberg's cache. */
  private final Map<Name, Held> held = new HashMap<>();
  private final Map<Subject, Write> writes;
  /** Stands for this object in the writes, which outlive it. */
  private final Object identity = new Object();

  /** The writes are shared by all the instances of the catalog. */
  CachedReplies(Map<Subject, Write> writes) {
    this.writes = writes;
  }

  /**
   * Takes note of a line, and tells whether it belongs in the trace.
   *
   * @param throughCache for a write, whether this instance's cache has seen it
   */
  boolean admits(ObjectNode line, long start, long end, boolean throughCache) {
    String op = line.get("op").asText();
    List<Name> names = Name.in(line);
    if (op.matches("load(Table|View|Relation|NamespaceMetadata)|\\w+Exists")) {
      return line.has("version") || line.has("timestamp") || read(names.get(0), op, line.path("ok"), start);
    }
    boolean changes = op.equals(Mark.OP) ? line.get("changed").asText().matches("content|anything")
        : op.matches(Calls.WRITES + "|commitData") && (line.has("ok") || line.get("error").asText().equals("Unknown"));
    for (Name name : names) {
      if (changes) {
        writes.put(new Subject(name.folded(), op.equals("commitData")), new Write(end, throughCache ? identity : null));
      }
      if (op.startsWith("invalidate") || changes && op.matches("(drop|purge|rename)\\w+")) {
        held.remove(name);
      } else if (changes && throughCache) {
        held.put(name, new Held(null, end));
      }
    }
    return true;
  }

  private boolean read(Name name, String op, JsonNode result, long start) {
    if (result.isMissingNode() || result.equals(BooleanNode.FALSE)) {
      return true;
    }
    JsonNode content = op.equals("loadRelation") ? result.elements().next() : result;
    Integer hash = content.isObject() ? steadyHash(content) : null;
    Held old = held.get(name);
    if (old != null && isOutdated(name.folded(), old, content.has("version"))
        && (hash == null || old.hash() == null || hash.equals(old.hash()))) {
      return false;
    }
    if (old == null || hash != null) {
      held.put(name, new Held(hash, start));
    }
    return true;
  }

  /** A catalog may fill in properties and capabilities from the session's settings, also on a table from its cache. */
  private static int steadyHash(JsonNode content) {
    return Json.object().<ObjectNode>setAll((ObjectNode) content)
        .remove(List.of("properties", "capabilities", "metadataColumns")).hashCode();
  }

  private boolean isOutdated(Name name, Held old, boolean showsRows) {
    Stream<Subject> above = IntStream.range(0, name.parts().size())
        .mapToObj(levels -> new Subject(new Name(name.parts().subList(0, levels), true), false));
    Stream<Subject> own = Stream.of(new Subject(name, false), new Subject(name, showsRows));
    return Stream.concat(own, above).map(writes::get)
        .anyMatch(write -> write != null && write.cache() != identity && write.end() > old.since());
  }
}
