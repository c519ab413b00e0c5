// org.apache.spark.sql.connector.catalog.InMemoryTableCatalog
// rule: race.lost-update
// statement: Changes that several clients make to one object at once all take effect, unless they are refused.
// allowed: its rows; but no order of the overlapping calls gives this; in the closest, the row {cqb: 1020} is missing
// Exits with 1 if a round of the race ends as recorded, and with 0 if none does. On Spark 4.2:
//   java --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED -cp "$SPARK_HOME/jars/*:CATALOG.jar" Reproduction.java
import java.lang.reflect.*;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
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
import org.apache.spark.sql.catalyst.util.*;
import org.apache.spark.sql.connector.catalog.*;
import org.apache.spark.sql.connector.expressions.*;
import org.apache.spark.sql.connector.read.*;
import org.apache.spark.sql.types.*;

class Reproduction {
  static final int ROUNDS = 100_000;
  static final int SECONDS = 60;

  /** The steps of a stage are released together. Each has its client, a label and the recorded outcome. */
  static List<List<Step>> stages(Race race) {
    return List.of(
        List.of(
            new Step(0, "createNamespace a", "ok",
                catalog -> { namespaces().createNamespace(new String[] {race.fresh("a")}, map()); return "ok"; })),
        List.of(
            new Step(0, "createTable a.t", "ok",
                catalog -> { tables().createTable(ident(race.fresh("a"), "t"), new TableInfo.Builder()
                    .withColumns(new Column[] {Column.create("cqb", type("integer"))})
                    .withProperties(map()).build()); return "ok"; })),
        List.of(
            new Step(0, "commitData a.t", "ok",
                catalog -> { insertRow(tables(), NAME, ident(race.fresh("a"), "t"), row("cqb", "1010")); return "ok"; })),
        List.of(
            new Step(1, "commitData a.t", "ok",
                catalog -> { insertRow(tables(), NAME, ident(race.fresh("a"), "t"), row("cqb", "1020")); return "ok"; }),
            new Step(3, "alterTable a.t", "ok",
                catalog -> { tables().alterTable(ident(race.fresh("a"), "t"),
                    TableChange.setProperty("kqg", "v")); return "ok"; })),
        List.of(
            new Step(0, "readRows a.t", "[{cqb=1010}]",
                catalog -> showRows(readRows(tables(), NAME, ident(race.fresh("a"), "t"))))));
  }

  static List<Call> cleanUp(Race race) {
    return List.of(
        catalog -> tables().dropTable(ident(race.fresh("a"), "t")),
        catalog -> namespaces().dropNamespace(new String[] {race.fresh("a")}, false));
  }

