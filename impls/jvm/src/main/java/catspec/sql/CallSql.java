package catspec.sql;

import catspec.reproduce.quoted.Loads;
import catspec.reproduce.quoted.RowText;
import catspec.reproduce.quoted.SessionFunctions;
import catspec.wire.Json;
import catspec.wire.NameCodec;
import catspec.wire.RowCodec;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/**
 * Says the protocol's calls in Spark SQL, for the current catalog. Each statement is one line. A call that gets none
 * throws Inexpressible.
 */
public final class CallSql {
  /** Spark keeps these names for its own views, functions and variables. */
  private static final Set<String> SPARKS_OWN = Set.of("global_temp", "session", "system", "builtin");
  /** Spark fills these in from the session. */
  private static final List<String> VIEW_DETAILS = List.of(
      "currentCatalog", "currentNamespace", "sqlConfigs", "schemaMode", "queryColumnNames", "viewDependencies");

  private final CatalogManager catalogs;

  public CallSql(CatalogManager catalogs) {
    this.catalogs = catalogs;
  }

  /** The statement that makes a write; none for a batch that no statement sends. One that stages also commits. */
  public Optional<String> write(JsonNode call) {
    Optional<String> sql = call.has("changes")
        ? changes(call).together(columnsOf(call)).map(clause -> alter(call) + clause) : Optional.of(plainWrite(call));
    return sql.map(SqlText::oneLine);
  }

  /** The statement that stages a table as the call does, and then aborts it. */
  public String abort(JsonNode call) {
    return SqlText.oneLine(StagedSql.abortedStatement(call, ident(call)));
  }

  /** The query that the statement for a view has in the place of the view's own. */
  public static String queryOf(JsonNode view) {
    return DefinitionSql.typedQuery(view);
  }

  /** A statement for each change of a batch; none for any other write. */
  public List<String> oneByOne(JsonNode call) {
    return call.path("changes").size() < 2 ? List.of()
        : changes(call).oneByOne().stream().map(clause -> SqlText.oneLine(alter(call) + clause)).toList();
  }

  /** Whether the statement for a write hands the catalog all that the call does. */
  public static boolean isExact(JsonNode call) {
    return !List.of("createTableLike", "replaceView").contains(Json.text(call, "op"))
        && VIEW_DETAILS.stream().allMatch(key -> isBlank(call.path("view").path(key)))
        && call.findValues("properties").stream().noneMatch(properties -> properties.has("owner"));
  }

  /** The statements that show what a read gives, the plainest first. */
  public List<String> read(JsonNode call) {
    String op = Json.text(call, "op");
    Stream<String> statements = switch (op) {
      case "listNamespaces" -> Stream.of("SHOW NAMESPACES" + (call.path("namespace").isEmpty() ? "" : in(call)));
      case "listTables", "listTableSummaries", "listRelationSummaries" -> Stream.of("SHOW TABLES" + in(call));
      case "listViews" -> Stream.of("SHOW VIEWS" + in(call));
      case "namespaceExists", "loadNamespaceMetadata" -> Stream.of("DESCRIBE NAMESPACE EXTENDED " + namespace(call));
      case "tableExists", "viewExists" -> Stream.of("DESCRIBE " + ident(call));
      case "loadTable", "loadView", "loadRelation" -> load(call);
      case "readRows", "pruneColumns" -> Stream.of(select(call));
      case "listFunctions" -> Stream.of("SHOW USER FUNCTIONS" + in(call));
      // Only the session catalog's functions can be described.
      case "functionExists", "loadFunction" ->
          Stream.of("SELECT " + ident(call) + "()", "DESCRIBE FUNCTION " + ident(call));
      default -> throw Inexpressible.here(op);
    };
    return statements.map(SqlText::oneLine).toList();
  }

  private Stream<String> load(JsonNode call) {
    if (call.hasNonNull("timestamp") || call.hasNonNull("version") || !call.path("writePrivileges").isEmpty()) {
      // Versions and times differ from run to run, so no script could name them.
      throw Inexpressible.here("a load by version, by time or for writing");
    }
    // Only the second shows NOT NULL.
    return Stream.of("DESCRIBE EXTENDED " + ident(call), "SHOW CREATE TABLE " + ident(call));
  }

  private String select(JsonNode call) {
    if (call.hasNonNull("version")) {
      throw Inexpressible.here("a read by version");
    }
    List<String> columns = Stream.concat(RowCodec.projectedColumns(call).stream(),
        RowCodec.projectedMetadata(call).stream().map(names -> names.get(0))).map(SqlText::name).toList();
    return "SELECT " + (columns.isEmpty() ? "*" : String.join(", ", columns)) + " FROM " + ident(call);
  }

