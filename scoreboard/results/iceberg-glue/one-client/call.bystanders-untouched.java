// org.apache.iceberg.spark.SparkCatalog
// rule: call.bystanders-untouched
// statement: A call changes only the objects that it names.
// allowed: the table
// Exits with 1 if the calls end as recorded, with 0 if they do not, and with 2 if it cannot tell. On Spark 4.1:
//   java --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED -cp "$SPARK_HOME/jars/*:CATALOG.jar" Reproduction.java
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;
import java.util.stream.*;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.*;
import org.apache.spark.sql.catalyst.util.*;
import org.apache.spark.sql.connector.catalog.*;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.connector.expressions.*;
import org.apache.spark.sql.connector.read.*;
import org.apache.spark.sql.types.*;

class Reproduction {
  static final String RECORDED = "error Other";

  static boolean calls() throws Exception {
    require("ok", call("createNamespace a", () -> { namespaces().createNamespace(new String[] {"a"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"a"}, false));
    require("ok", call("createIcebergTable a.t", () -> showIcebergTable(asTable(catalog, send(catalog, "createIcebergTable", ident("a", "t"),
        inThisRun("{\"name\":\"t\",\"schema\":{\"type\":\"struct\",\"schema-id\":0,\"fields\":[{\"id\":4,\"name\":\"day\",\"required\":false,\"type\":\"date\"}]},\"properties\":{},\"stage-create\":false}"))))));
    dropLater(() -> tables().dropTable(ident("a", "t")));
    if (!endingOf(call("registerTable b.u", () -> showIcebergTable(asTable(catalog, send(catalog, "registerTable", ident("b", "u"),
        inThisRun("{\"name\":\"u\",\"metadata-location\":\"{place 3}\"}")))))).equals("error")) { return false; }
    if (!endingOf(call("invalidateTable a.t", () -> { tables().invalidateTable(ident("a", "t")); return "ok"; })).equals("ok")) { return false; }
    boolean same = call("loadTable a.t", () -> showIcebergTable(load(tables(), ident("a", "t")))).equals(RECORDED)
        && threw("org.apache.iceberg.exceptions.NotFoundException");
    return same;
  }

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

  static final String NAME = "catspec";
  static String store;
  static CatalogPlugin catalog;
  static SparkSession spark;

  static void setUp() throws Exception {
    store = Files.createTempDirectory("catalog").toString();
    Files.createDirectory(Path.of(store, "warehouse"));
    spark = SparkSession.builder()
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.master", "local[1]")
        .config("spark.sql.adaptive.enabled", "false")
        .config("spark.sql.artifact.isolation.enabled", "false")
        .config("spark.sql.catalog.catspec", "org.apache.iceberg.spark.SparkCatalog")
        .config("spark.sql.catalog.catspec.client.region", "us-east-1")
        .config("spark.sql.catalog.catspec.glue.endpoint", "http://127.0.0.1:26822")
        .config("spark.sql.catalog.catspec.s3.endpoint", "http://127.0.0.1:26822")
        .config("spark.sql.catalog.catspec.s3.path-style-access", "true")
        .config("spark.sql.catalog.catspec.type", "glue")
        .config("spark.sql.catalog.catspec.warehouse", "s3://lake/glue")
        .config("spark.sql.codegen.wholeStage", "false")
        .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
        .config("spark.sql.shuffle.partitions", "1")
        .config("spark.sql.variable.substitute", "false")
        .config("spark.sql.warehouse.dir", store + "/warehouse")
        .config("spark.ui.enabled", "false")
        .getOrCreate();
    open();
  }

  static void open() throws Exception {
    spark = spark.newSession();
    SparkSession.setActiveSession(spark);
    catalog = spark.sessionState().catalogManager().catalog(NAME);
  }

  static SupportsNamespaces namespaces() { return (SupportsNamespaces) catalog; }

  static TableCatalog tables() { return (TableCatalog) catalog; }

  static final Set<String> MENTIONED = Set.of();

  /** What the latest call threw, and its causes. */
  static final List<Throwable> THROWN = new ArrayList<>();

  static final Deque<Callable<Object>> CLEAN_UP = new ArrayDeque<>();

  static Identifier ident(String... parts) {
    return Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]);
  }

