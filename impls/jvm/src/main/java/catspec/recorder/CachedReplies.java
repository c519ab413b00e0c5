package catspec.recorder;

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
  /** The last write to a name. Its cache is the one that has seen it, or null. */
  record Write(long end, Object cache) {}

  /** The hash is of the table, view or properties, and null if no reply has shown them. */
  private record Held(Integer hash, long since) {}

  private final Map<Name, Held> held = new HashMap<>();
  private final Map<Name, Write> writes;
  /** Stands for this object in the writes, which outlive it. */
  private final Object identity = new Object();

  /** The writes are shared by all the instances of the catalog. */
  CachedReplies(Map<Name, Write> writes) {
    this.writes = writes;
  }

  /**
   * Takes note of a line, and tells whether it belongs in the trace.
   *
   * @param throughCache for a write, whether this instance's cache has seen it
   */
  boolean admits(ObjectNode line, long start, long end, boolean throughCache) {
    String op = line.get("op").asText();
    List<Name> names = Name.in(line).stream().map(Name::folded).toList();
    if (op.matches("load(Table|View|Relation|NamespaceMetadata)|\\w+Exists")) {
      return line.has("version") || line.has("timestamp") || read(names.get(0), op, line.path("ok"), start);
    }
    boolean changes = op.equals(Mark.OP) ? line.get("changed").asText().matches("content|anything")
        : op.matches(Calls.WRITES + "|commitData") && (line.has("ok") || line.get("error").asText().equals("Unknown"));
    for (Name name : names) {
      if (changes) {
        writes.put(name, new Write(end, throughCache ? identity : null));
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
    Integer hash = content.isBoolean() ? null : content.hashCode();
    Held old = held.get(name);
    if (old != null && isOutdated(name, old) && (hash == null || old.hash() == null || hash.equals(old.hash()))) {
      return false;
    }
    if (old == null || hash != null) {
      held.put(name, new Held(hash, start));
    }
    return true;
  }

  private boolean isOutdated(Name name, Held old) {
    Stream<Name> above = IntStream.range(0, name.parts().size())
        .mapToObj(levels -> new Name(name.parts().subList(0, levels), true));
    return Stream.concat(Stream.of(name), above).map(writes::get)
        .anyMatch(write -> write != null && write.cache() != identity && write.end() > old.since());
  }
}
