import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * `java -cp SPARK WriteRecorders.java DIR`: writes the wrappers for that Spark. Each of its catalog interfaces gets one
 * named Records…, which forwards every method that it declares. And each set of those gets a class, because Spark
 * reads a plugin's interfaces off its class. RecorderNames.java derives the same names.
 */
public final class WriteRecorders {
  private static final Map<String, String> INTERFACES = Map.of("Tables", "TableCatalog",
      "StagingTables", "StagingTableCatalog", "Views", "ViewCatalog", "Relations", "RelationCatalog",
      "Namespaces", "SupportsNamespaces", "Functions", "FunctionCatalog", "Extension", "CatalogExtension",
      "Procedures", "ProcedureCatalog", "Transactions", "TransactionalCatalogPlugin");
  /** A class has one entry of each row. */
  private static final List<List<String>> CHOICES = List.of(List.of("", "Tables", "StagingTables"),
      List.of("", "Views"), List.of("", "Namespaces", "Functions", "Namespaces Functions", "Extension"),
      List.of("", "Procedures"), List.of("", "Transactions"));

  private final Path folder;
  /** Those of the interfaces that this Spark has. */
  private final Map<String, Class<?>> parts = new LinkedHashMap<>();

  private WriteRecorders(Path folder) {
    this.folder = folder;
    INTERFACES.forEach((part, name) -> {
      try {
        parts.put(part, Class.forName("org.apache.spark.sql.connector.catalog." + name));
      } catch (ClassNotFoundException inLaterReleases) {
        return;
      }
    });
  }

  public static void main(String[] args) throws IOException {
    WriteRecorders writer = new WriteRecorders(Files.createDirectories(Path.of(args[0], "catspec", "recorder")));
    for (String part : writer.parts.keySet()) {
      writer.writeInterface(part);
    }
    writer.writeClasses(0, "");
  }

  private void writeInterface(String part) throws IOException {
    Class<?> type = parts.get(part);
    String inherited = parts.keySet().stream().sorted()
        .filter(other -> !other.equals(part) && parts.get(other).isAssignableFrom(type))
        .map(other -> ", Records" + other).collect(Collectors.joining());
    String methods = Stream.of(type.getDeclaredMethods()).sorted(Comparator.comparing(Method::toString))
        .filter(method -> Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers()))
        .map(WriteRecorders::forwarder).collect(Collectors.joining());
    write("Records" + part, "@SuppressWarnings({\"deprecation\", \"removal\"})\npublic interface Records" + part
        + " extends " + type.getName() + ", Recording" + inherited + " {\n" + methods + "}");
  }

  private static String forwarder(Method method) {
    String declared = IntStream.range(0, method.getParameterCount())
        .mapToObj(index -> method.getGenericParameterTypes()[index].getTypeName() + " a" + index)
        .collect(Collectors.joining(", "));
    String arguments = IntStream.range(0, method.getParameterCount()).mapToObj(index -> "a" + index)
        .collect(Collectors.joining(", "));
    String call = "delegate(" + method.getDeclaringClass().getName() + ".class)." + method.getName()
        + "(" + arguments + ")";
    boolean isVoid = method.getReturnType() == void.class;
    return "  @Override\n  default %s %s(%s) {\n    %sforward(\"%2$s\", new Object[] {%s}, () -> %s);\n  }\n".formatted(
        method.getGenericReturnType().getTypeName(), method.getName(),
        method.isVarArgs() ? declared.replaceFirst("\\[](?= a\\d+$)", "...") : declared,
        isVoid ? "" : "return ", arguments, isVoid ? "{ " + call + "; return null; }" : call).replace('$', '.');
  }

  private void writeClasses(int row, String chosen) throws IOException {
    if (row < CHOICES.size()) {
      for (String choice : CHOICES.get(row)) {
        writeClasses(row + 1, chosen + " " + choice);
      }
      return;
    }
    List<String> own = new ArrayList<>(List.of(chosen.strip().split(" +")));
    String name = String.join("", own) + "Recorder";
    boolean tables = name.contains("Tables");
    if (parts.keySet().containsAll(own) && (tables || own.contains("Views") && !own.contains("Extension"))) {
      if (tables && own.contains("Views") && parts.containsKey("Relations")) {
        own.add("Relations");
      }
      write(name, "public final class " + name + " extends Recorder implements Records"
          + String.join(", Records", own) + " {}");
    }
  }

  private void write(String name, String source) throws IOException {
    Files.writeString(folder.resolve(name + ".java"), "package catspec.recorder;\n\n" + source + "\n");
  }
}
