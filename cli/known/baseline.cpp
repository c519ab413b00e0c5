#include "catspec/cli/known/baseline.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/known/matching.h"
#include "catspec/cli/known/recheck.h"
#include "catspec/cli/known/selection.h"
#include "catspec/cli/reports/titles/title.h"
#include "catspec/model/text.h"
#include "catspec/properties/causes/trigger.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/leftovers.h"

namespace catspec::cli {
namespace {

constexpr std::string_view kDefaultReason = "Present when this file was written; not yet reviewed.";

bool isWholeRun(const Report& report) { return !report.failure && !report.interrupted; }

/// Whether a cause with this lead is written: advice is only where it fails the run.
bool needsAnEntry(const Finding& lead) {
  return lead.harm() <= std::max(lead.failOn, Harm::WrongError);
}

const KnownDeviation* findEntry(const KnownFile& known, const KnownDeviation& entry) {
  const auto found = std::ranges::find_if(
      known.deviations, [&](const KnownDeviation& it) { return it.repeats(entry); });
  return found == known.deviations.end() ? nullptr : &*found;
}

/// An entry for each cause of these findings that needs one.
std::vector<KnownDeviation> entriesFor(std::span<const Finding> findings) {
  const auto witnessOf = [](const Finding& finding) {
    return KnownDeviation{finding.signature(), "", finding.rate.has_value(), finding.trace};
  };
  std::vector<KnownDeviation> entries;
  for (const Cause& cause : causesOf(findings)) {
    const Finding& lead = findings[cause.findings.front()];
    if (!needsAnEntry(lead)) {
      continue;
    }
    KnownDeviation& entry = entries.emplace_back(witnessOf(lead));
    entry.reason = kDefaultReason;
    entry.title = titleOf(lead);
    entry.harm = cause.harm;
    for (const std::size_t index : cause.findings) {
      if (index != cause.findings.front()) {
        entry.variants.push_back(witnessOf(findings[index]));
      }
      std::ranges::transform(findings[index].variants, std::back_inserter(entry.variants),
                             witnessOf);
    }
  }
  return entries;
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
      if (findEntry(earlier_, entry) == nullptr) {
        earlier_.deviations.push_back(entry);
      }
    }
  }
}

/// Settles it without a call, if the search has found the same.
void Baseline::lookAmongFindings(Witness& witness, const Report& report) {
  const Signature& signature = witness.stored->signature;
  const Finding& stored = witness.findings.front();
  const Trigger trigger(stored);
  const auto same = std::ranges::find_if(report.findings, [&](const Finding& it) {
    return it.signature() == signature &&
           (!stored.isShrunk || !it.isShrunk || it.rate || Trigger(it).explains(trigger));
  });
  witness.isSettled = same != report.findings.end() || report.skipped.contains(signature.rule);
  if (same != report.findings.end()) {
    witness.findings.push_back(*same);
  }
}

void Baseline::runAgain(Session& session, Witness& witness, Report& report) {
  Recheck outcome = recheck(session, *witness.stored, report.findings);
  witness.isSettled = true;
  if (outcome.result != Recheck::Result::NotRun) {
    witness.findings = std::move(outcome.shown);
  } else if (witness.stored == witness.entry) {
    report.notes.push_back(fmt::format("The known {} was not run again: {}.",
                                       labelOf(witness.entry->signature), outcome.obstacle));
  }
}

/// Each entry's own trace is needed. A variant is, while its entry has not shown, or while a
/// finding is new without it.
Baseline::Witness* Baseline::nextToRunAgain(const Report& report) {
  Accepted shown;
  for (const Witness& witness : witnesses_) {
    for (const Finding& finding :
         witness.isSettled ? witness.findings : std::span<const Finding>()) {
      shown.add(finding, *witness.entry);
    }
  }
  const std::vector<const KnownDeviation*> entries = shown.entriesOf(report.findings);
  const bool isAnyNew = std::ranges::count(entries, nullptr) > 0;
  const auto next = std::ranges::find_if(witnesses_, [&](const Witness& it) {
    return !it.isSettled &&
           (it.stored == it.entry || isAnyNew || std::ranges::count(shown.entries, it.entry) == 0);
  });
  return next == witnesses_.end() ? nullptr : &*next;
}

bool Baseline::isGone(const KnownDeviation& entry) const {
  return std::ranges::none_of(
      witnesses_, [&](const Witness& it) { return it.entry == &entry && !it.findings.empty(); });
}

