package catspec.reproduce;

import catspec.bridge.CatalogClass;
import catspec.reproduce.quoted.Outcomes;
import catspec.reproduce.quoted.Shorthand;
import catspec.wire.Errors;
import catspec.wire.Json;
import catspec.wire.SparkRelease;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the reproduction of a trace. */
final class Program {
  private static final String IMPORTS = """
      import java.io.InputStream;
      import java.lang.reflect.*;
      import java.math.BigDecimal;
      import java.nio.charset.StandardCharsets;
      import java.nio.file.*;
      import java.security.MessageDigest;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.AtomicInteger;
      import java.util.regex.Pattern;
      import java.util.stream.*;
      import org.apache.spark.sql.AnalysisException;
      import org.apache.spark.sql.Dataset;
      import org.apache.spark.sql.Row;
      import org.apache.spark.sql.SparkSession;
      import org.apache.spark.sql.catalyst.analysis.*;
      import org.apache.spark.sql.catalyst.plans.logical.AppendData;
      import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
      import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
      import org.apache.spark.sql.catalyst.util.*;
      import org.apache.spark.sql.connector.catalog.*;
      import org.apache.spark.sql.connector.catalog.constraints.Constraint;
      import org.apache.spark.sql.connector.expressions.*;
      import org.apache.spark.sql.connector.read.*;
      import org.apache.spark.sql.internal.SQLConf;
      import org.apache.spark.sql.types.*;
      import org.apache.spark.sql.util.CaseInsensitiveStringMap;
      """;

  private static final String MAIN = """
      class Reproduction {
        static final String RECORDED = %s;

        static boolean calls() throws Exception {
      %s  }

        static int run() {
          try {
            setUp();
            boolean same;
            try { same = calls(); } finally { dropAll(); }
            System.out.println(same ? "reproduced" : "the outcome differs from the recorded one");
            return same ? 1 : 0;
          } catch (Throwable couldNotRun) {
            couldNotRun.printStackTrace();
            return 2;
          }
        }

        public static void main(String[] args) {
          System.exit(run());
        }

      """;

  private final CatalogClass catalog;
  private final Trace trace;
  private final boolean iceberg;
  private final StringBuilder calls = new StringBuilder();
  private int client;
  private String lastOutcome;

  private Program(CatalogClass catalog, Trace trace) {
    this.catalog = catalog;
    this.trace = trace;
    iceberg = IcebergSource.isNeededBy(trace);
  }

  static String write(CatalogClass catalog, Trace trace) throws IOException {
    return new Program(catalog, trace).write();
  }

  private String write() throws IOException {
    if (trace.steps().isEmpty()) {
      throw new Untranslatable("the trace has no calls");
    }
    Outcomes.MENTIONED.addAll(trace.mentioned());
    List<List<Stages.TimedStep>> stages = Stages.of(trace);
    boolean race = !stages.isEmpty();
    if (race && iceberg) {
      throw new Untranslatable("a race's program cannot make Iceberg's commits or show its metadata");
    }
    String code = race ? new RaceSource(catalog.type(), stages).write() : inTurn();
    SetUpSource setUp = new SetUpSource(catalog, trace, SessionNeed.of(catalog, trace));
    code += race ? setUp.writeForRace(code) : setUp.write(code);
    String helpers = Quotes.neededBy(code);
    if (Quotes.uses(helpers, "MENTIONED")) {
      code += "\n  static final Set<String> MENTIONED = Set.of("
          + Outcomes.MENTIONED.stream().map(JavaText::literal).collect(Collectors.joining(", ")) + ");\n";
    }
    return opening(race) + imports(code + helpers) + "\n" + code + helpers + "}\n";
  }

