package catspec.bridge;

import catspec.reproduce.quoted.Outcomes;
import catspec.reproduce.quoted.TableRows;
import catspec.sql.CallSql;
import catspec.sql.Execution;
import catspec.sql.Inexpressible;
import catspec.wire.Errors;
import catspec.wire.Json;
import catspec.wire.RowCodec;
import catspec.wire.Secrets;
import catspec.wire.SparkRelease;
import catspec.wire.Untranslatable;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/**
 * One call made through SQL, on the session's own instance of the catalog. It comes as the `name` of an `option`, after
 * {@link #PREFIX} or {@link #ABORT_PREFIX}, and the result is the JSON text of its account. sql_catalog.h explains the
 * keys.
 */
final class SqlCall {
  private static final String PREFIX = "catspec.sql:";
  /** For a call that stages a table, which the statement is to abort. */
  private static final String ABORT_PREFIX = "catspec.sql-abort:";
  /** The query of each view's call, by the one that its statement had. */
  private static final Map<String, String> QUERIES = new ConcurrentHashMap<>();

  private final Operations operations;
  private final Client client;
  private final SparkSession session;
  private final ObjectNode call;
  /** The call without its secrets. The account has the statements for this one. */
  private final ObjectNode shown;
  private final String op;
  private final ObjectNode account = Json.object().put("course", "reached");
  private final ArrayNode statements = account.putArray("statements");

  private SqlCall(Operations operations, Client client, ObjectNode call) {
    this.operations = operations;
    this.client = client;
    this.call = call;
    session = client.instance().session();
    shown = call.deepCopy();
    new Secrets().maskLine(shown);
    op = Json.text(call, "op");
  }

  static void addTo(Operations all) {
    all.read("option", (client, option) -> {
      String name = option.path("name").asText();
      boolean aborts = name.startsWith(ABORT_PREFIX);
      if (!name.startsWith(PREFIX) && !aborts) {
        throw new Untranslatable("Spark has no way to ask a catalog for an option");
      }
      return new SqlCall(all, client, Json.parse(name.substring(name.indexOf(':') + 1))).make(aborts);
    }, account -> TextNode.valueOf(account.toString()));
  }

  private ObjectNode make(boolean aborts) {
    if (SparkRelease.refusesToLoad(client.instance().catalog().getClass())) {
      throw new Untranslatable("Spark refuses to load this catalog");
    }
    session.conf().set(Target.DEFAULT_CATALOG, client.target().registeredName());
    CallSql sql = new CallSql(session.sessionState().catalogManager());
    ObjectNode settings = account.putObject("settings");
    client.target().asDefaultCatalog().forEach((key, value) -> settings.put(key, new Secrets().mask(key, value)));
    try {
      if (aborts) {
        abort(sql);
      } else if (operations.writes(op)) {
        write(sql);
      } else {
        read(sql);
      }
    } catch (Inexpressible e) {
      end(e.isCertain() ? "barred" : "unclear", e.getMessage());
    } catch (Untranslatable e) {
      end("unclear", e.getMessage());
    }
    return account;
  }

  private void abort(CallSql sql) {
    account.put("exact", CallSql.isExact(call) && call.path("row").isEmpty());
    Execution execution = run(sql.abort(call), sql.abort(shown));
    if (!execution.failed()) {
      end("unclear", "a statement succeeds whose query was to fail");
    } else if (!execution.failedOnPurpose()) {
      execution.thrownInStaging(op).ifPresentOrElse(
          thrown -> Errors.put(account.putObject("reply"), thrown), () -> endBeforeCatalog(execution));
    }
  }

  private void write(CallSql sql) {
    account.put("exact", CallSql.isExact(call));
    Optional<String> whole = sql.write(call);
    if (call.has("view")) {
      QUERIES.put(CallSql.queryOf(call.get("view")), call.get("view").path("queryText").asText());
    }
    List<String> parts = sql.oneByOne(call);
    if (whole.isPresent()) {
      Execution execution = run(whole.get(), sql.write(shown).orElseThrow());
      // Spark resolves a statement's changes against the table as it was, so it may take them only one by one.
      if (!execution.failed() || execution.thrownBy(op).isPresent() || parts.isEmpty()) {
        settleWrite(execution);
        return;
      }
      statements.removeAll();
    }
    account.put("split", true);
    List<String> shownParts = sql.oneByOne(shown);
    for (int index = 0; index < parts.size(); index++) {
      Execution execution = run(parts.get(index), shownParts.get(index));
      if (execution.failed()) {
        settleWrite(execution);
        return;
      }
    }
  }

