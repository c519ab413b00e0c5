package catspec.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Masks credentials, and remembers them so that they can be taken out of messages too. The rules are those of
 * traces/codec/secrets.cpp, and tests/secret_cases.json holds both to them.
 */
public final class Secrets {
  public static final String MASK = "***";

  private static final Pattern HEADER_KEY = Pattern.compile("headers?\\.|header__|rest_header_");
  private static final Pattern SECRET_KEY = Pattern.compile("passw(or)?d|passphrase|secret|token|credential"
      + "|authorization|signature|cookie|(api|access|private|account|shared|encryption|decryption|sse)key"
      + "|connectionstring");
  private static final Set<String> SECRET_LAST_WORDS = Set.of("pwd", "pass", "sig", "sas", "auth", "jwt");
  /** Settings about a credential, which do not hold it. */
  private static final Pattern HARMLESS_KEY =
      Pattern.compile("(enabled|provider|endpoint|type|uri|url|class|impl|tokenizer)$");
  /** In this and in ASSIGNED, the secret is the one group that takes part in a match. */
  private static final Pattern LOGIN = Pattern.compile(
      "(?:://[^\\s\":/?;\\[]{0,2048}+:|:thin:[^\\s\":/?;\\[]{0,2048}+/)(?!\\d+[/?;,])"
      + "([^\\s\"@]{0,2048}+(?:@[^\\s\"/?;]{0,2048})?)(?=@)"
      + "|(?<=https?)://([^\\s\":/?;@]++)(?=@)"
      + "|(?:Bearer|(?<=uthorization: )Basic) ([^\\s,;\"'\\\\]+)");
  private static final Pattern ASSIGNED = Pattern.compile("(?s)\\\\\"([^\\n]*?)(?=(?<!\\\\)\\\\\"|\\n|\\z)"
      + "|\"((?:[^\"\\\\\\n]|\\\\.?)*+)|'((?:[^'\\\\\\n]|\\\\.?)*+)|\\{((?:[^}\\\\\\n]|\\\\.?)*+)|([^\\s&;\"']+)");
  /** The start of `key=value` or of `"key": value`. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:\\\\*+[\"'] *+[=:]| *+=) *+");
  /** An escape of JSON, Python, a URL or a shell, or else one byte. Each quoting adds backslashes. */
  private static final Pattern ESCAPE = Pattern.compile(
      ("(?s)(?<units>\\\\++u[dD][89abAB]H{2}\\\\++u[dD][c-fC-F]H{2}|\\\\++uH{4})|(?:\\\\++x|%)(?<byte>H{2})"
      + "|\\\\++(?<control>[nrt]?)|(?<quote>'\\\\''|'\"'\"')|.").replace("H", "[0-9a-fA-F]"));
  /** A secret that text which has nothing to do with it may well hold. */
  private static final Pattern ORDINARY = Pattern.compile("(?s).{1,3}|[a-zA-Z]{1,7}|[0-9]{1,7}");
  private static final Pattern ELLIPSIS = Pattern.compile("\\.\\.\\.|\\xe2\\x80\\xa6");
  private static final int SHORTEST_PART = 6;

  private record Span(int start, int end) {}

  /** A text with its escapes resolved, and for each byte the span that it came from. */
  private record Resolved(String text, List<Span> origins) {
    Span originOf(Span span) {
      return new Span(origins.get(span.start()).start(), origins.get(span.end() - 1).end());
    }
  }

  private final Set<String> remembered = ConcurrentHashMap.newKeySet();

  /** The value of an option or property as it may be shown. */
  public String mask(String key, String value) {
    List<Span> spans = credentialsInValue(value);
    spans.forEach(span -> remembered.add(value.substring(span.start(), span.end())));
    if (value.isEmpty() || !looksSecret(key)) {
      return withSpansMasked(value, spans);
    }
    remembered.add(value);
    // A message may quote a part on its own: what follows a scheme, or the secret of CLIENT_ID:SECRET.
    remembered.add(value.replaceFirst("(?i)^(basic|bearer|token) ", ""));
    if (value.indexOf(':') == value.lastIndexOf(':') && !value.contains("://")) {
      remembered.add(value.substring(value.indexOf(':') + 1));
    }
    return MASK;
  }

