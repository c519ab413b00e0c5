package catspec.reproduce;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Finds which calls of a trace were in flight together. */
final class Stages {
  private Stages() {}

  record TimedStep(int line, JsonNode step, int client, long start, long end) {
    /** Whether it was answered before `later`, which started no sooner, was sent. */
    boolean precedes(TimedStep later) {
      return client == later.client || end <= later.start;
    }
  }

  /** The steps by start, in stages that do not overlap. Empty if no two clients' calls do. */
  static List<List<TimedStep>> of(Trace trace) {
    List<TimedStep> timed = new ArrayList<>();
    long latest = 0;
    for (Map.Entry<Integer, JsonNode> line : trace.steps().entrySet()) {
      JsonNode step = line.getValue();
      // A line without times follows all above it.
      long start = step.path("start").asLong(latest);
      long end = step.path("end").asLong(start);
      timed.add(new TimedStep(line.getKey(), step, step.path("client").asInt(), start, end));
      latest = Math.max(latest, end);
    }
    timed.sort(Comparator.comparingLong(TimedStep::start));
    List<List<TimedStep>> stages = new ArrayList<>();
    for (TimedStep next : timed) {
      if (stages.isEmpty() || stages.get(stages.size() - 1).stream().allMatch(earlier -> earlier.precedes(next))) {
        stages.add(new ArrayList<>());
      }
      stages.get(stages.size() - 1).add(next);
    }
    return stages.size() < timed.size() ? stages : List.of();
  }
}
