#include "catspec/properties/report.h"

#include <algorithm>
#include <new>
#include <set>

#include "catspec/properties/invariants/promises.h"

namespace catspec {
namespace {

/// For a rule about forbidden changes, those of which a catalog must take one for it to come up.
std::vector<Choice> changesBehind(Rule rule) {
  using enum Choice;
  switch (rule) {
    case Rule::AlterAddExistingColumn:
    case Rule::AlterAddUnderNonStruct: return {AddColumn};
    case Rule::AlterPlainChangeRefused:
      return {SetProperty, RemoveProperty, AddColumn, RenameColumn, DeleteColumn};
    case Rule::AlterRenameOntoColumn: return {RenameColumn};
    case Rule::AlterPositionAfterMissing: return {AddColumn, UpdateColumnPosition};
    case Rule::AlterMissingColumn:
      return {RenameColumn,        UpdateColumnType,     UpdateColumnNullability,
              UpdateColumnComment, UpdateColumnPosition, UpdateColumnDefaultValue,
              DeleteColumn};
    case Rule::AlterRejectionClass:
      return {AddColumn,
              RenameColumn,
              UpdateColumnType,
              UpdateColumnNullability,
              UpdateColumnComment,
              UpdateColumnPosition,
              UpdateColumnDefaultValue,
              DeleteColumn};
    default: return {};
  }
}

bool lacksChangesBehind(Rule rule, const Choices& choices) {
  const std::vector<Choice> changes = changesBehind(rule);
  return !changes.empty() && std::ranges::all_of(changes, [&choices](Choice change) {
    return choices.is(change, way::kNo);
  });
}

void addOnce(std::vector<std::string>& sentences, std::string sentence) {
  if (std::ranges::count(sentences, sentence) == 0) {
    sentences.push_back(std::move(sentence));
  }
}

}  // namespace

std::string_view nameOf(RuleStatus status) {
  constexpr std::array<std::string_view, 4> kNames{"held", "broken", "unsupported", "unreached"};
  return kNames[static_cast<std::size_t>(status)];
}

std::optional<std::string> Report::exemption(Rule rule) const {
  if (skipped.contains(rule)) {
    return "skipped on request";
  }
  const Clause& clause = describe(rule);
  if ((failure || interrupted) && catalog == CatalogInfo{} && clause.isIn(catalog.dialect)) {
    // The catalog never said what it has.
    return std::nullopt;
  }
  std::optional<std::string> reason = clause.exemption(catalog, profile.choices);
  if (reason || hits[static_cast<std::size_t>(rule)] > 0) {
    return reason;
  }
  if (const auto obstacle = untested.find(rule); obstacle != untested.end()) {
    return obstacle->second;
  }
  if (confined && clause.id.find("namespace") != std::string_view::npos) {
    return "the run was confined to one namespace";
  }
  if (lacksChangesBehind(rule, profile.choices)) {
    return "the catalog takes no change of this kind";
  }
  return std::nullopt;
}

RuleStatus Report::status(Rule rule) const {
  if (std::ranges::any_of(findings,
                          [rule](const Finding& it) { return it.signature().rule == rule; })) {
    return RuleStatus::Broken;
  }
  if (exemption(rule)) {
    return RuleStatus::Unsupported;
  }
  return hits[static_cast<std::size_t>(rule)] > 0 ? RuleStatus::Held : RuleStatus::Unreached;
}

std::vector<InvariantResult> Report::invariants() const {
  std::vector<InvariantResult> results;
  for (const Promise& promise : promises()) {
    if (const auto tally = invariantTallies.find(promise.id); tally != invariantTallies.end()) {
      results.push_back(resultOf(promise, tally->second, *this));
    }
  }
  return results;
}

bool Report::deviates() const {
  return !regressions.empty() || (migration && !migration->blockers.empty()) ||
         std::ranges::any_of(findings, &Finding::failsTheRun);
}

void Report::failOn(Harm least) {
  for (Finding& finding : findings) {
    finding.failOn = least;
  }
}

void Report::addAccountOf(const Session& session) {
  calls += session.calls();
  std::ranges::transform(hits, session.hits, hits.begin(), std::plus());
  leniencies.add(session.leniencies);
  std::set<std::string> all = session.leftovers;
  all.insert(leftovers.begin(), leftovers.end());
  leftovers.assign(all.begin(), all.end());
  untested.insert(session.untested.begin(), session.untested.end());
  for (const std::string& matter : session.undecided) {
    addOnce(undecided, matter);
  }
  addFailures(session.failures);
  failure = failure ? failure : session.health.loss();
}

void Report::addFailures(const FailureLog& failures) {
  unanswered += failures.unanswered();
  for (const auto& [how, reason] : failures.obstructions()) {
    addOnce(how.second == Attribution::Denied ? notes : undecided,
            reason + ", so those calls were not judged.");
  }
}

void Report::noteHowItEnds(const std::function<void()>& stage) {
  try {
    stage();
  } catch (const Interrupted&) {
    interrupted = true;
  } catch (const OutOfTime&) {
    return;
  } catch (const std::bad_alloc&) {
    failure = failure.value_or("out of memory");
  } catch (const std::exception& error) {
    failure = failure.value_or(error.what());
  }
}

void Report::merge(Report other) {
  calls += other.calls;
  std::ranges::transform(hits, other.hits, hits.begin(), std::plus());
  leniencies.add(other.leniencies);
  goals.add(other.goals);
  for (Finding& finding : other.findings) {
    addFinding(findings, std::move(finding));
  }
  leftovers.insert(leftovers.end(), other.leftovers.begin(), other.leftovers.end());
  for (std::size_t index = 0; index < kChoiceCount; ++index) {
    const auto choice = static_cast<Choice>(index);
    const Ways theirs = other.profile.choices[choice];
    if (isObserved(choice) && theirs == way::kYes) {
      profile.choices.set(choice, theirs);
    } else {
      profile.choices.narrow(choice, theirs);
    }
  }
  profile.types.merge(other.profile.types);
  profile.reservedKeys.merge(other.profile.reservedKeys);
  profile.keptSettings.merge(other.profile.keptSettings);
  inconclusive += other.inconclusive;
  unanswered += other.unanswered;
  nowFailing += other.nowFailing;
  if (other.migration) {
    (migration ? *migration : migration.emplace()).merge(std::move(*other.migration));
  }
  untested.merge(other.untested);
  for (auto& [id, theirs] : other.invariantTallies) {
    InvariantTally& mine = invariantTallies[id];
    mine.cases += theirs.cases;
    mine.discarded += theirs.discarded;
    mine.brokenBy.merge(theirs.brokenBy);
    mine.exemption = mine.exemption ? mine.exemption : theirs.exemption;
  }
  for (const auto& [mine, theirs] : {std::pair{&regressions, &other.regressions},
                                     {&notes, &other.notes},
                                     {&undecided, &other.undecided}}) {
    for (std::string& line : *theirs) {
      addOnce(*mine, std::move(line));
    }
  }
  interrupted = interrupted || other.interrupted;
  failure = failure ? failure : std::move(other.failure);
}

void Report::sortFindings() {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::pair(finding.signature().severity(), finding.signature());
  });
}

}  // namespace catspec
