#include "catspec/cli/reports/html/shared_parts.h"

#include <fmt/format.h>

#include <map>

#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {

TemplateData gradedText(Grade grade, std::string_view text) {
  return {{"class", classFor(grade)}, {"sign", signFor(grade)}, {"text", text}};
}

TemplateData sentenceData(std::string_view text) {
  const std::size_t open = text.find("`catspec ");
  const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
  if (close == std::string_view::npos) {
    return {{"before", text}, {"command", ""}, {"after", ""}};
  }
  return {{"before", text.substr(0, open)},
          {"command", text.substr(open + 1, close - open - 1)},
          {"after", text.substr(close + 1)}};
}

TemplateData sectionData(std::string_view id, std::string_view heading, const std::string& html) {
  return {{"id", id}, {"heading", heading}, {"html", html}};
}

TemplateData tallyData(const Report& report) {
  if (neverAnswered(report)) {
    return nullptr;
  }
  std::map<Grade, std::size_t> counts;
  for (const Clause& clause : clauses()) {
    ++counts[gradeOf(report, clause.rule)];
  }
  counts.erase(Grade::NotInDialect);
  TemplateData badges;
  for (const auto& [grade, count] : counts) {
    badges.push_back(gradedText(grade, fmt::format("{} {}", count, wordFor(grade))));
  }
  return {{"badges", badges}};
}

std::string untestedBadge(const Report& report, Rule rule, const Publication& publication) {
  const Grade grade = gradeOf(report, rule);
  return renderTemplate("untested_badge.mustache",
                        {{"reason", whyNotTested(report, rule, publication)},
                         {"grade", gradedText(grade, wordFor(grade))}});
}

}  // namespace catspec::cli