  /** Masks the properties, configurations and message of a reply or a trace line, in place. */
  public void maskLine(ObjectNode line) {
    if (line.path("op").asText().equals("loadNamespaceMetadata")) {
      maskMap(line.path("ok"));
    }
    maskTree(line);
    maskMessage(line);
  }

  /** Masks only the message, in place. */
  public void maskMessage(ObjectNode line) {
    if (line.has("message")) {
      line.put("message", maskText(line.get("message").asText()));
    }
  }

  /** Free text without the secrets seen so far, and those that show by their form. */
  public String maskText(String text) {
    String bytes = asBytes(text);
    Resolved plain = withoutEscapes(bytes);
    List<Span> spans = credentialsIn(bytes);
    for (String known : remembered) {
      String secret = asBytes(known);
      spans.addAll(occurrences(secret, bytes));
      // What looks like an escape in the secret itself may have been escaped in turn, or not.
      for (String form : List.of(secret, withoutEscapes(secret).text())) {
        occurrences(form, plain.text()).forEach(span -> spans.add(plain.originOf(span)));
      }
    }
    return spans.isEmpty() ? text : new String(withSpansMasked(bytes, spans).getBytes(ISO_8859_1), UTF_8);
  }

  private static boolean looksSecret(String key) {
    String lower = key.toLowerCase(Locale.ROOT);
    // Hive's property is about the header of a text file.
    if (HEADER_KEY.matcher(lower).find() && !lower.endsWith("skip.header.line.count")) {
      return true;
    }
    String letters = lower.replaceAll("[^a-z0-9]", "");
    String lastWord = lower.replaceAll("^.*[._ -]|[^a-z0-9]", "");
    return (SECRET_KEY.matcher(letters).find() || SECRET_LAST_WORDS.contains(lastWord))
        && !HARMLESS_KEY.matcher(letters).find();
  }

  private static List<Span> credentialsIn(String text) {
    List<Span> spans = new ArrayList<>(LOGIN.matcher(text).results().map(Secrets::secretOf).toList());
    Matcher assignment = ASSIGNMENT.matcher(text);
    Matcher value = ASSIGNED.matcher(text);
    for (int at = 0; assignment.find(at);) {
      at = assignment.end();
      int lead = assignment.end(1) - "?key".length();
      boolean secret = text.startsWith("?key", lead) || text.startsWith("&key", lead)
          || looksSecret(assignment.group(1));
      if (secret && value.region(at, text.length()).lookingAt()) {
        spans.add(secretOf(value));
        at = value.end();
      }
    }
    spans.removeIf(span -> span.start() == span.end());
    return spans;
  }

  /** In the whole value of an option, a blank does not end a parameter of a URL or JDBC string. */
  private static List<Span> credentialsInValue(String value) {
    List<Span> spans = credentialsIn(value);
    for (Span span : List.copyOf(spans)) {
      String lead = value.substring(value.lastIndexOf(' ', span.start() - 1) + 1, span.start());
      if (lead.matches("(?s)[^;?&]*+[;?&].*=") && value.startsWith(" ", span.end())) {
        spans.add(new Span(span.start(), span.end() + value.substring(span.end()).split("[;&\\n]", 2)[0].length()));
      }
    }
    return spans;
  }

  private static Span secretOf(MatchResult match) {
    int group = IntStream.rangeClosed(1, match.groupCount()).filter(it -> match.start(it) >= 0).min().orElseThrow();
    return new Span(match.start(group), match.end(group));
  }

