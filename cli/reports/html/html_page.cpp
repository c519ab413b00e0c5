#include "catspec/cli/reports/html/html_page.h"

#include <algorithm>

#include "catspec/cli/reports/html/shared_parts.h"

namespace catspec::cli {

std::string htmlPage(std::string_view title, const std::string& html) {
  return renderTemplate("page.mustache",
                        {{"title", title}, {"html", html}, {"version", CATSPEC_VERSION}});
}

std::string htmlSection(std::string_view id, std::string_view heading, const std::string& html) {
  return html.empty() ? "" : renderTemplate("section.mustache", sectionData(id, heading, html));
}

std::string htmlCode(std::string_view text) { return renderTemplate("code.mustache", text); }

std::string htmlSentence(std::string_view text) {
  return renderTemplate("sentence.mustache", sentenceData(text));
}

std::string htmlBadge(Grade grade, std::string_view text) {
  return renderTemplate("badge.mustache", gradedText(grade, text));
}

std::string_view classFor(Grade grade) { return wordFor(std::min(grade, Grade::Unsupported)); }

Grade gradeOfRun(const Report& report) {
  if (report.deviates()) {
    return Grade::Broken;
  }
  if (!report.isConclusive()) {
    return Grade::Unreached;
  }
  return report.nowFailing > 0 ? Grade::Advice : Grade::Held;
}

std::string headingOf(const Clause& clause, Dialect) { return std::string(clause.group()); }

}  // namespace catspec::cli
