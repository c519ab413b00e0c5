#include "catspec/cli/reports/merge/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/files/junit_report.h"
#include "catspec/cli/reports/files/report_json.h"
#include "catspec/cli/reports/grade.h"
#include "catspec/cli/reports/html/html_comparison.h"
#include "catspec/cli/reports/terminal/ink.h"
#include "catspec/cli/reports/terminal/terminal_report.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/model/contract/printable.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kLongestFolderName = 40;
constexpr std::size_t kLongestColumnHead = 18;
constexpr std::size_t kRuleColumnWidth = 44;

Accord accordOn(Comparison catalogs, Rule rule) {
  std::set<Grade> grades;
  for (const StoredRun& catalog : catalogs) {
    if (!neverAnswered(catalog.report)) {
      grades.insert(gradeOf(catalog.report, rule));
    }
  }
  grades.erase(Grade::NotInDialect);
  if (!grades.empty() && *grades.begin() < Grade::Held) {
    return Accord::BrokenBySome;
  }
  return grades.size() > 1 ? Accord::Different : Accord::Alike;
}

Ink inkFor(Grade grade) {
  constexpr std::array kInks{Ink::Red,    Ink::Yellow, Ink::Yellow, Ink::Green,
                             Ink::Yellow, Ink::Faint,  Ink::Faint};
  return kInks[static_cast<std::size_t>(grade)];
}

void printRuleTable(Comparison catalogs, Accord accord, std::string_view title) {
  const Pen pen = Pen::forStandardOutput();
  std::string head = fmt::format("{:<{}} ", title, kRuleColumnWidth);
  std::vector<std::size_t> widths;
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    const std::string label = labelOf(catalogs, index, kLongestColumnHead);
    const bool last = index + 1 == catalogs.size();
    widths.push_back(last ? 0 : std::max(label.size(), wordFor(Grade::Unsupported).size()) + 2);
    head += fmt::format("{:<{}}", label, widths.back());
  }
  std::string rows;
  for (const Clause* clause : rulesOf(catalogs, accord)) {
    rows += fmt::format("{:<{}} ", clause->id, kRuleColumnWidth);
    for (std::size_t index = 0; index < catalogs.size(); ++index) {
      const Grade grade = gradeOf(catalogs[index].report, clause->rule);
      rows += pen(inkFor(grade), fmt::format("{:<{}}", wordFor(grade), widths[index]));
    }
    rows += "\n";
  }
  if (!rows.empty()) {
    fmt::print("{}\n{}\n", pen(Ink::Bold, head), rows);
  }
}

Json comparisonAsJson(Comparison catalogs) {
  Json json{{"catspec", kReportFormatVersion}, {"verdict", verdictNameOf(exitStatusOf(catalogs))}};
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    const Report& report = catalogs[index].report;
    json["comparison"].push_back(Json{{"target", report.target},
                                      {"product", report.catalog.product},
                                      {"dialect", nameOf(report.catalog.dialect)},
                                      {"verdict", verdictNameOf(exitStatusOf(report))},
                                      {"folder", folderOf(catalogs, index)}});
  }
  for (const Clause* clause : rulesOf(catalogs)) {
    Json statuses = Json::array();
    for (const StoredRun& catalog : catalogs) {
      statuses.push_back(nameOf(catalog.report.status(clause->rule)));
    }
    json["rules"].push_back(Json{{"id", clause->id}, {"statuses", statuses}});
  }
  return json;
}

void writeComparisonFiles(Comparison catalogs, const std::filesystem::path& folder) {
  std::string suites;
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    Publication publication = catalogs[index].publication;
    publication.folder = folder / folderOf(catalogs, index);
    writeReportFiles(catalogs[index].report, publication);
    suites += junitSuite(catalogs[index].report, publication);
  }
  writeJsonFile(folder / "report.json", comparisonAsJson(catalogs));
  writeFile(folder / "report.html", comparisonAsHtml(catalogs));
  writeFile(folder / "junit.xml", junitDocument(suites));
  removeOtherFindingFiles(Report(), folder);
}

}  // namespace

int exitStatusOf(Comparison catalogs) {
  int worst = kConforms;
  for (const StoredRun& catalog : catalogs) {
    worst = std::max(worst, exitStatusOf(catalog.report));
  }
  return worst;
}

std::string folderOf(Comparison catalogs, std::size_t index) {
  std::string name = std::to_string(index + 1) + "-";
  for (const char byte : catalogs[index].report.target.substr(0, kLongestFolderName)) {
    if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
        (byte >= '0' && byte <= '9')) {
      name += byte;
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return "catalogs/" + name.substr(0, name.find_last_not_of('-') + 1);
}

std::string labelOf(Comparison catalogs, std::size_t index, std::size_t limit) {
  const Report& report = catalogs[index].report;
  const bool mixed = std::ranges::any_of(catalogs, [&report](const StoredRun& other) {
    return !neverAnswered(report) && !neverAnswered(other.report) &&
           other.report.catalog.dialect != report.catalog.dialect;
  });
  return fmt::format("{} {}{}", index + 1, printable(report.target, limit),
                     mixed ? fmt::format(" ({})", nameOf(report.catalog.dialect)) : "");
}

std::vector<const Clause*> rulesOf(Comparison catalogs) {
  std::vector<const Clause*> rules;
  for (const Clause& clause : clauses()) {
    if (std::ranges::any_of(catalogs, [&clause](const StoredRun& catalog) {
          return gradeOf(catalog.report, clause.rule) != Grade::NotInDialect;
        })) {
      rules.push_back(&clause);
    }
  }
  return rules;
}

std::vector<const Clause*> rulesOf(Comparison catalogs, Accord accord) {
  std::vector<const Clause*> rules = rulesOf(catalogs);
  std::erase_if(rules, [&](const Clause* it) { return accordOn(catalogs, it->rule) != accord; });
  return rules;
}

void publishComparison(Comparison catalogs, const std::filesystem::path& folder) {
  printRuleTable(catalogs, Accord::Different, "Not tested on all");
  printRuleTable(catalogs, Accord::BrokenBySome, "Broken by some");
  fmt::print("They are alike on {}.\n\n", counted(rulesOf(catalogs, Accord::Alike).size(), "rule"));
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    fmt::print("{}  ", index + 1);
    printVerdict(catalogs[index].report, catalogs[index].publication);
    printFailure(catalogs[index].report);
  }
  if (!folder.empty()) {
    writeComparisonFiles(catalogs, folder);
  }
}

}  // namespace catspec::cli