Accepted Baseline::accepted(bool bindingOnly) const {
  Accepted accepted;
  for (const Witness& witness : witnesses_) {
    const KnownDeviation* const entry =
        bindingOnly ? findEntry(*binding_, *witness.entry) : witness.entry;
    for (const Finding& finding :
         entry == nullptr ? std::span<const Finding>() : witness.findings) {
      accepted.add(finding, *entry);
    }
  }
  return accepted;
}

void Baseline::consultCatalog(Report& report, const CatalogFactory& open,
                              const CheckOptions& options) {
  if (toWrite_.empty() && nextToRunAgain(report) == nullptr) {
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
  report.noteHowItEnds([&] {
    if (!toWrite_.empty()) {
      declareProfile(session, options.profile);
      probe(session);
      probed_ = session.profile.choices;
    }
    session.profile = report.profile;
    while (Witness* const witness = nextToRunAgain(report)) {
      runAgain(session, *witness, report);
    }
  });
  if (const auto missed = std::ranges::count(witnesses_, false, &Witness::isSettled);
      isWholeRun(report) && nextToRunAgain(report) != nullptr) {
    report.notes.push_back(fmt::format(
        "The time ran out before {} of the known deviations had been run again.", missed));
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
  std::ranges::copy_if(earlier_.deviations, std::back_inserter(known.deviations),
                       [this](const KnownDeviation& entry) { return !isGone(entry); });
  const std::vector<const KnownDeviation*> entries = accepted(false).entriesOf(report.findings);
  std::vector<Finding> unknown;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (entries[index] == nullptr) {
      unknown.push_back(report.findings[index]);
    }
  }
  for (KnownDeviation& entry : entriesFor(unknown)) {
    // The same calls do more harm than was accepted.
    std::erase_if(known.deviations, [&](const KnownDeviation& it) { return it.repeats(entry); });
    known.deviations.push_back(std::move(entry));
  }
  std::ranges::stable_sort(known.deviations, {}, &KnownDeviation::signature);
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
    accepted(false).mark(report);
    for (const Cause& cause : report.causes()) {
      const Finding& lead = report.findings[cause.findings.front()];
      const bool isNew = !lead.knownReason && needsAnEntry(lead);
      for (const std::size_t index : isNew ? cause.findings : std::vector<std::size_t>()) {
        report.findings[index].knownReason = kDefaultReason;
      }
    }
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

/// What a faulty call seemed to choose may well change when the fault is fixed.
KnownFile Baseline::withoutChoicesOfFixedFaults() const {
  KnownFile known = *binding_;
  for (const Witness& witness : witnesses_) {
    if (witness.findings.empty()) {
      for (const std::string& choice : choicesShownAtFault(storedFinding(*witness.stored))) {
        known.profile.erase(choice);
      }
    }
  }
  return known;
}

void Baseline::settle(Report& report, const CatalogFactory& open, const CheckOptions& options,
                      Harm failOn) {
  const bool hasEarlier = binding_ || !earlier_.deviations.empty();
  if (isWholeRun(report) && hasEarlier && earlier_.dialect != report.catalog.dialect) {
    report.failure = fmt::format("the known deviations are of the {} dialect, and the target of {}",
                                 nameOf(earlier_.dialect), nameOf(report.catalog.dialect));
  }
  witnesses_.clear();
  for (const KnownDeviation& entry : earlier_.deviations) {
    for (const KnownDeviation* stored : witnessesOf(entry)) {
      lookAmongFindings(witnesses_.emplace_back(Witness{&entry, stored, {storedFinding(*stored)}}),
                        report);
    }
  }
  if (isWholeRun(report)) {
    report.noteHowItEnds([&] { consultCatalog(report, open, options); });
  }
  for (const KnownDeviation& entry : earlier_.deviations) {
    if (isGone(entry)) {
      report.notes.push_back(fmt::format("The known {} no longer reproduces. Its reason was {}.",
                                         labelOf(entry.signature), inQuotes(entry.reason)));
    }
  }
  dropSkippedFindings(report);
  report.failOn(failOn);
  report.sortFindings();
  if (binding_) {
    accepted(true).mark(report);
    if (isWholeRun(report)) {
      addRegressions(report, withoutChoicesOfFixedFaults());
    }
  }
  if (!toWrite_.empty()) {
    write(report);
  }
}

}  // namespace catspec::cli
