#include "catspec/cli/reports/html/html_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/html/html_style.h"
#include "catspec/cli/reports/markup.h"

namespace catspec::cli {

std::string htmlPage(std::string_view title, const std::string& html) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}<footer>Written by catspec {}, which checks a catalog against a model of the catalog contract.
<code>catspec explain RULE</code> says where a rule comes from.</footer>
</body>
</html>
)",
                     escaped(title), styleSheet(), html, CATSPEC_VERSION);
}

std::string htmlSection(std::string_view id, std::string_view heading, const std::string& html) {
  return html.empty() ? ""
                      : fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", escaped(id),
                                    escaped(heading), html);
}

std::string htmlCode(std::string_view text) { return "<code>" + escaped(text) + "</code>"; }

std::string htmlSentence(std::string_view text) {
  const std::size_t open = text.find("`catspec ");
  const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
  if (close == std::string_view::npos) {
    return escaped(text);
  }
  return escaped(text.substr(0, open)) + htmlCode(text.substr(open + 1, close - open - 1)) +
         escaped(text.substr(close + 1));
}

std::string htmlBadge(Grade grade, std::string_view text) {
  return fmt::format(R"(<span class="badge {}">{} {}</span>)", classFor(grade), signFor(grade),
                     escaped(text));
}

std::string_view classFor(Grade grade) { return wordFor(std::min(grade, Grade::Unsupported)); }

Grade gradeOfRun(const Report& report) {
  if (report.deviates()) {
    return Grade::Broken;
  }
  return report.isConclusive() ? Grade::Held : Grade::Unreached;
}

std::string headingOf(const Clause& clause, Dialect dialect) {
  const std::string source = clause.source(dialect);
  if (source.starts_with("every ")) {
    return "Every interface";
  }
  return dialect == Dialect::Spark
             ? source.substr(0, source.find(','))
             : source.substr(0, source.find(',')) + ": " + std::string(clause.group());
}

}  // namespace catspec::cli
