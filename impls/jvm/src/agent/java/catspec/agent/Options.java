package catspec.agent;

import java.util.List;

/**
 * What follows the jar in `-javaagent:JAR=catalogs=lake,hive,trace=/logs/`. The defaults are the system properties
 * `catspec.catalogs` and `catspec.trace`, which RecordSqlMain sets once it knows the name.
 *
 * @param catalogs the names of those to record; none for all
 * @param trace the file or folder, or empty for the working directory
 */
record Options(List<String> catalogs, String trace) {
  static Options parse(String text) {
    List<String> catalogs = names(System.getProperty("catspec.catalogs", ""));
    String trace = System.getProperty("catspec.trace", "");
    for (String option : text == null || text.isEmpty() ? new String[0] : text.split(",(?=\\s*\\w+=)")) {
      String[] pair = option.strip().split("=", 2);
      switch (pair.length == 2 ? pair[0] : "") {
        case "catalogs" -> catalogs = names(pair[1]);
        case "trace" -> trace = pair[1];
        default -> throw new IllegalArgumentException(
            "the options are catalogs=NAME,... and trace=PATH, not " + pair[0]);
      }
    }
    return new Options(catalogs, trace);
  }

  private static List<String> names(String list) {
    return list.isBlank() ? List.of() : List.of(list.strip().split("\\s*,\\s*"));
  }

  boolean records(String catalog) {
    return catalogs.isEmpty() || catalogs.stream().anyMatch(catalog::equalsIgnoreCase);
  }
}
