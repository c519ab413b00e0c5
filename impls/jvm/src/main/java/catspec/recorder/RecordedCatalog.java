package catspec.recorder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** What the instances of one catalog in a JVM share. Each session has its own instance, and they write one trace. */
final class RecordedCatalog {
  private static final Map<List<?>, RecordedCatalog> ALL = new ConcurrentHashMap<>();

  /** A mark for work that is still going on. It is written before each call that may show that work. */
  static final class OpenMark {
    private final Mark mark;
    private final int client;
    private long since;

    private OpenMark(Mark mark, int client, long since) {
      this.mark = mark;
      this.client = client;
      this.since = since;
    }
  }

  private final TraceFile file;
  /** While a thread is inside a call, the methods that this has called in turn. Those are parts of it. */
  private final ThreadLocal<Set<String>> innerCalls = new ThreadLocal<>();
  private final Map<CachedReplies.Subject, CachedReplies.Write> writes = new HashMap<>();
  private final List<OpenMark> openMarks = new ArrayList<>();

  private RecordedCatalog(TraceFile file) {
    this.file = file;
  }

  /** Sessions that give one name to different stores get a trace each. */
  static RecordedCatalog of(String trace, String name, Class<?> type, Map<String, String> options) {
    Map<String, String> store = new TreeMap<>(options);
    store.keySet().removeIf(key -> !key.matches("(?i)uri|url|warehouse"));
    return ALL.computeIfAbsent(List.of(trace, name, type.getName(), store),
        key -> new RecordedCatalog(new TraceFile(trace, name, type)));
  }

  TraceFile file() {
    return file;
  }

  ThreadLocal<Set<String>> innerCalls() {
    return innerCalls;
  }

  CachedReplies newCache() {
    return new CachedReplies(writes);
  }

  /** Writes the lines of a call that ends now. So the lines are in the order of their ends. */
  synchronized void append(List<ObjectNode> lines, int client, long start, CachedReplies cache, boolean throughCache) {
    for (ObjectNode line : lines) {
      boolean isCall = !line.get("op").asText().equals(Mark.OP);
      for (OpenMark open : openMarks) {
        if (isCall && Name.in(line).stream().anyMatch(open.mark.name()::isRelatedTo)) {
          file.append(open.mark.line(), open.client, open.since);
          open.since = file.now();
        }
      }
      if (cache.admits(line, start, file.now(), throughCache)) {
        file.append(line, client, start);
      }
    }
  }

  synchronized OpenMark open(Mark mark, int client) {
    OpenMark open = new OpenMark(mark, client, file.now());
    openMarks.add(open);
    return open;
  }

  synchronized void close(OpenMark open, CachedReplies cache) {
    if (openMarks.remove(open)) {
      append(List.of(open.mark.line()), open.client, open.since, cache, true);
    }
  }
}
