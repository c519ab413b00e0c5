#include "catspec/gtest/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <map>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/known/baseline.h"
#include "catspec/cli/known/selection.h"
#include "catspec/cli/reports/grade.h"
#include "catspec/cli/reports/terminal/finding_text.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/model/contract/printable.h"
#include "catspec/model/text.h"
#include "catspec/properties/invariants/promises.h"

namespace catspec {
namespace {

using cli::Grade;
using Result = TestOutcome::Result;

std::string_view environmentVariable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::uint64_t seedFor(const SuiteOptions& options) {
  const std::string_view text = environmentVariable("CATSPEC_SEED");
  std::uint64_t seed = options.seed;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (!text.empty() && (error != std::errc() || end != text.data() + text.size())) {
    throw cli::UsageError("CATSPEC_SEED must be a whole number, not " + inQuotes(text));
  }
  return seed;
}

CheckOptions checkOptionsFor(const SuiteOptions& suite) {
  if (suite.jobs == 0) {
    throw cli::UsageError("the option jobs must be at least 1");
  }
  CheckOptions options;
  options.seed = seedFor(suite);
  options.calls = suite.calls;
  options.time = suite.time;
  options.jobs = suite.jobs;
  options.session.catalogOptions = suite.conf;
  options.session.confinement = suite.confinement;
  options.profile = suite.profile;
  options.race = suite.race;
  options.crash = suite.crash;
  return options;
}

cli::Baseline baselineFor(const SuiteOptions& options) {
  const bool write = environmentVariable("CATSPEC_WRITE_KNOWN") == "1";
  return write ? cli::Baseline({}, options.known) : cli::Baseline(options.known, {});
}

TestOutcome outcomeOfRun(const Report& report, const cli::Publication& publication) {
  std::string text;
  const auto addLines = [&text](std::string_view label, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      text += fmt::format("{}: {}\n", label, printable(line, cli::kLongestSentence));
    }
  };
  addLines("Regression", report.regressions);
  addLines("Undecided", report.undecided);
  addLines("Note", report.notes);
  addLines("Left behind", report.leftovers);
  if (report.inconclusive > 0) {
    addLines("Inconclusive", {cli::inconclusiveNote(report)});
  }
  text += cli::headlineOf(report) + cli::circumstancesOf(report, publication) + "\n";
  return {report.regressions.empty() && report.isConclusive() ? Result::Passed : Result::Failed,
          text};
}

std::string textOf(const Report& report, const Finding& finding,
                   const cli::Publication& publication) {
  return finding.knownReason ? fmt::format("Known: {}: {}\n", cli::labelOf(finding.signature()),
                                           printable(*finding.knownReason, cli::kLongestSentence))
                             : cli::findingAsText(report, finding, publication, cli::Pen{}) + "\n";
}

std::string findingsOfGroup(const Report& report, std::string_view group,
                            const cli::Publication& publication) {
  std::string text;
  for (const Finding& finding : report.findings) {
    if (describe(finding.signature().rule).group() == group) {
      text += textOf(report, finding, publication);
    }
  }
  return text;
}

/// A line for each reason why the group's rules of one grade were not tested.
std::string untestedOfGroup(const Report& report, std::string_view group, Grade grade) {
  std::map<std::string, std::vector<std::string_view>> idsByReason;
  for (const Clause& clause : clauses()) {
    if (clause.group() == group && cli::gradeOf(report, clause.rule) == grade) {
      idsByReason[cli::whyNotTested(report, clause.rule, {})].push_back(clause.id);
    }
  }
  std::string text;
  for (const auto& [reason, ids] : idsByReason) {
    text += fmt::format("Not tested ({}): {}\n", reason, fmt::join(ids, ", "));
  }
  return text;
}

TestOutcome outcomeOfGroup(const Report& report, std::string_view group,
                           const cli::Publication& publication) {
  std::map<Grade, std::size_t> grades;
  for (const Clause& clause : clauses()) {
    if (clause.group() == group) {
      ++grades[cli::gradeOf(report, clause.rule)];
    }
  }
  std::string text = findingsOfGroup(report, group, publication);
  if (grades.contains(Grade::Broken)) {
    return {Result::Failed, fmt::format("{}The seed was {}.\n", text, report.seed)};
  }
  text += untestedOfGroup(report, group, Grade::Unreached);
  if (grades.contains(Grade::Held) || grades.contains(Grade::Advice)) {
    return {Result::Passed, text};
  }
  text += untestedOfGroup(report, group, Grade::Unsupported);
  return {Result::Skipped,
          text.empty() ? fmt::format("Not in the {} dialect.\n", nameOf(report.catalog.dialect))
                       : text};
}

/// A test's name can have no hyphen, which in a filter means "except".
std::string testNameOf(std::string_view invariantId) {
  std::string name(invariantId);
  std::ranges::replace(name, '-', '_');
  return name;
}

TestOutcome outcomeOfInvariant(const Report& report, const InvariantResult& invariant,
                               const cli::Publication& publication) {
  const Grade grade = cli::gradeOf(report, invariant);
  std::string text = fmt::format("{}: {} ({}). {}\n", invariant.id, cli::wordFor(grade),
                                 cli::groundsOf(report, invariant), invariant.statement);
  for (const std::size_t index : invariant.findings) {
    text += textOf(report, report.findings[index], publication);
  }
  if (grade == Grade::Broken) {
    return {Result::Failed, fmt::format("{}The seed was {}.\n", text, report.seed)};
  }
  return {grade == Grade::Held ? Result::Passed : Result::Skipped, text};
}

}  // namespace