  static Map<String, String> map(String... keysAndValues) {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  /** Makes a call and prints its outcome. A failure that is not the catalog's doing ends the program. */
  static String call(String label, Callable<Object> call) {
    String outcome;
    String detail = "";
    THROWN.clear();
    try {
      outcome = String.valueOf(call.call());
    } catch (Throwable e) {
      if (causeLike(SET_UP + "|" + TRANSIENT, e).isPresent()) {
        throw new IllegalStateException(label + " failed for want of a class, a connection, memory or disk", e);
      }
      outcome = "error " + (causeLike(IN_DOUBT, e).isPresent() ? "Unknown"
          : causeLike(DENIED, e).isPresent() ? "Unsupported" : errorName(e));
      detail = " (" + e + ")";
      THROWN.addAll(causes(e));
    }
    System.out.println((label + " -> " + outcome + detail).replaceAll("\\p{Cc}", " "));
    return outcome;
  }

  /** Whether the latest call failed with that class. Hive and others keep a cause only as text. */
  static boolean threw(String type) {
    return THROWN.stream().anyMatch(e -> e.getClass().getName().equals(type) || e.toString().contains(type + ": "));
  }

  /** For a call that prepares the fault. Going on would prove nothing, and might touch what is not ours. */
  static void require(String ending, String outcome) {
    if (!endingOf(outcome).equals(ending)) {
      throw new IllegalStateException("cannot tell: that call ended with " + ending + " when it was recorded");
    }
  }

  /** Keeps the drop of what the latest call has made, if it succeeded. */
  static void dropLater(Callable<Object> drop) {
    if (THROWN.isEmpty()) {
      CLEAN_UP.push(drop);
    }
  }

  static void dropAll() {
    for (Callable<Object> drop : CLEAN_UP) {
      try {
        drop.call();
      } catch (Throwable e) {
        System.err.println("clean-up: " + e.getClass().getName());
      }
    }
  }

  static String endingOf(String outcome) {
    return outcome.startsWith("error ") ? "error" : outcome.equals("false") ? outcome : "ok";
  }

  static Table load(TableCatalog catalog, Identifier ident) throws Exception {
    return catalog.loadTable(ident);
  }

  /** Gives the TableMetadata or ViewMetadata of the response. */
  static Object send(CatalogPlugin plugin, String op, Identifier ident, String body) throws Exception {
    Object request = parseRequest(op, body);
    try {
      Object response = handle(invoke(plugin, "icebergCatalog"), op,
          invoke(plugin, "buildIdentifier", ident), request);
      return invoke(response, op.endsWith("View") ? "metadata" : "tableMetadata");
    } catch (RuntimeException e) {
      throw inSparksTerms(e, ident, op.endsWith("View"));
    }
  }

  static Object parseRequest(String op, String body) {
    JsonNode json = readJson(body);
    for (JsonNode update : json.has("updates") ? json.get("updates") : List.of(json)) {
      for (String key : List.of("snapshot", "view-version")) {
        if (update.get(key) instanceof ObjectNode timed && !timed.has("timestamp-ms")) {
          timed.put("timestamp-ms", System.currentTimeMillis());
        }
      }
    }
    Class<?> type = iceberg("rest.requests." + switch (op) {
      case "createIcebergTable", "stageIcebergTable" -> "CreateTableRequest";
      case "createIcebergView" -> "CreateViewRequest";
      case "registerTable" -> "RegisterTableRequest";
      case "registerView" -> "RegisterViewRequest";
      default -> "UpdateTableRequest";
    });
    Object mapper = invoke(iceberg("rest.RESTObjectMapper"), "mapper");
    try {
      return invoke(mapper, "readValue", json.toString(), type);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("Iceberg cannot parse the request", e);
    }
  }

  static Object handle(Object cached, String op, Object name, Object request) {
    Class<?> handlers = iceberg("rest.CatalogHandlers");
    Object namespace = invoke(name, "namespace");
    // The cache holds no views, and its transactions hide the operations that a staged table is committed with.
    Object inner = isIceberg(cached, "CachingCatalog") ? fieldOf(cached, "catalog") : cached;
    if (op.endsWith("View") && !iceberg("catalog.ViewCatalog").isInstance(inner)) {
      throw new UnsupportedOperationException(inner.getClass().getName() + " has no views");
    }
    return switch (op) {
      case "createIcebergTable" -> invoke(handlers, "createTable", cached, namespace, request);
      case "stageIcebergTable" -> invoke(handlers, "stageTableCreate", cached, namespace, request);
      case "registerTable" -> invoke(handlers, op, cached, namespace, request);
      case "createIcebergView" -> invoke(handlers, "createView", inner, namespace, request);
      case "registerView" -> invoke(handlers, op, inner, namespace, request);
      case "updateView" -> invoke(handlers, op, inner, name, request);
      default -> {
        if (!(Boolean) invoke(handlers, "isCreate", request)) {
          // As in Iceberg's own appends, the cached table is refreshed, and then takes the commit.
          invoke(invoke(cached, "loadTable", name), "refresh");
          yield invoke(handlers, "updateTable", cached, name, request);
        }
        Object response = invoke(handlers, "updateTable", inner, name, request);
        // The cache's own transaction ends with this.
        invoke(cached, "invalidateTable", name);
        yield response;
      }
    };
  }

  /** What SparkCatalog's own methods make of such a failure. */
  static Exception inSparksTerms(RuntimeException e, Identifier ident, boolean view) {
    if (isIceberg(e, "exceptions.ValidationException")) {
      Exception invalid = new IllegalArgumentException(e.getMessage(), e);
      invalid.setStackTrace(e.getStackTrace());
      return invalid;
    }
    if (isIceberg(e, "exceptions.AlreadyExistsException")) {
      return view ? new ViewAlreadyExistsException(ident) : new TableAlreadyExistsException(ident);
    }
    return isIceberg(e, "exceptions.NoSuchTableException") ? new NoSuchTableException(ident)
        : isIceberg(e, "exceptions.NoSuchViewException") ? new NoSuchViewException(ident)
        : isIceberg(e, "exceptions.NoSuchNamespaceException")
            ? new NoSuchNamespaceException(ident.namespace()) : e;
  }

  static final ObjectMapper MAPPER = new ObjectMapper();

  static ObjectNode readJson(String text) {
    return (ObjectNode) unwrapped(() -> MAPPER.readTree(text));
  }

  /** The table that SparkCatalog would give for this TableMetadata. */
  static Table asTable(CatalogPlugin plugin, Object metadata) {
    Object operations = construct(iceberg("StaticTableOperations"), metadata, null, null);
    Object table = construct(iceberg("BaseTable"), operations, plugin.name());
    Class<?> type = iceberg("spark.source.SparkTable");
    return (Table) (isPinned() ? construct(type, table) : construct(type, table, false));
  }

  /** Whether a SparkTable keeps to the state that was loaded, as in Iceberg's builds from Spark 4.1 on. */
  static boolean isPinned() {
    return Stream.of(iceberg("spark.source.SparkTable").getDeclaredFields())
        .anyMatch(field -> field.getName().equals("timeTravel"));
  }

  /** The metadata of a table or view, as in a reply. Null for a metadata table, a branch or a table of the past. */
  static ObjectNode metadataOf(Object relation) {
    boolean view = isIceberg(relation, "spark.source.SparkView");
    boolean table = isIceberg(relation, "spark.source.SparkTable")
        && fieldOf(relation, "branch") == null
        && fieldOf(relation, isPinned() ? "timeTravel" : "snapshotId") == null;
    Object inner = view || table ? invoke(relation, view ? "view" : "table") : null;
    if (!isIceberg(inner, view ? "view.BaseView" : "BaseTable")) {
      return null;
    }
    Object metadata = invoke(invoke(inner, "operations"), "current");
    Class<?> parser = iceberg(view ? "view.ViewMetadataParser" : "TableMetadataParser");
    ObjectNode json = readJson((String) invoke(parser, "toJson", metadata));
    json.remove("properties");
    return invoke(metadata, "metadataFileLocation") instanceof String file
        ? json.put("metadata-location", file) : json;
  }

  static final List<String> IDS = new ArrayList<>();

  static final List<String> VERSIONS = new ArrayList<>();

  static String showSorted(Stream<?> items) {
    return items.map(String::valueOf).sorted().toList().toString();
  }

  /** Leaves out the keys that the catalog adds, and hides paths, times and owners that it chose. */
  static String showProperties(Map<String, String> properties) {
    return showSorted(properties.entrySet().stream().filter(p -> MENTIONED.contains(p.getKey()) && p.getValue() != null)
        .map(p -> !MENTIONED.contains(p.getValue()) && p.toString().matches("owner=.*|.*=.*(/|\\d{10}).*")
            ? p.getKey() + "=*" : p.getKey() + "=" + p.getValue()));
  }

  static String showType(DataType type, boolean nullable, String comment) {
    String text = type instanceof StructType s ? "struct" + Stream.of(s.fields())
            .map(f -> f.name() + " " + showType(f.dataType(), f.nullable(), f.getComment().getOrElse(() -> null)))
            .toList()
        : type instanceof ArrayType a ? "array<" + showType(a.elementType(), a.containsNull(), null) + ">"
        : type instanceof MapType m ? "map<" + showType(m.keyType(), true, null) + ", "
            + showType(m.valueType(), m.valueContainsNull(), null) + ">"
        : CharVarcharUtils.replaceCharVarcharWithString(type).typeName();
    return text + (nullable ? "" : " not null") + (comment == null ? "" : " comment '" + comment + "'");
  }

  /** Spark also takes a default from here, and before 4.1 leaves it here unless old rows have a default too. */
  static String defaultIn(Metadata metadata) {
    return metadata.contains("CURRENT_DEFAULT") ? metadata.getString("CURRENT_DEFAULT") : null;
  }

  static String showColumns(Column[] columns) {
    return Stream.of(columns).map(c -> {
      Metadata metadata = Metadata.fromJson(Objects.requireNonNullElse(c.metadataInJSON(), "{}"));
      String declared = CharVarcharUtils.getRawTypeString(metadata).getOrElse(c.dataType()::catalogString);
      String byDefault = c.defaultValue() != null ? c.defaultValue().getSql() : defaultIn(metadata);
      return c.name() + " " + showType(c.dataType(), c.nullable(), c.comment())
          + (declared.contains("char(") ? " as " + declared : "")
          + (byDefault == null ? "" : " default " + byDefault)
          + (c.generationExpression() == null ? "" : " generated " + c.generationExpression())
          + (identityOf(c) == null ? "" : " " + identityOf(c));
    }).toList().toString();
  }

  /** Ids and versions differ from run to run, so they are numbered as they appear. */
  static synchronized String showToken(String label, List<String> seen, String token) {
    if (token != null && !seen.contains(token)) {
      seen.add(token);
    }
    return token == null ? "" : " " + label + " #" + (seen.indexOf(token) + 1);
  }

  static String showTable(Table t) {
    return t == null ? "null" : showTable(t.columns(), t.properties(), t.partitioning()) + showDetails(t);
  }

  static String showTable(Column[] columns, Map<String, String> properties, Transform[] partitioning) {
    return "table " + showColumns(columns) + " properties " + showProperties(properties) + Stream.of(partitioning)
        .map(p -> " by " + p.name() + showSorted(Stream.of(p.arguments()).map(
            a -> a instanceof NamedReference r ? List.of(r.fieldNames()) : a.describe())))
        .collect(Collectors.joining());
  }

  /** The uuids, locations and metadata files, in the order in which they first appeared. */
  static final List<String> PLACES = new ArrayList<>();

  static final AtomicLong LAST_UPDATED = new AtomicLong();

  /** Fills in `{place N}`, and `"{time N}"`, which is N ms after the last update that a reply showed. */
  static String inThisRun(String request) {
    return Pattern.compile("\\{place (\\d+)}|\"\\{time (-?\\d+)}\"").matcher(request).replaceAll(mark -> {
      if (mark.group(1) == null) {
        return String.valueOf(LAST_UPDATED.get() + Long.parseLong(mark.group(2)));
      }
      String quoted = TextNode.valueOf(PLACES.get(Integer.parseInt(mark.group(1)) - 1)).toString();
      return Matcher.quoteReplacement(quoted.substring(1, quoted.length() - 1));
    });
  }

  static String showIcebergTable(Table table) {
    return showTable(table) + showMetadata(metadataOf(table));
  }

  static String showMetadata(JsonNode metadata) {
    if (metadata == null) {
      return "";
    }
    LAST_UPDATED.set(metadata.path("last-updated-ms").asLong(LAST_UPDATED.get()));
    StringBuilder text = new StringBuilder();
    for (String key : List.of("table-uuid", "view-uuid", "location", "metadata-location")) {
      if (metadata.hasNonNull(key)) {
        text.append(showToken(key, PLACES, metadata.get(key).asText().replaceFirst("/+$", "")));
      }
    }
    return text + " " + showJson(metadata) + " earlier files " + metadata.path("metadata-log").size();
  }

  /** Leaves out paths, times, summaries, what is empty or zero, and what only repeats another member. */
  static String showJson(JsonNode json) {
    if (json.isArray()) {
      Stream<String> items = StreamSupport.stream(json.spliterator(), false).map(item -> showJson(item));
      return (json.path(0).isNumber() ? items.sorted() : items).toList().toString();
    }
    if (!json.isObject()) {
      // So long a number is an id that Iceberg drew.
      return json.asText().replace(" ", "").replaceFirst("^\\d{13,}$", "*");
    }
    Map<String, String> members = new TreeMap<>();
    json.properties().stream().filter(member -> !member.getKey().matches(".*(uuid|location|-path)|manifest-list"
            + "|metadata-log|(timestamp|last-updated)-ms|summary|schema|partition-spec|current-snapshot-id"))
        .forEach(member -> members.put(member.getKey(), showJson(member.getValue())));
    members.values().removeAll(List.of("", "0", "null", "[]", "{}"));
    return members.toString();
  }

  static Object identityOf(Column column) {
    return column.identityColumnSpec();
  }

  static String showDetails(Table t) {
    return showDetails(t.constraints(), t.id(), t.version());
  }

  static String showDetails(Constraint[] constraints, String id, String version) {
    return Stream.ofNullable(constraints).flatMap(Stream::of).map(c -> " " + c.toDDL()).collect(Collectors.joining())
        + showToken("id", IDS, id) + showToken("version", VERSIONS, version);
  }

  static String errorName(Throwable e) {
    return e instanceof NoSuchNamespaceException || e instanceof NoSuchDatabaseException ? "NoSuchNamespace"
        : e instanceof NamespaceAlreadyExistsException ? "NamespaceAlreadyExists"
        : e instanceof NonEmptyNamespaceException ? "NonEmptyNamespace"
        : e instanceof NoSuchTableException ? "NoSuchTable"
        : e instanceof TableAlreadyExistsException ? "TableAlreadyExists"
        : e instanceof NoSuchViewException ? "NoSuchView"
        : e instanceof ViewAlreadyExistsException ? "ViewAlreadyExists"
        : e instanceof NoSuchFunctionException ? "NoSuchFunction"
        : e instanceof IllegalArgumentException ? "IllegalArgument"
        : e instanceof UnsupportedOperationException ? "Unsupported"
        : "Other";
  }

  static final String SET_UP = "java\\.lang\\.(Linkage|NoClassDefFound|NoSuch(Method|Field)|AbstractMethod"
      + "|ExceptionInInitializer|IncompatibleClassChange|IllegalAccess|Instantiation|UnsatisfiedLink|BootstrapMethod"
      + "|UnsupportedClassVersion|ClassFormat|ClassCircularity|Verify)Error"
      + "|\\.(ClassNotFound|InaccessibleObject)Exception|\\.ServiceConfigurationError";

  static final String TRANSIENT = "\\.OutOfMemoryError|No space left on device|Disk quota exceeded"
      + "|\\[SQLITE_(FULL|NOMEM|BUSY)|\\.(\\w*Timeout|Socket|Connect|NoRouteToHost|UnknownHost|NoHttpResponse"
      + "|ConnectionClosed|TTransport|SQL(Non)?TransientConnection|SQLRecoverable)Exception";

  static final String IN_DOUBT = "[.$](CommitStateUnknown|ServiceFailure|ServiceUnavailable)Exception"
      + "|Unable to process \\(code: (5\\d\\d|408),";

  static final String DENIED =
      "[.$]\\w*(Forbidden|NotAuthorized|AccessControl|AccessDenied|NoPermission)Exception";

  /** The failure and its causes, outermost first. The limit is for a chain that leads back to itself. */
  static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(50).distinct().toList();
  }