  static int run() {
    try (Race race = new Race(Reproduction::connect)) {
      setUp();
      return race.repeat(stages(race), cleanUp(race), ROUNDS, SECONDS, 1);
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
        .config("spark.sql.catalog.catspec", "org.apache.spark.sql.connector.catalog.InMemoryTableCatalog")
        .config("spark.sql.codegen.wholeStage", "false")
        .config("spark.sql.defaultColumn.allowedProviders", "in-memory")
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

  static SupportsNamespaces namespaces() { return (SupportsNamespaces) Race.CATALOG.get(); }

  static TableCatalog tables() { return (TableCatalog) Race.CATALOG.get(); }

  static CatalogPlugin connect() throws Exception {
    return catalog;
  }

  interface Call {
    Object on(CatalogPlugin catalog) throws Exception;
  }

  /** Any outcome will do if `recorded` is null. It waits for the steps of its stage, counted from 1, in `after`. */
  record Step(int client, String label, String recorded, Call call, int... after) {}

  record Result(Step step, String outcome, String detail, long nanos) {
    boolean failed() {
      return step.recorded() != null && outcome.equals("failed");
    }
  }

  /** Runs rounds. Each client is a thread, which gets its catalog from `connect`. */
  static final class Race implements AutoCloseable {
    static final ThreadLocal<CatalogPlugin> CATALOG = new ThreadLocal<>();
    private final Map<Integer, ExecutorService> threads = new HashMap<>();
    private final Map<Step, Long> took = new HashMap<>();
    private final Callable<CatalogPlugin> connect;
    private String prefix;

    Race(Callable<CatalogPlugin> connect) {
      this.connect = connect;
    }

    /** The name as this round spells it. */
    String fresh(String name) {
      return prefix + name;
    }

    /** 1 once `times` rounds have ended as recorded, 0 if they do not, and 2 if nobody can tell. */
    int repeat(List<List<Step>> stages, List<Call> cleanUp, int rounds, int seconds, int times) throws Exception {
      long end = System.nanoTime() + seconds * 1_000_000_000L;
      long setUp = stages.stream().takeWhile(stage -> stage.size() == 1).count();
      List<Result> results = new ArrayList<>();
      int round = 0;
      int shown = 0;
      int raced = 0;
      while (shown < times && round < rounds && (round == 0 || System.nanoTime() < end)) {
        round++;
        prefix = "r" + UUID.randomUUID().toString().substring(0, 8) + "_";
        results.clear();
        IDS.clear();
        VERSIONS.clear();
        for (List<Step> stage : stages) {
          results.addAll(together(stage));
        }
        for (Call drop : cleanUp) {
          thread(stages.get(0).get(0).client()).submit(() -> make(new Step(0, "", "", drop))).get();
        }
        List<Result> compared = results.stream().filter(result -> result.step().recorded() != null).toList();
        shown += joined(compared.stream().map(result -> result.outcome().replace(prefix, "")))
            .equals(joined(compared.stream().map(result -> result.step().recorded()))) ? 1 : 0;
        raced += results.stream().limit(setUp).anyMatch(Result::failed) || compared.stream().allMatch(Result::failed)
            ? 0 : 1;
      }
      System.out.println("round " + round + ":");
      results.forEach(result -> System.out.println(("  client " + result.step().client() + ", "
          + result.step().label() + " -> " + result.outcome() + result.detail()).replaceAll("\\p{Cc}", " ")));
      System.out.println(shown == times ? "reproduced"
          : raced > 0 ? "not seen in " + round + " rounds" : "cannot tell: no round could be set up");
      return shown == times ? 1 : raced > 0 ? 0 : 2;
    }

    private List<Result> together(List<Step> stage) throws Exception {
      for (Step step : stage) {
        thread(step.client());
      }
      AtomicInteger missing = new AtomicInteger((int) stage.stream().filter(step -> step.after().length == 0).count());
      // Some start late, by up to the time of the slowest step, so that rounds interleave differently.
      long spread = stage.size() == 1 ? 0 : took.values().stream().reduce(0L, Math::max);
      List<Future<Result>> running = new ArrayList<>();
      for (Step step : stage) {
        List<Future<Result>> earlier = List.copyOf(running);
        long lag = (long) (Math.min(spread, 1e9) * Math.pow(Math.random(), 4));
        running.add(thread(step.client()).submit(() -> {
          for (int place : step.after()) {
            earlier.get(place - 1).get();
          }
          // A barrier that spins, since waking a thread takes longer than a call in memory.
          missing.addAndGet(step.after().length == 0 ? -1 : 0);
          while (missing.get() > 0) {
            Thread.yield();
          }
          long start = System.nanoTime() + lag;
          while (System.nanoTime() < start) {
            Thread.onSpinWait();
          }
          return make(step);
        }));
      }
      List<Result> results = new ArrayList<>();
      for (Future<Result> future : running) {
        results.add(future.get());
      }
      results.forEach(result -> took.put(result.step(), result.nanos()));
      return results;
    }

    private ExecutorService thread(int client) throws Exception {
      if (!threads.containsKey(client)) {
        threads.put(client, Executors.newSingleThreadExecutor());
        threads.get(client).submit(() -> {
          CATALOG.set(connect.call());
          return null;
        }).get();
      }
      return threads.get(client);
    }

    private static Result make(Step step) {
      long start = System.nanoTime();
      try {
        return new Result(step, String.valueOf(step.call().on(CATALOG.get())), "", System.nanoTime() - start);
      } catch (Throwable e) {
        long nanos = System.nanoTime() - start;
        String outcome = causes(e).stream().map(cause -> "threw " + cause.getClass().getName())
            .filter(threw -> threw.equals(step.recorded())).findFirst().orElse("failed");
        return new Result(step, outcome, " (" + e + ")", nanos);
      }
    }

    /** Numbers ids and versions in the order of the steps, whichever thread saw them first. */
    private static String joined(Stream<String> outcomes) {
      List<String> seen = new ArrayList<>();
      return Pattern.compile(" (id|version) #\\d+").matcher(outcomes.collect(Collectors.joining("\n")))
          .replaceAll(token -> showToken(token.group(1), seen, token.group()));
    }

    @Override
    public void close() {
      threads.values().forEach(ExecutorService::shutdownNow);
    }
  }

  static Identifier ident(String... parts) {
    return Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]);
  }

