package catspec.reproduce;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The helpers that a reproduction carries with it. They are cut from the sources of the package `quoted`, so that they
 * are the very code that the bridge runs: each from its line `// quote NAME` to the next such line.
 */
final class Quotes {
  private static final List<String> CLASSES = List.of("Rounds", "Shorthand", "Loads", "Arguments", "Staging",
      "ReleasePlans", "TableRows", "RowText", "DataFiles", "SessionFunctions", "IcebergCalls", "IcebergResults",
      "Outcomes", "ReleaseOutcomes", "IcebergOutcomes", "Since40", "Since41", "ErrorNames", "Causes", "Reflective");
  private static final Pattern QUOTE =
      Pattern.compile("^  // quote (\\w+)\\n(.*?)(?=^  // (?:end of )?quote|^})", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern QUALIFIER =
      Pattern.compile("public (?=static)|\\b(" + String.join("|", CLASSES) + ")\\.");
  private static final Pattern TEXT = Pattern.compile("'\"'|\"(?:[^\"\\\\]++|\\\\.)*+\"|//.*|/\\*.*\\*/");

  private Quotes() {}

  /** The helpers that the code needs, directly or through each other. */
  static String neededBy(String code) throws IOException {
    Map<String, String> all = read();
    Set<String> needed = new HashSet<>();
    Deque<String> unread = new ArrayDeque<>(List.of(code));
    while (!unread.isEmpty()) {
      String next = unread.pop();
      all.keySet().stream().filter(name -> uses(next, name) && needed.add(name)).map(all::get).forEach(unread::add);
    }
    return all.keySet().stream().filter(needed::contains).map(name -> "\n" + all.get(name))
        .collect(Collectors.joining());
  }

  /** Whether the code, apart from its strings and comments, calls that method or reads that constant. */
  static boolean uses(String code, String name) {
    String after = Character.isUpperCase(name.charAt(0)) ? "\\b" : "\\(";
    return Pattern.compile("(?<![\\w.])" + name + after).matcher(TEXT.matcher(code).replaceAll("")).find();
  }

  private static Map<String, String> read() throws IOException {
    Map<String, String> quotes = new LinkedHashMap<>();
    for (String name : CLASSES) {
      try (InputStream source = Quotes.class.getResourceAsStream("quoted/" + name + ".java")) {
        QUOTE.matcher(new String(source.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "")).results()
            .forEach(quote -> quotes.put(quote.group(1),
                QUALIFIER.matcher(quote.group(2).stripTrailing()).replaceAll("") + "\n"));
      }
    }
    return quotes;
  }
}
