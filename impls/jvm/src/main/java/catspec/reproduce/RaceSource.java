package catspec.reproduce;

import catspec.reproduce.Stages.TimedStep;
import catspec.wire.Json;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of a reproduction that repeats a race: its calls, what they gave, and the clean-up. */
final class RaceSource {
  private static final String MAIN = """
      class Reproduction {
        static final int ROUNDS = 100_000;
        static final int SECONDS = 60;

        /** The steps of a stage are released together. Each has its client, a label and the recorded outcome. */
        static List<List<Step>> stages(Race race) {
          return List.of(
      %s);
        }

        static List<Call> cleanUp(Race race) {
          return List.of(%s);
        }

        static int run() {
          try (Race race = new Race(Reproduction::connect)) {
            setUp();
            return race.repeat(stages(race), cleanUp(race), ROUNDS, SECONDS, %d);
          } catch (Throwable couldNotRun) {
            couldNotRun.printStackTrace();
            return 2;
          }
        }

        public static void main(String[] args) {
          System.exit(run());
        }

      """;

  /** These rest on state in the program, which the clients of a race do not share. */
  private static final Set<String> STATEFUL = Set.of("holdTable", "heldTable", "reopen", "listFiles", "remainingFiles",
      "stageCreate", "stageReplace", "stageCreateOrReplace", "commitStagedChanges", "abortStagedChanges");
  /** One failure that the catalog does not explain may be an accident. */
  private static final int SIGHTINGS_OF_A_BARE_FAILURE = 3;

  private final Class<?> catalog;
  private final List<List<TimedStep>> stages;
  private final List<TimedStep> steps;
  /** The top-level namespaces that each round has its own of. Elsewhere, tables and views get fresh names. */
  private final Set<String> ownNamespaces;

  RaceSource(Class<?> catalog, List<List<TimedStep>> stages) {
    this.catalog = catalog;
    this.stages = stages;
    steps = stages.stream().flatMap(List::stream).toList();
    ownNamespaces = steps.stream().map(TimedStep::step)
        .filter(step -> !isGroundwork(step) && step.path("op").asText().matches("(create|drop)Namespace"))
        .map(step -> step.path("namespace")).filter(path -> path.size() == 1).map(path -> path.get(0).asText())
        .collect(Collectors.toSet());
  }

  /** The class up to its set-up. */
  String write() {
    JsonNode last = steps.stream().max(Comparator.comparingInt(TimedStep::line)).orElseThrow().step();
    boolean bare = Trace.isBareFailure(last);
    return MAIN.formatted(stages.stream().map(this::stage).collect(Collectors.joining(",\n")), cleanUp(),
        bare ? SIGHTINGS_OF_A_BARE_FAILURE : 1);
  }

  /** Whether it makes the namespace that the race works in, which may well be there already. */
  private static boolean isGroundwork(JsonNode step) {
    return !step.has("start") && step.path("op").asText().equals("createNamespace");
  }

  private String stage(List<TimedStep> stage) {
    return IntStream.range(0, stage.size()).mapToObj(place -> {
      TimedStep one = stage.get(place);
      String after = IntStream.range(0, place).filter(earlier -> stage.get(earlier).precedes(one))
          .mapToObj(earlier -> ", " + (earlier + 1)).collect(Collectors.joining());
      return "\n            new Step(" + one.client() + ", " + Trace.atLine(one.line(), () -> step(one.step()))
          + after + ")";
    }).collect(Collectors.joining(",", "        List.of(", ")"));
  }

  private String step(JsonNode step) {
    if (STATEFUL.contains(Json.text(step, "op")) || step.has("version") || step.has("timestamp")) {
      throw new Untranslatable("a race's program cannot hold or stage a table, list files, reopen or travel back");
    }
    CallSource source = CallSource.of(catalog, inFreshNames(step));
    if (!step.hasNonNull("ok")) {
      source = source.withoutTable();
    }
    return JavaText.literal(Trace.labelOf(step)) + ", "
        + JavaText.literal(isGroundwork(step) ? null : recorded(step, source)) + ",\n                catalog -> "
        + source.body().replace(ValueSource.BREAK, ValueSource.BREAK + "            ");
  }

  private static String recorded(JsonNode step, CallSource source) {
    if (step.has("ok")) {
      return source.outcome().apply(step.get("ok"));
    }
    return "threw " + Trace.exceptionOf(step).orElseThrow(() ->
        new Untranslatable("a call of a race needs a result, or a message that starts with the exception's class"));
  }

  private JsonNode inFreshNames(JsonNode step) {
    ObjectNode copy = step.deepCopy();
    for (String key : List.of("namespace", "ident", "to", "source")) {
      if (copy.get(key) instanceof ArrayNode path && !path.isEmpty()) {
        boolean own = ownNamespaces.contains(path.get(0).asText());
        if (own || !key.equals("namespace")) {
          int level = own ? 0 : path.size() - 1;
          path.set(level, JavaText.expression("race.fresh(" + JavaText.literal(path.get(level).asText()) + ")"));
        }
      }
    }
    return copy;
  }

  /** Drops every name that a step tried to make, whatever the catalog answered. */
  private String cleanUp() {
    // Namespaces come last, and the deepest of them first.
    Stream<JsonNode> drops = steps.stream().map(TimedStep::step).filter(step -> !isGroundwork(step))
        .flatMap(step -> Trace.dropOf(step).stream()).distinct()
        .sorted(Comparator.comparingInt(drop -> drop.has("ident") ? Integer.MIN_VALUE : -drop.get("namespace").size()));
    return drops.map(drop -> "\n        catalog -> " + CallSource.of(catalog, inFreshNames(drop)).body())
        .collect(Collectors.joining(","));
  }
}
