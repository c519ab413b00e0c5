package catspec.reproduce;

import catspec.bridge.Settings;
import catspec.wire.Errors;
import catspec.wire.Json;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A finding's trace.
 *
 * @param header empty if the trace has none
 * @param steps each call with its reply, by line number
 */
record Trace(JsonNode header, Map<Integer, JsonNode> steps) {
  private static final int NEWEST_FORMAT = 1;
  private static final Pattern EXCEPTION_CLASS = Pattern.compile("^(\\w+\\.)+[\\w$]+(?=:)");

  static Trace read(List<String> lines) {
    JsonNode header = Json.object();
    TreeMap<Integer, JsonNode> steps = new TreeMap<>();
    for (int number = 1; number <= lines.size(); number++) {
      String text = lines.get(number - 1).replaceFirst("^\ufeff", "");
      if (text.isBlank()) {
        continue;
      }
      JsonNode line = atLine(number, () -> Json.parse(text));
      if (line.has("catspec")) {
        header = line;
      } else {
        steps.put(number, line);
      }
    }
    if (!steps.isEmpty() && refusedByBridge(steps.lastEntry().getValue())) {
      throw new Untranslatable("line " + steps.lastKey() + ": the last call never reached the catalog");
    }
    steps.values().removeIf(Trace::refusedByBridge);
    if (header.path("catspec").asInt() > NEWEST_FORMAT) {
      throw new Untranslatable("the trace has format " + header.get("catspec") + ", which is newer than this bridge");
    }
    if (steps.isEmpty() && header.has("interfaces")) {
      // A finding without calls is about the interfaces.
      steps.put(1, Json.object().put("op", "initialize").set("ok", header));
    }
    return new Trace(header, steps);
  }

  /** Such a call never reached the catalog, and so must not in the reproduction. */
  private static boolean refusedByBridge(JsonNode step) {
    return step.path("message").asText().startsWith(Untranslatable.class.getName())
        || step.path("attribution").asText().equals(Errors.NOT_SENT);
  }

  /** Does some work on a line, and names the line if it fails. */
  static <T> T atLine(int number, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw new Untranslatable("line " + number + ": " + e.getMessage());
    }
  }

  /** A step's operation and what it names. */
  static String labelOf(JsonNode step) {
    JsonNode subject = step.has("ident") ? step.get("ident") : step.path("namespace");
    return (Json.text(step, "op") + " " + String.join(".", Json.strings(subject))).strip();
  }

  /** The class of the exception that a step failed with, if its message starts with one. */
  static Optional<String> exceptionOf(JsonNode step) {
    return EXCEPTION_CLASS.matcher(step.path("message").asText()).results().map(MatchResult::group).findFirst()
        .filter(type -> step.has("error"));
  }

  /** Whether a step failed with an error that says nothing of the exception's class. */
  static boolean isBareFailure(JsonNode step) {
    return List.of("Other", "Unknown").contains(step.path("error").asText());
  }

  /** The call that drops what a step makes, if it makes something. */
  static Optional<JsonNode> dropOf(JsonNode step) {
    String op = Json.text(step, "op");
    if (op.equals("createNamespace")) {
      return Optional.of(Json.object().put("op", "dropNamespace").set("namespace", step.get("namespace")));
    }
    String kind = op.contains("View") ? "View" : op.contains("Function") ? "Function" : "Table";
    return !op.matches("(create|rename|register).*|commitStaged.*") ? Optional.empty()
        : Optional.of(Json.object().put("op", "drop" + kind).set("ident", step.get(step.has("to") ? "to" : "ident")));
  }

  /** Whether the step on that line only makes the namespace that the calls work in, which may well be there. */
  boolean isGroundwork(int line) {
    return steps.keySet().stream().sorted().limit(header.path("groundwork").asInt()).anyMatch(one -> one == line);
  }

  /** The line of the step at fault. */
  int lineAtFault() {
    return Collections.max(steps.keySet()) - header.path("finding").path("stepsAfterFault").asInt();
  }

  private Optional<JsonNode> initialize() {
    return steps.values().stream().filter(step -> step.path("op").asText().equals("initialize")).findFirst();
  }

  String catalogName() {
    return header.path("name").asText(initialize().orElse(header).path("name").asText("catspec"));
  }

  Settings settings() {
    return Settings.of(Json.stringMap((header.has("options") ? header : initialize().orElse(header)).path("options")));
  }

  boolean has(String op) {
    return steps.values().stream().anyMatch(step -> step.path("op").asText().equals(op));
  }

  /** The top-level namespaces that the trace mentions, and the property keys and values that its calls do. */
  Set<String> mentioned() {
    Set<String> words = new TreeSet<>();
    for (JsonNode step : steps.values()) {
      List<JsonNode> found = new ArrayList<>();
      if (has("listNamespaces")) {
        Stream.of("namespace", "ident", "to").forEach(key -> found.add(step.path(key).path(0)));
      }
      if (step.path("op").asText().equals("listNamespaces")) {
        step.path("ok").forEach(namespace -> found.add(namespace.path(0)));
      }
      step.path("changes").forEach(change -> found.addAll(List.of(change.path("key"), change.path("value"))));
      for (JsonNode update : step.path("updates")) {
        Json.stringMap(update.path("updates")).forEach((key, value) -> Collections.addAll(words, key, value));
        update.path("removals").forEach(found::add);
      }
      for (JsonNode owner : List.of(step, step.path("table"), step.path("view"))) {
        Json.stringMap(owner.path("properties")).forEach((key, value) -> Collections.addAll(words, key, value));
      }
      found.stream().filter(JsonNode::isTextual).forEach(word -> words.add(word.asText()));
    }
    return words;
  }
}