  /** Spans that touch or overlap share one mask. */
  private static String withSpansMasked(String text, List<Span> spans) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (Span span : spans.stream().sorted(Comparator.comparingInt(Span::start)).toList()) {
      if (span.start() > copied || masked.isEmpty()) {
        masked.append(text, copied, span.start()).append(MASK);
      }
      copied = Math.max(copied, span.end());
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** One character for each byte of UTF-8, since that is what URLs escape. */
  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private static Resolved withoutEscapes(String text) {
    StringBuilder plain = new StringBuilder();
    List<Span> origins = new ArrayList<>();
    for (Matcher escape = ESCAPE.matcher(text); escape.find();) {
      String meaning = meaningOf(escape);
      plain.append(meaning);
      origins.addAll(Collections.nCopies(meaning.length(), new Span(escape.start(), escape.end())));
    }
    return new Resolved(plain.toString(), origins);
  }

  private static String meaningOf(Matcher escape) {
    if (escape.group("units") != null) {
      return asBytes(Arrays.stream(escape.group("units").split("\\\\+u")).skip(1)
          .map(Secrets::characterOf).collect(Collectors.joining()));
    }
    if (escape.group("byte") != null) {
      return characterOf(escape.group("byte"));
    }
    if (escape.group("control") != null) {
      return escape.group("control").replace('n', '\n').replace('r', '\r').replace('t', '\t');
    }
    return escape.group("quote") != null ? "'" : escape.group().replace('+', ' ');
  }

  private static String characterOf(String hex) {
    return Character.toString(Integer.parseInt(hex, 16));
  }

  private static List<Span> occurrences(String padded, String text) {
    String secret = padded.replaceAll("^[ \\t\\r\\n]+|[ \\t\\r\\n]+\\z", "");
    List<Span> spans = new ArrayList<>();
    if (secret.isEmpty()) {
      return spans;
    }
    for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length())) {
      spans.add(new Span(at, at + secret.length()));
    }
    if (ORDINARY.matcher(secret).matches()) {
      spans.removeIf(span -> !standsAlone(text, span));
      return spans;
    }
    // A text is cut at its ends and at an ellipsis.
    addCutOccurrences(secret, text, text.length(), 0, spans);
    ELLIPSIS.matcher(text).results().forEach(cut -> addCutOccurrences(secret, text, cut.start(), cut.end(), spans));
    return spans;
  }

  /** Adds the beginning of the secret if it ends at `end`, and its end if it starts at `start`. */
  private static void addCutOccurrences(String secret, String text, int end, int start, List<Span> spans) {
    for (int size = SHORTEST_PART; size < secret.length(); size++) {
      if (text.regionMatches(end - size, secret, 0, size)) {
        spans.add(new Span(end - size, end));
      }
      if (text.regionMatches(start, secret, secret.length() - size, size)) {
        spans.add(new Span(start, start + size));
      }
    }
  }

  /** Whether the span is no part of a longer name, nor a key or bare value of JSON. */
  private static boolean standsAlone(String text, Span span) {
    return !nameGoesOn(text, span.start() - 1, -1) && !nameGoesOn(text, span.end(), 1)
        && !text.startsWith("\":", span.start() - 2) && !text.startsWith("\": ", span.start() - 3)
        && !text.startsWith("\":", span.end());
  }

  private static boolean nameGoesOn(String text, int from, int step) {
    for (int at = from; at >= 0 && at < text.length(); at += step) {
      char letter = text.charAt(at);
      if ("._-".indexOf(letter) < 0) {
        return letter < 128 && Character.isLetterOrDigit(letter);
      }
    }
    return false;
  }

  private void maskTree(JsonNode node) {
    maskMap(node.path("properties"));
    maskMap(node.path("sqlConfigs"));
    if (node instanceof ObjectNode change && change.path("change").asText().equals("setProperty")) {
      change.put("value", mask(change.path("key").asText(), change.path("value").asText()));
    }
    node.forEach(this::maskTree);
  }

  private void maskMap(JsonNode map) {
    if (map instanceof ObjectNode object) {
      Json.stringMap(object).forEach((key, value) -> object.put(key, mask(key, value)));
    }
  }
}
