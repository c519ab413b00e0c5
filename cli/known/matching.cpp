#include "catspec/cli/known/matching.h"

#include <fmt/format.h>

#include <map>

#include "catspec/traces/replay/premises.h"

namespace catspec::cli {
namespace {

/// The first reply of a trace that shows a wrong state. A mere wrong error class or advice
/// changes nothing, and so cannot lead to a later fault.
std::optional<Signature> firstWrongStateIn(const Trace& trace) {
  Judge judge(premisesOf(trace.header));
  for (const Step& step : trace.steps) {
    const Verdict verdict = step.reply ? judge.judge(step.call, *step.reply) : Verdict();
    if (verdict.violation && verdict.violation->signature.severity() == Severity::WrongState) {
      return verdict.violation->signature;
    }
  }
  return std::nullopt;
}

/// Whether the choice concerns some rules in particular, and the user has left them all out.
bool concernsOnlySkippedRules(Choice choice, const RuleSet& skipped) {
  bool concernsAny = false;
  for (const Clause& clause : clauses()) {
    if (choice == clause.needs || choice == supportOf(clause.op) ||
        choice == missingNamespaceIn(clause.op) || choice == lifetimeImpliedBy(clause.op)) {
      if (!skipped.contains(clause.rule)) {
        return false;
      }
      concernsAny = true;
    }
  }
  return concernsAny;
}

void addChangedChoices(Report& report, const KnownFile& known) {
  const Profile pinned = Profile::fromEntries(known.profile, known.dialect).value();
  std::vector<std::string> changed;
  for (std::size_t index = 0; index < kChoiceCount; ++index) {
    const auto choice = static_cast<Choice>(index);
    if (pinned.choices[choice] != 0 &&
        !report.profile.choices.mayBe(choice, pinned.choices[choice]) &&
        !concernsOnlySkippedRules(choice, report.skipped)) {
      changed.push_back(nameOf(choice));
    }
  }
  for (const auto& [key, type] : report.profile.types) {
    if (pinned.types.contains(key) && pinned.types.at(key) != type) {
      changed.push_back("type." + key);
    }
  }
  Properties before = pinned.entries(known.dialect);
  Properties now = report.profile.entries(known.dialect);
  for (const std::string& name : changed) {
    report.regressions.push_back(
        fmt::format("The profile had {} = {}, and now has {}.", name, before[name], now[name]));
  }
}

}  // namespace

Properties choicesToPin(const Profile& profile, Dialect dialect) {
  Properties entries = profile.entries(dialect);
  for (std::size_t index = 0; index < kChoiceCount; ++index) {
    if (const auto choice = static_cast<Choice>(index); isObserved(choice)) {
      entries.erase(nameOf(choice));
    }
  }
  std::erase_if(entries, [](const auto& entry) {
    const std::string& name = entry.first;
    const bool isFeature = name.starts_with("supports.") || name.starts_with("keeps.");
    return name.starts_with("reserves.") || (isFeature && entry.second == "no");
  });
  return entries;
}

const KnownDeviation* knownAs(const Finding& finding, const KnownFile& known) {
  if (const KnownDeviation* const same = known.find(finding.signature())) {
    return same;
  }
  if (finding.trace.steps.empty() || finding.trace.steps.back().timing) {
    return nullptr;
  }
  const auto first = firstWrongStateIn(finding.trace);
  return first ? known.find(*first) : nullptr;
}

void markKnownFindings(Report& report, const KnownFile& known) {
  for (Finding& finding : report.findings) {
    if (const KnownDeviation* const entry = knownAs(finding, known)) {
      finding.knownReason = entry->reason;
      if (entry->signature != finding.signature()) {
        finding.hint = "An earlier step shows the known " + labelOf(entry->signature) + ".";
      }
    }
  }
}

void addRegressions(Report& report, const KnownFile& known) {
  addChangedChoices(report, known);
  std::map<std::string, std::vector<std::string_view>> lostByCause;
  known.held.forEach([&](Rule rule) {
    const Clause& clause = describe(rule);
    if (const auto cause = clause.exemption(report.catalog, report.profile.choices);
        cause && !report.skipped.contains(rule) && clause.isIn(report.catalog.dialect)) {
      lostByCause[*cause].push_back(clause.id);
    }
  });
  for (const auto& [cause, rules] : lostByCause) {
    report.regressions.push_back(fmt::format("{} held before and {} now unsupported: {}.",
                                             fmt::join(rules, ", "),
                                             rules.size() == 1 ? "is" : "are", cause));
  }
}

}  // namespace catspec::cli