std::vector<std::string> Suite::testNames() {
  std::vector<std::string> names{std::string(kRunTest)};
  for (const Clause& clause : clauses()) {
    if (std::ranges::count(names, clause.group()) == 0) {
      names.emplace_back(clause.group());
    }
  }
  for (const Promise& promise : promises()) {
    names.push_back(testNameOf(promise.id));
  }
  return names;
}

Suite::Suite(std::string name, CatalogFactory open, SuiteOptions options)
    : name_(std::move(name)), open_(std::move(open)), options_(std::move(options)) {}

Report Suite::runCheck() const {
  const CatalogFactory open = [this] {
    std::unique_ptr<Catalog> catalog = open_();
    if (!catalog) {
      throw TargetError("the factory gave no catalog");
    }
    return catalog;
  };
  Report report;
  report.noteHowItEnds([&] {
    cli::discardVerdict(options_.out);
    CheckOptions options = checkOptionsFor(options_);
    const RuleSet skipped = cli::skippedRules(options_.rules, options_.skip);
    cli::prepareOutputFolder(options_.out);
    cli::Baseline baseline = baselineFor(options_);
    options.timeAfterwards = [&](std::size_t, std::chrono::milliseconds startUp) {
      return baseline.timeNeeded(options.time.value_or(std::chrono::milliseconds()), startUp);
    };
    report = check(open, options);
    report.target = name_;
    report.skipped = skipped;
    baseline.settle(report, open, options);
    cli::requireATestedRule(report);
    if (!options_.out.empty()) {
      cli::writeReportFiles(report, {.folder = options_.out});
    }
  });
  return report;
}

TestOutcome Suite::outcomeOf(std::string_view testName) {
  if (!report_) {
    report_ = runCheck();
  }
  const cli::Publication publication{.folder = options_.out};
  if (report_->failure || report_->interrupted) {
    return {Result::Failed,
            fmt::format("{}Could not check: {}\n", findingsOfGroup(*report_, testName, publication),
                        cli::printableLines(report_->failure.value_or("it was interrupted")))};
  }
  for (const InvariantResult& invariant : report_->invariants()) {
    if (testName == testNameOf(invariant.id)) {
      return outcomeOfInvariant(*report_, invariant, publication);
    }
  }
  return testName == kRunTest ? outcomeOfRun(*report_, publication)
                              : outcomeOfGroup(*report_, testName, publication);
}

}  // namespace catspec