  private void settleWrite(Execution execution) {
    if (!execution.failed()) {
      return;
    }
    Optional<Throwable> thrown = execution.thrownBy(op);
    if (op.equals("dropNamespace") && execution.condition().equals("SCHEMA_NOT_EMPTY")) {
      // Spark puts this in the place of a NonEmptyNamespaceException, so a user of SQL cannot tell the two apart.
      account.putObject("reply").put("error", "NonEmptyNamespace").put("message", Errors.describe(execution.failure()));
    } else if (thrown.isPresent()) {
      Errors.put(account.putObject("reply"), thrown.get());
      account.put("explained", execution.isExplained());
    } else {
      endBeforeCatalog(execution);
    }
  }

  /** The reply is the catalog's own, since rows say less. Only statements that show the same count. */
  private void read(CallSql sql) {
    ObjectNode reply = operations.answer(client, call);
    account.set("reply", reply);
    // Else the catalog would be blamed for the casts. The second key is in Iceberg's metadata.
    for (String key : List.of("queryText", "sql")) {
      reply.findParents(key).stream().filter(view -> QUERIES.containsKey(view.get(key).asText()))
          .forEach(view -> ((ObjectNode) view).put(key, QUERIES.get(view.get(key).asText())));
    }
    List<String> all = sql.read(call);
    List<Execution> executions = new ArrayList<>();
    for (String statement : reply.has("error") ? all.subList(0, 1) : all) {
      Execution execution = Execution.of(session, statement);
      executions.add(execution);
      if (agrees(execution, reply)) {
        note(statement, execution);
      }
    }
    if (statements.isEmpty()) {
      endUnseen(executions.get(0), reply);
    }
    if (op.equals("listTableSummaries") && !SparkRelease.asksForTableSummaries(client.tables().getClass())) {
      end("barred", "no statement calls listTableSummaries");
    }
  }

  private boolean agrees(Execution execution, ObjectNode reply) {
    JsonNode result = reply.path("ok");
    String error = reply.path("error").asText();
    if (execution.failed()) {
      // The bridge reads rows with such a statement itself.
      return (op.equals("readRows") || execution.thrownBy(op).isPresent()) && reply.has("error")
          || execution.failedWith(reply.path("message").asText())
          || execution.condition().matches(".*_NOT_FOUND|UNRESOLVED_ROUTINE")
          && (error.startsWith("NoSuch") || !result.asBoolean(true));
    }
    if (op.equals("pruneColumns")) {
      // Rows do not show which columns the scan had.
      return false;
    }
    if (!result.isArray()) {
      return !reply.has("error") && result.asBoolean(true);
    }
    if (op.equals("readRows")) {
      return Outcomes.showRows(Json.list(result, RowCodec::decode))
          .equals(Outcomes.showRows(execution.rows().stream().map(TableRows::valuesOf).toList()));
    }
    boolean namespaces = op.equals("listNamespaces");
    List<String> listed = Json.list(result, entry -> {
      String[] name = Json.strings(entry.isArray() ? entry : entry.path("ident"));
      return namespaces ? QuotingUtils.quoted(name) : name[name.length - 1];
    });
    Stream<String> shownNames = execution.rows().stream().map(row -> op.equals("listFunctions")
        ? row.getString(0).replaceFirst(".*\\.", "") : row.getString(namespaces ? 0 : 1));
    return listed.stream().sorted().toList().equals(shownNames.sorted().toList());
  }

  private void endUnseen(Execution execution, ObjectNode reply) {
    // Many statements ask whether a name exists, so that one of them does not proves nothing.
    if (execution.failed() && reply.has("error") && !op.endsWith("Exists")) {
      endBeforeCatalog(execution);
    } else if (!execution.failed() && reply.has("error") && op.startsWith("list")) {
      end("barred", "the one statement that lists these succeeds where " + op + " fails");
    } else {
      end("unclear", "its statement shows something other than " + op + " gives");
    }
  }

  private void endBeforeCatalog(Execution execution) {
    if (execution.isRefusal()) {
      account.put("lookUp", execution.failedOnLookUp());
      end("barred", "Spark itself refuses the statement, with " + execution.summary());
    } else {
      end("unclear", "the statement fails outside " + op + ", with " + execution.summary());
    }
  }

  private Execution run(String statement, String shownStatement) {
    Execution execution = Execution.of(session, statement);
    note(shownStatement, execution);
    return execution;
  }

  private void note(String statement, Execution execution) {
    Json.putIfSet(statements.addObject().put("sql", statement), "failure",
        execution.failed() ? Errors.describe(execution.failure()) : null);
  }

  private void end(String course, String why) {
    account.put("course", course).put("why", why);
  }
}
