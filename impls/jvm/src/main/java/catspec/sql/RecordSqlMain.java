package catspec.sql;

import catspec.bridge.CatalogClass;
import catspec.bridge.Sessions;
import catspec.bridge.Settings;
import catspec.wire.Errors;
import catspec.wire.Secrets;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * `RecordSqlMain CLASS SCRIPT TRACE [KEY=VALUE]...`: runs a SQL script with that catalog as the default one, under the
 * agent. Exits with 1 if a statement does not do what the script expects, and with 2 if it cannot start.
 */
public final class RecordSqlMain {
  private static final String CATALOG_NAME = "lake";
  private static final Secrets SECRETS = new Secrets();

  private RecordSqlMain() {}

  public static void main(String[] args) {
    CatalogClass catalog = CatalogClass.findOrExit(args[0]);
    Path script = Path.of(args[1]);
    Path trace = Path.of(args[2]);
    try {
      List<Statement> statements = Statement.split(Files.readAllLines(script));
      SparkSession session = start(catalog, trace, pairs(List.of(args).subList(3, args.length)));
      for (Statement statement : statements) {
        String surprise = run(session, statement);
        if (surprise != null) {
          exit(1, script + ":" + statement.line() + ": " + surprise);
        }
      }
      exit(0, "recorded " + statements.size() + " statements in " + trace);
    } catch (CharacterCodingException e) {
      exit(2, script + " is not UTF-8; save it in that encoding");
    } catch (Exception | LinkageError e) {
      exit(2, Errors.describe(e));
    }
  }

  private static Map<String, String> pairs(List<String> arguments) {
    Map<String, String> options = new HashMap<>();
    for (String argument : arguments) {
      String[] pair = argument.split("=", 2);
      if (pair.length < 2) {
        exit(2, "--conf takes KEY=VALUE");
      }
      options.put(pair[0], pair[1]);
    }
    options.forEach(SECRETS::mask);
    return options;
  }

  private static SparkSession start(CatalogClass catalog, Path trace, Map<String, String> options) throws IOException {
    if (Files.exists(trace)) {
      exit(2, trace + " exists already");
    }
    Settings settings = Settings.of(options);
    String name = catalog.registeredName(CATALOG_NAME);
    Map<String, String> conf = settings.session();
    conf.putAll(catalog.registration(name, settings.catalog()));
    System.setProperty("catspec.catalogs", name);
    System.setProperty("catspec.trace", trace.toString());
    conf.put("spark.sql.defaultCatalog", name);
    SparkSession session = Sessions.start(conf);
    session.sessionState().catalogManager().catalog(name);
    if (!Files.exists(trace)) {
      exit(2, "cannot write " + trace);
    }
    return session;
  }

  /** What went otherwise than the script says, or null. */
  private static String run(SparkSession session, Statement statement) {
    try {
      session.sql(statement.sql()).collectAsList();
      return statement.fails() ? "the statement was to fail, and succeeded" : null;
    } catch (Exception e) {
      return statement.fails() ? null : Errors.describe(e);
    }
  }

  private static void exit(int status, String message) {
    System.err.println("catspec-jvm: " + SECRETS.maskText(message));
    System.exit(status);
  }
}
