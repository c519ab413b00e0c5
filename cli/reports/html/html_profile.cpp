#include "catspec/cli/reports/html/html_profile.h"

#include <fmt/format.h>

#include <map>

#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/markup.h"

namespace catspec::cli {
namespace {

std::string profileRow(std::string_view family, std::string_view way, const std::string& chips) {
  return fmt::format("<tr><td>{} <b>{}</b></td><td><div class=\"chips\">{}</div></td></tr>\n",
                     htmlCode(family), escaped(way), chips);
}

/// A row for each way in which a family of choices went, such as `supports` and `no`.
std::string choicesAsHtml(const Report& report) {
  const Dialect dialect = report.catalog.dialect;
  Profile choices(dialect);
  choices.choices = report.profile.choices;
  std::map<std::pair<std::string, std::string>, std::string> chipsByWay;
  for (const auto& [name, value] : choices.entries(dialect)) {
    const std::size_t dot = name.find('.');
    chipsByWay[{name.substr(0, dot), value}] +=
        dot == std::string::npos ? "" : htmlCode(name.substr(dot + 1));
  }
  std::string rows;
  for (const auto& [way, chips] : chipsByWay) {
    rows += profileRow(way.first, way.second, chips);
  }
  return rows;
}

std::string typesAsHtml(const Profile& profile) {
  std::map<std::string, std::string> chipsByKind;
  for (const auto& [key, returned] : profile.types) {
    const std::size_t dot = key.find('.');
    const std::string given = key.substr(dot + 1);
    chipsByKind[key.substr(0, dot)] +=
        htmlCode(given == returned ? given : given + " → " + returned);
  }
  std::string html;
  for (const auto& [kind, chips] : chipsByKind) {
    html += profileRow("type." + kind, "comes back", chips);
  }
  return html;
}

}  // namespace

std::string profileAsHtml(const Report& report) {
  std::string reserved;
  for (const std::string& key : report.profile.reservedKeys) {
    reserved += htmlCode(key);
  }
  const std::string html = choicesAsHtml(report) + typesAsHtml(report.profile) +
                           (reserved.empty() ? "" : profileRow("reserves", "yes", reserved));
  return html.empty() ? ""
                      : "<p class=\"quiet\">What the catalog chose where the contract leaves it "
                        "free. None of this is a deviation.</p>\n<table class=\"lined\">\n" +
                            html + "</table>\n";
}

}  // namespace catspec::cli