  /** Leaves out the single classes that the code does not name. */
  private String imports(String code) {
    return ((iceberg ? IcebergSource.IMPORTS : "") + IMPORTS).lines()
        .filter(line -> line.endsWith("*;") || Quotes.uses(code, line.replaceAll(".*\\.|;", "")))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private String inTurn() {
    int last = Collections.max(trace.steps().keySet());
    trace.steps().forEach((line, step) -> lastOutcome = Trace.atLine(line, () -> add(line, step, line == last)));
    if (lastOutcome == null) {
      throw new Untranslatable("line " + last + ": the last call has no recorded reply");
    }
    return MAIN.formatted(JavaText.literal(lastOutcome), calls + "    return same;\n");
  }

  /** Adds a call, and gives its recorded outcome if it has one. */
  private String add(int line, JsonNode step, boolean last) {
    if (trace.settings().separateClients() && step.path("client").asInt() != client) {
      client = step.path("client").asInt();
      calls.append("    client(").append(client).append(");\n");
    }
    CallSource source = iceberg ? IcebergSource.of(catalog.type(), step) : CallSource.of(catalog.type(), step);
    boolean inDoubt = source.table() != null && step.path("error").asText().equals("Unknown");
    String body = inDoubt ? "showWritten(" + source.table() + ")" : source.body();
    String call = "call(" + JavaText.literal(Trace.labelOf(step)) + ", () -> " + body + ")";
    String outcome = step.has("error") ? "error " + Json.text(step, "error")
        : step.has("ok") ? source.outcome().apply(step.get("ok")) : null;
    calls.append("    ").append(last ? "boolean same = " + call + ".equals(RECORDED)" + classTest(step) + ";"
        : earlierCall(line, call, outcome)).append("\n");
    if (!trace.isGroundwork(line) && (last || !step.has("error"))) {
      Trace.dropOf(step).ifPresent(drop ->
          calls.append("    dropLater(() -> ").append(CallSource.of(catalog.type(), drop).body()).append(");\n"));
    }
    return outcome;
  }

  /** Any crash is `Other`, so only its class tells this one from another. No program throws the bridge's classes. */
  private static String classTest(JsonNode step) {
    return Trace.exceptionOf(step).filter(type -> Trace.isBareFailure(step) && !type.startsWith("catspec."))
        .map(type -> ValueSource.BREAK + "&& threw(" + JavaText.literal(type) + ")").orElse("");
  }

  /** A call before the last has to end as it did. From the fault on, a fix may change that. */
  private String earlierCall(int line, String call, String outcome) {
    if (List.of(Errors.SET_UP, Errors.TRANSIENT).contains(trace.steps().get(line).path("attribution").asText())) {
      // It may have had an effect, and may well fail in the same way again.
      return "try { " + call + "; } catch (IllegalStateException asRecorded) { System.out.println(asRecorded); }";
    }
    if (outcome == null || trace.isGroundwork(line)) {
      return call + ";";
    }
    String ending = JavaText.literal(Shorthand.endingOf(outcome));
    return line < trace.lineAtFault() ? "require(" + ending + ", " + call + ");"
        : "if (!endingOf(" + call + ").equals(" + ending + ")) { return false; }";
  }

  private String opening(boolean race) {
    JsonNode finding = trace.header().path("finding");
    List<String> lines = new ArrayList<>(List.of(catalog.type().getName()));
    for (String key : List.of("rule", "statement", "allowed")) {
      JsonNode value = finding.path(key);
      if (finding.hasNonNull(key)) {
        lines.add(key + ": " + (value.isTextual() ? value.asText() : value.toString()));
      }
    }
    lines.add((race ? "Exits with 1 if a round of the race ends as recorded, and with 0 if none does."
        : "Exits with 1 if the calls end as recorded, with 0 if they do not, and with 2 if it cannot tell.")
        + " On Spark " + SparkRelease.CONTRACT + ":");
    lines.add("  java --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED"
        + " -cp \"$SPARK_HOME/jars/*:CATALOG.jar\" Reproduction.java");
    return lines.stream().map(line -> JavaText.comment(line) + "\n").collect(Collectors.joining());
  }
}