  static DataType type(String name) {
    return DataType.fromJson('"' + name + '"');
  }

  static Map<String, String> map(String... keysAndValues) {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  static Map<String, Object> row(Object... namesAndValues) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      row.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return row;
  }

  static Table load(TableCatalog catalog, Identifier ident) throws Exception {
    return catalog.loadTable(ident);
  }

  /** Spark's commands clear its cache of file-based tables, and calls straight to the catalog do not. */
  static SparkSession sessionForRows() {
    SparkSession session = SparkSession.active();
    session.sessionState().catalog().invalidateAllCachedTables();
    return session;
  }

  static void insertRow(TableCatalog catalog, String name, Identifier ident, Map<String, ?> row)
      throws Exception {
    String insert = insertStatement(fullName(name, ident), load(catalog, ident).columns(), row);
    try {
      sessionForRows().sql(insert);
    } catch (Exception e) {
      // Whether Spark can write a row of these types in this format is no part of the catalog contract.
      throw new UnsupportedOperationException("Spark could not insert a row", e);
    }
  }

  static List<Map<String, Object>> readRows(TableCatalog catalog, String name, Identifier ident)
      throws Exception {
    load(catalog, ident);
    return collectRows(() -> sessionForRows().table(fullName(name, ident)));
  }

  static List<Map<String, Object>> collectRows(Callable<Dataset<Row>> query) throws Exception {
    try {
      return query.call().collectAsList().stream().map(row -> valuesOf(row)).toList();
    } catch (org.apache.spark.sql.catalyst.parser.ParseException e) {
      throw new IllegalArgumentException("Spark cannot parse the table's name", e);
    } catch (AnalysisException e) {
      throw conditionOf(e).startsWith("UNSUPPORTED_")
          ? new UnsupportedOperationException("Spark does not read such a table", e) : e;
    }
  }