  /** The innermost of them that the pattern fits. */
  static Optional<Throwable> causeLike(String pattern, Throwable failure) {
    Pattern wanted = Pattern.compile(pattern);
    return causes(failure).stream().filter(cause -> wanted.matcher(String.valueOf(cause.getMessage())).find()
        || Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass)
            .anyMatch(type -> wanted.matcher(type.getName()).find())).reduce((outer, inner) -> inner);
  }

  static Class<?> iceberg(String name) {
    return (Class<?>) unwrapped(() -> Class.forName("org.apache.iceberg." + name));
  }

  /** Whether the object is of that class, which need not be there. */
  static boolean isA(Object object, String name) {
    return object != null && lineage(object.getClass()).anyMatch(type -> type.getName().equals(name));
  }

  static boolean isIceberg(Object object, String name) {
    return isA(object, "org.apache.iceberg." + name);
  }

  /** Calls a method of an object, or a static method of a class. */
  static Object invoke(Object target, String name, Object... arguments) {
    Class<?> owner = target instanceof Class<?> type ? type : target.getClass();
    Method method = Stream.concat(Stream.of(owner.getMethods()),
            lineage(owner).flatMap(type -> Stream.of(type.getDeclaredMethods())))
        .filter(one -> one.getName().equals(name) && accepts(one, arguments)).findFirst()
        .orElseThrow(() -> new NoSuchMethodError(owner.getName() + "." + name));
    method.setAccessible(true);
    return unwrapped(() -> method.invoke(target, arguments));
  }

  static Object construct(Class<?> type, Object... arguments) {
    return unwrapped(() -> Stream.of(type.getConstructors()).filter(one -> accepts(one, arguments)).findFirst()
        .orElseThrow(() -> new NoSuchMethodError(type.getName() + ".<init>")).newInstance(arguments));
  }

  static Object fieldOf(Object target, String name) {
    Field field = lineage(target.getClass()).flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(one -> one.getName().equals(name)).findFirst()
        .orElseThrow(() -> new NoSuchFieldError(target.getClass().getName() + "." + name));
    field.setAccessible(true);
    return unwrapped(() -> field.get(target));
  }

  static Stream<Class<?>> lineage(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass);
  }

  static boolean accepts(Executable code, Object[] arguments) {
    Class<?>[] types = code.getParameterTypes();
    return types.length == arguments.length && IntStream.range(0, types.length).allMatch(i -> arguments[i] == null
        || types[i].isInstance(arguments[i]) || types[i] == boolean.class && arguments[i] instanceof Boolean);
  }

  static Object unwrapped(Callable<Object> reflection) {
    try {
      return reflection.call();
    } catch (Exception e) {
      Throwable thrown = e instanceof InvocationTargetException ? e.getCause() : e;
      if (thrown instanceof Error error) {
        throw error;
      }
      throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
  }
}