  private String plainWrite(JsonNode call) {
    String op = Json.text(call, "op");
    JsonNode view = call.path("view");
    return switch (op) {
      case "createNamespace" ->
          "CREATE NAMESPACE " + namespace(call) + DefinitionSql.namespace(call.path("properties"));
      case "dropNamespace" ->
          "DROP NAMESPACE " + namespace(call) + (call.path("cascade").asBoolean() ? " CASCADE" : "");
      case "createTable" -> (call.path("replace").asBoolean() ? "CREATE OR REPLACE TABLE " : "CREATE TABLE ")
          + ident(call) + DefinitionSql.table(call.path("table"));
      case "createTableLike" -> "CREATE TABLE " + ident(call) + " LIKE " + relation(call.path("source"))
          + DefinitionSql.storage(call.path("table").path("properties"), "");
      case "renameTable" -> "ALTER TABLE " + ident(call) + renameTo(call);
      case "dropTable" -> "DROP TABLE " + ident(call);
      case "purgeTable" -> "DROP TABLE " + ident(call) + " PURGE";
      case "invalidateTable" -> "REFRESH TABLE " + ident(call);
      case "commitData" -> insert(call);
      case "stageCreate", "stageReplace", "stageCreateOrReplace" -> StagedSql.statement(call, ident(call));
      case "createFunction", "dropFunction" ->
          SessionFunctions.functionStatement(op.equals("createFunction"), ident(call));
      case "createView" -> "CREATE VIEW " + ident(call) + DefinitionSql.view(view);
      case "createOrReplaceView" -> "CREATE OR REPLACE VIEW " + ident(call) + DefinitionSql.view(view);
      case "replaceView" -> "ALTER VIEW " + ident(call) + DefinitionSql.query(view);
      case "renameView" -> "ALTER VIEW " + ident(call) + renameTo(call);
      case "dropView" -> "DROP VIEW " + ident(call);
      default -> throw Inexpressible.here(op);
    };
  }

  private static ChangeSql changes(JsonNode call) {
    return new ChangeSql(call.path("changes"), call.has("ident") ? "TBLPROPERTIES" : "PROPERTIES");
  }

  private String alter(JsonNode call) {
    return (call.has("ident") ? "ALTER TABLE " + ident(call) : "ALTER NAMESPACE " + namespace(call)) + " ";
  }

  private String renameTo(JsonNode call) {
    if (call.path("to").size() == 1 && call.path("ident").size() > 1) {
      throw Inexpressible.inSql("a rename out of every namespace");
    }
    // Spark takes no catalog's name here, and Iceberg's extensions look for one.
    String to = SqlText.path(call.path("to"));
    if (Json.text(call, "op").equals("renameView") && !to.equals(relation(call.path("to")))) {
      throw Inexpressible.here("the rename of a view to a name that could be read as a catalog's");
    }
    return " RENAME TO " + to;
  }

  private String insert(JsonNode call) {
    String name = ident(call);
    try {
      return RowText.insertStatement(name, table(call).columns(), RowCodec.decode(call.path("row")));
    } catch (Exception e) {
      throw Inexpressible.here("an INSERT into a table that does not load, or of a row that does not fit");
    }
  }

  private Supplier<List<String>> columnsOf(JsonNode call) {
    return () -> {
      try {
        return Stream.of(table(call).columns()).map(Column::name).toList();
      } catch (Exception missing) {
        return List.of();
      }
    };
  }

  private Table table(JsonNode call) throws Exception {
    return Loads.load((TableCatalog) catalogs.currentCatalog(), NameCodec.identifier(call, "ident"));
  }

  private String in(JsonNode call) {
    return " IN " + namespace(call);
  }

  private String namespace(JsonNode call) {
    if (call.path("namespace").isEmpty()) {
      throw Inexpressible.here("the root namespace");
    }
    return inThisCatalog(call.path("namespace"));
  }

  private String ident(JsonNode call) {
    return relation(call.path("ident"));
  }

  private String relation(JsonNode parts) {
    if (parts.size() == 1 && catalogs.currentNamespace().length > 0) {
      throw Inexpressible.here("a name outside every namespace");
    }
    return inThisCatalog(parts);
  }

  /** Spark reads the first part of a name as a catalog if it can, so such a name gets the catalog's before it. */
  private String inThisCatalog(JsonNode parts) {
    String first = parts.path(0).asText();
    // With a dot in it, the very search for such a catalog fails.
    boolean ambiguous = first.contains(".") || SPARKS_OWN.contains(first.toLowerCase(Locale.ROOT))
        || catalogs.isCatalogRegistered(first);
    return (ambiguous ? SqlText.name(catalogs.currentCatalog().name()) + "." : "") + SqlText.path(parts);
  }

  private static boolean isBlank(JsonNode value) {
    return value.isTextual() ? value.asText().isEmpty() : value.isEmpty();
  }
}
