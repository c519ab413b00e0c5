#include "catspec/cli/known/baseline.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ranges>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/known/matching.h"
#include "catspec/cli/known/recheck.h"
#include "catspec/cli/known/selection.h"
#include "catspec/model/text.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/leftovers.h"

namespace catspec::cli {
namespace {

constexpr std::string_view kDefaultReason = "Present when this file was written; not yet reviewed.";

bool isWholeRun(const Report& report) { return !report.failure && !report.interrupted; }

bool hasFinding(const Report& report, const Signature& signature) {
  return std::ranges::count(report.findings, signature, &Finding::signature) > 0;
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& toRead, std::filesystem::path toWrite)
    : toWrite_(std::move(toWrite)) {
  if (!toWrite_.empty()) {
    if (access(std::filesystem::absolute(toWrite_).parent_path().c_str(), W_OK) != 0) {
      const std::string cause = std::generic_category().message(errno);
      throw UsageError("cannot write " + toWrite_.string() + ": " + cause);
    }
    // An empty file, as mktemp makes, has nothing to keep.
    if (std::filesystem::exists(toWrite_) &&
        !(std::filesystem::is_regular_file(toWrite_) && std::filesystem::is_empty(toWrite_))) {
      earlier_ = readKnownFile(toWrite_);
    }
  }
  if (!toRead.empty()) {
    binding_ = readKnownFile(toRead);
    earlier_.dialect = binding_->dialect;
    earlier_.profile.insert(binding_->profile.begin(), binding_->profile.end());
    earlier_.held.insert(binding_->held);
    for (const KnownDeviation& entry : binding_->deviations) {
      if (earlier_.find(entry.signature) == nullptr) {
        earlier_.deviations.push_back(entry);
      }
    }
  }
}

void Baseline::recheckEntry(Session& session, const KnownDeviation& entry, Report& report) {
  const Recheck outcome = recheck(session, entry, report.findings);
  if (outcome.result == Recheck::Result::NotRun) {
    report.notes.push_back(fmt::format("The known {} was not run again: {}.",
                                       labelOf(entry.signature), outcome.obstacle));
  } else if (outcome.result == Recheck::Result::Gone) {
    gone_.insert(entry.signature);
    report.notes.push_back(fmt::format("The known {} no longer reproduces. Its reason was {}.",
                                       labelOf(entry.signature), inQuotes(entry.reason)));
  }
}

void Baseline::consultCatalog(Report& report, const CatalogFactory& open,
                              const CheckOptions& options) {
  const auto wasMissed = [&report](const KnownDeviation& entry) {
    return !report.skipped.contains(entry.signature.rule) && !hasFinding(report, entry.signature);
  };
  if (toWrite_.empty() && std::ranges::none_of(earlier_.deviations, wasMissed)) {
    return;
  }
  const std::unique_ptr<Catalog> catalog = open();
  SessionOptions sessionOptions = options.session;
  if (report.deadline) {
    sessionOptions.timeLeft = [end = *report.deadline] {
      return end - std::chrono::steady_clock::now();
    };
  }
  Session session(*catalog, sessionOptions);
  std::vector<const KnownDeviation*> missed;
  for (const KnownDeviation& entry : earlier_.deviations | std::views::reverse) {
    if (wasMissed(entry)) {
      missed.push_back(&entry);
    }
  }
  report.noteHowItEnds([&] {
    if (!toWrite_.empty()) {
      declareProfile(session, options.profile);
      probe(session);
      probed_ = session.profile.choices;
    }
    session.profile = report.profile;
    for (; !missed.empty(); missed.pop_back()) {
      if (wasMissed(*missed.back())) {
        recheckEntry(session, *missed.back(), report);
      }
    }
  });
  if (!missed.empty() && isWholeRun(report)) {
    report.notes.push_back(fmt::format(
        "The time ran out before {} of the known deviations had been run again.", missed.size()));
  }
  report.noteHowItEnds([&] { sweep(session); });
  // What held is for the search to say.
  session.hits = {};
  session.leniencies = {};
  report.addAccountOf(session);
}

KnownFile Baseline::rewritten(const Report& report) const {
  const CatalogInfo& catalog = report.catalog;
  KnownFile known{.product = catalog.product,
                  .dialect = catalog.dialect,
                  .profile = choicesToPin(report.profile, catalog.dialect)};
  const Properties settled = report.profile.entries(catalog.dialect);
  for (const auto& choice : earlier_.dialect == catalog.dialect ? earlier_.profile : Properties()) {
    if (!settled.contains(choice.first)) {
      known.profile.insert(choice);
    }
  }
  // An old entry stays as it is, so that the file changes only where the catalog has.
  std::ranges::copy_if(
      earlier_.deviations, std::back_inserter(known.deviations), [&](const KnownDeviation& entry) {
        return !gone_.contains(entry.signature) || hasFinding(report, entry.signature);
      });
  for (const Finding& finding : report.findings) {
    if (finding.signature().severity() != Severity::Advice &&
        known.find(finding.signature()) == nullptr) {
      const KnownDeviation* const cause = knownAs(finding, earlier_);
      known.deviations.push_back({finding.signature(),
                                  cause != nullptr ? cause->reason : std::string(kDefaultReason),
                                  finding.rate.has_value(), finding.trace});
    }
  }
  std::ranges::sort(known.deviations, {}, &KnownDeviation::signature);
  for (const Clause& clause : clauses()) {
    const RuleStatus status = report.status(clause.rule);
    const bool held = status == RuleStatus::Held ||
                      (status != RuleStatus::Broken && earlier_.held.contains(clause.rule));
    // A rule that applies only thanks to a lucky call would regress under the next seed.
    if (held && !clause.exemption(catalog, report.profile.choices) &&
        !clause.exemption(catalog, probed_.value_or(report.profile.choices))) {
      known.held.insert(clause.rule);
    }
  }
  return known;
}

void Baseline::write(Report& report) const {
  if (!isWholeRun(report)) {
    report.notes.push_back(toWrite_.string() + " was not written, since the run was not complete.");
    return;
  }
  const KnownFile known = rewritten(report);
  try {
    writeKnownFile(toWrite_, known);
  } catch (const UsageError& error) {
    report.failure = error.what();
    return;
  }
  if (!binding_) {
    markKnownFindings(report, known);
  }
  const auto unreviewed =
      std::ranges::count(known.deviations, kDefaultReason, &KnownDeviation::reason);
  report.notes.push_back(
      fmt::format("Wrote {}. Deviations in it: {}, of which {} with the default reason.",
                  toWrite_.string(), known.deviations.size(), unreviewed));
}

std::chrono::milliseconds Baseline::timeNeeded(std::chrono::milliseconds time,
                                               std::chrono::milliseconds startUp) const {
  return toWrite_.empty() && earlier_.deviations.empty() ? std::chrono::milliseconds()
                                                         : startUp + time / 10;
}

void Baseline::settle(Report& report, const CatalogFactory& open, const CheckOptions& options) {
  const bool hasEarlier = binding_ || !earlier_.deviations.empty();
  if (isWholeRun(report) && hasEarlier && earlier_.dialect != report.catalog.dialect) {
    report.failure = fmt::format("the known deviations are of the {} dialect, and the target of {}",
                                 nameOf(earlier_.dialect), nameOf(report.catalog.dialect));
  }
  if (isWholeRun(report)) {
    report.noteHowItEnds([&] { consultCatalog(report, open, options); });
  }
  dropSkippedFindings(report);
  report.sortFindings();
  if (binding_) {
    markKnownFindings(report, *binding_);
    if (isWholeRun(report)) {
      addRegressions(report, *binding_);
    }
  }
  if (!toWrite_.empty()) {
    write(report);
  }
}

}  // namespace catspec::cli
