package catspec.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One statement of a SQL script. It ends with a semicolon that has at most a comment after it on its line.
 *
 * @param line where it starts
 * @param fails whether the comment `-- fails` stands before it
 */
record Statement(int line, String sql, boolean fails) {
  private static final String QUOTED = "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*+`";
  /** A line with a comment after its semicolon, both outside quotes. The group is all before the semicolon. */
  private static final Pattern COMMENTED_END =
      Pattern.compile("^((?:" + QUOTED + "|(?!--|;\\s*--)[^'\"`])*+);\\s*--.*");

  static List<Statement> split(List<String> lines) {
    List<Statement> statements = new ArrayList<>();
    List<String> pending = new ArrayList<>();
    boolean fails = false;
    for (int index = 0; index < lines.size(); index++) {
      String line = COMMENTED_END.matcher(lines.get(index).replaceFirst("^\ufeff", "")).replaceFirst("$1;");
      if (pending.isEmpty() && (line.isBlank() || line.strip().startsWith("--"))) {
        fails |= line.strip().equals("-- fails");
        continue;
      }
      pending.add(line);
      if (line.strip().endsWith(";") || index == lines.size() - 1) {
        String sql = String.join("\n", pending).strip().replaceFirst(";$", "");
        statements.add(new Statement(index + 2 - pending.size(), sql, fails));
        pending.clear();
        fails = false;
      }
    }
    return statements;
  }
}