  /** The values as text, without nulls, arrays and maps. */
  static Map<String, Object> valuesOf(Row row) {
    Map<String, Object> values = new TreeMap<>();
    for (int index = 0; index < row.length(); index++) {
      Object value = row.get(index);
      Object shown = value instanceof Row struct ? valuesOf(struct)
          : value == null || value instanceof scala.collection.Iterable ? Map.of()
          : value instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8)
          : value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
      if (!shown.equals(Map.of())) {
        values.put(row.schema().fieldNames()[index], shown);
      }
    }
    return values;
  }

  static String sqlName(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String sqlString(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  static String fullName(String catalogName, Identifier ident) {
    return Stream.of(List.of(catalogName), List.of(ident.namespace()), List.of(ident.name()))
        .flatMap(List::stream).map(name -> sqlName(name)).collect(Collectors.joining("."));
  }

  /** An empty row stands for nulls, and for zeros and empty values where null is not allowed. */
  static String insertStatement(String target, Column[] all, Map<String, ?> row) {
    List<Column> columns = Stream.of(all).filter(column -> row.containsKey(column.name()) || !isComputed(column))
        .toList();
    List<String> names = columns.stream().map(column -> sqlName(column.name())).toList();
    return "INSERT INTO " + target + " (" + String.join(", ", names) + ") SELECT " + (row.isEmpty()
        ? columns.stream().map(column -> column.nullable() ? "NULL" : zeroOf(column.dataType()))
            .collect(Collectors.joining(", "))
        : selectList(columns, row));
  }

  static boolean isComputed(Column column) {
    return column.generationExpression() != null || identityOf(column) != null;
  }

  static String zeroOf(DataType type) {
    var literals = org.apache.spark.sql.catalyst.expressions.Literal.class;
    return literals.cast(invoke(literals, "default", CharVarcharUtils.replaceCharVarcharWithString(type)))
        .sql();
  }

  /** A value for each column, under its name and of its type. */
  static String selectList(List<Column> columns, Map<String, ?> row) {
    StructType struct = new StructType();
    for (Column column : columns) {
      struct = struct.add(column.name(), column.dataType(), column.nullable());
    }
    return fieldValues((StructType) CharVarcharUtils.replaceCharVarcharWithString(struct), row);
  }

  static String fieldValues(StructType struct, Map<?, ?> row) {
    if (!List.of(struct.fieldNames()).containsAll(row.keySet())) {
      throw new IllegalArgumentException("the row " + row + " does not fit " + struct.sql());
    }
    List<String> values = new ArrayList<>();
    for (StructField field : struct.fields()) {
      values.add(fieldValue(field, row.get(field.name())) + " AS " + sqlName(field.name()));
    }
    return String.join(", ", values);
  }

  static String fieldValue(StructField field, Object value) {
    DataType type = field.dataType();
    if (value instanceof Map<?, ?> row && type instanceof StructType struct) {
      return "struct(" + fieldValues(struct, row) + ")";
    }
    if (value == null ? field.nullable() : value instanceof String text && canCast(text, type)) {
      return "CAST(" + (value == null ? "NULL" : sqlString((String) value)) + " AS " + type.sql() + ")";
    }
    throw new IllegalArgumentException(value + " does not fit " + field.toDDL());
  }

  static boolean canCast(String text, DataType type) {
    var cast = new org.apache.spark.sql.catalyst.expressions.Cast(
        org.apache.spark.sql.catalyst.expressions.Literal.create(text, DataTypes.StringType), type,
        scala.Option.apply("UTC"), org.apache.spark.sql.catalyst.expressions.EvalMode.TRY());
    return cast.resolved() && cast.eval(null) != null;
  }

  static final List<String> IDS = new ArrayList<>();

  static final List<String> VERSIONS = new ArrayList<>();

  static String showSorted(Stream<?> items) {
    return items.map(String::valueOf).sorted().toList().toString();
  }

  /** Hides paths, which a metadata column may hold. */
  static String showRows(List<Map<String, Object>> rows) {
    return showSorted(rows.stream().map(row -> row.toString().replaceAll("=[^=,]*/[^,}]*", "=*")));
  }

  /** Ids and versions differ from run to run, so they are numbered as they appear. */
  static synchronized String showToken(String label, List<String> seen, String token) {
    if (token != null && !seen.contains(token)) {
      seen.add(token);
    }
    return token == null ? "" : " " + label + " #" + (seen.indexOf(token) + 1);
  }

  static Object identityOf(Column column) {
    return column.identityColumnSpec();
  }

  /** Spark's name for a failure, such as `SCHEMA_NOT_EMPTY`; or empty. */
  static String conditionOf(Throwable failure) {
    return failure instanceof org.apache.spark.SparkThrowable named ? Objects.toString(named.getCondition(), "") : "";
  }

  /** The failure and its causes, outermost first. The limit is for a chain that leads back to itself. */
  static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(50).distinct().toList();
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
