#include "catspec/properties/replay/against.h"

#include <algorithm>
#include <set>

#include "catspec/model/text.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/replay/home_namespace.h"
#include "catspec/properties/replay/sightings.h"
#include "catspec/properties/session/leftovers.h"
#include "catspec/properties/shrink/investigator.h"
#include "catspec/traces/replay/premises.h"

namespace catspec {
namespace {

/// A finding that took more steps shows only those that bear on it.
constexpr std::size_t kMostStepsShownWhole = 16;

/// A trace of up to so many steps is run again, so often at most, while a call goes unanswered.
constexpr std::size_t kLongestTraceToRetry = 200;
constexpr int kMostTraceRuns = 4;

std::string amount(std::uint64_t count, const std::string& one, const std::string& many) {
  return std::to_string(count) + " " + (count == 1 ? one : many);
}

void learnCatalog(Session& session, const std::optional<Properties>& profile) {
  if (!profile) {
    probe(session);
    // The report is about the traces, not about what the probe came across.
    session.hits = {};
    session.leniencies = {};
    return;
  }
  declareProfile(session, *profile);
  if (session.offers(Op::Capabilities)) {
    const Reply reply = session.send({.op = Op::Capabilities});
    if (const auto* const capabilities = reply.get<std::vector<std::string>>()) {
      session.capabilities = *capabilities;
    }
  }
}

Excerpt excerptOf(Rerun& rerun, Incident& incident) {
  const Sequence& sequence = rerun.sequence();
  const std::vector<Step> steps = sequence.stepsTo(incident);
  const std::size_t last = incident.step;
  Violation& violation = incident.violation;
  const bool whole = last < kMostStepsShownWhole;
  Excerpt excerpt{.trace = {headerOf(sequence.premises())},
                  .hint = whole ? "" : "catspec shrink cuts the trace down to what shows this.",
                  .callsToFind = last + 1};
  excerpt.trace.header.empty = whole;
  const std::vector<Position> because = std::exchange(violation.because, {});
  for (std::size_t index = 0; index <= last; ++index) {
    const bool bears = std::ranges::binary_search(because, Sequence::kFirstPosition + index);
    if (bears) {
      violation.because.push_back(Sequence::kFirstPosition + excerpt.lines.size());
    }
    if (whole || bears || index == last) {
      excerpt.add(steps[index], rerun.lines()[index]);
    }
  }
  return excerpt;
}

/// The runs of several traces on one catalog.
class Engagement {
 public:
  Engagement(Catalog& catalog, const AgainstOptions& options)
      : options_(options), session_(catalog, options.session), investigator_(session_) {}

  void run(std::span<const TraceFile> traces) {
    learnCatalog(session_, options_.profile);
    for (const TraceFile& file : traces) {
      noteClients(file);
      const RerunRemarks before = remarks_;
      const TraceFile placed =
          session_.options().confinement.within.empty() ? file : inOneNamespace(file);
      for (int run = 1; !runOne(placed, run == kMostTraceRuns); ++run) {
      }
      if (remarks_.sent == before.sent) {
        throw TargetError("none of the calls of " + file.name + " could be sent to this target");
      }
      if (remarks_.judged == before.judged) {
        session_.undecided.push_back(file.name +
                                     ": nothing was judged, since no reply bears on a rule.");
      }
    }
  }

  void finish(Report& report) {
    report.noteHowItEnds([this] { sweep(session_); });
    report.catalog = session_.info();
    report.profile = session_.profile;
    report.findings = options_.shrink ? investigator_.findings() : sightings_.findings();
    report.addAccountOf(session_);
    addNotes(report.notes);
  }

 private:
  void noteClients(const TraceFile& file) {
    const auto clientOf = [](const Step& step) { return step.timing ? step.timing->client : 0; };
    const std::vector<Step>& steps = file.trace.steps;
    const auto other = std::ranges::find_if(
        steps, [&](const Step& step) { return clientOf(step) != clientOf(steps.front()); });
    if (other != steps.end()) {
      remarks_.adaptations.add(file.name, file.lines[other - steps.begin()],
                               "the calls of several clients are sent by one, in the order of "
                               "the lines, so a race will not show");
    }
  }

  TraceFile inOneNamespace(TraceFile file) {
    const Namespace home = moveHome(file.trace);
    if (home != kWithinAlias) {
      remarks_.adaptations.add(file.name, file.lines.front(),
                               "the calls in " + show(home) + " go to the given namespace, " +
                                   "which is shown as " + show(kWithinAlias));
    }
    return file;
  }

  /// False if the trace should be run again, since it showed nothing but a call went unanswered.
  bool runOne(const TraceFile& file, bool isLastRun) {
    const RerunRemarks before = remarks_;
    Rerun rerun(session_, file, options_.anyName, remarks_);
    const Sequence& sequence = rerun.sequence();
    std::exception_ptr stopped;
    try {
      rerun.run();
      rerun.sequence().cleanUp();
    } catch (const std::exception&) {
      stopped = std::current_exception();
    }
    if (options_.shrink) {
      investigator_.review(sequence);
    }
    const std::set<std::size_t> accused = sight(rerun, file, stopped);
    if (stopped) {
      std::rethrow_exception(stopped);
    }

    std::vector<std::size_t> open = sequence.unansweredSteps();
    std::erase_if(open, [&](std::size_t step) {
      return accused.contains(step) ||
             (!sequence.steps()[step].reply->hasUnknownEffect() &&
              std::ranges::count(sequence.incidents(), step, &Incident::step) == 0);
    });
    if (!open.empty() && accused.empty() && !isLastRun &&
        sequence.steps().size() <= kLongestTraceToRetry) {
      remarks_ = before;
      return false;
    }
    // The last line is the one that a finding's trace is there for.
    if (!open.empty() && open.back() + 1 == sequence.steps().size()) {
      session_.undecided.push_back(file.name + ":" + std::to_string(rerun.lines().back()) +
                                   ": the last call got no answer to judge.");
    }
    return true;
  }

  /// Counts the incidents that are the catalog's, and gives their steps. If the run is stopped
  /// meanwhile, those that need a rerun are passed over.
  std::set<std::size_t> sight(Rerun& rerun, const TraceFile& file, std::exception_ptr& stopped) {
    std::set<std::size_t> accused;
    for (Incident incident : rerun.sequence().incidents()) {
      const Signature signature = incident.violation.signature;
      bool stands = !incident.needsRerun || session_.failures.isRecurring(signature);
      try {
        stands = stands || (!stopped && investigator_.confirm(rerun.sequence(), incident));
      } catch (const std::exception&) {
        stopped = std::current_exception();
      }
      if (stands) {
        accused.insert(incident.step);
      }
      if (stands && sightings_.count(signature, file.name, rerun.lines()[incident.step])) {
        Excerpt excerpt = excerptOf(rerun, incident);
        sightings_.illustrate(std::move(incident.violation), file.name, std::move(excerpt));
      }
    }
    return accused;
  }

  void addNotes(std::vector<std::string>& notes) const {
    if (remarks_.setUp > 0) {
      notes.push_back("Set up " + amount(remarks_.setUp, "object", "objects") +
                      " that the trace found already there.");
    }
    if (remarks_.commits > 0) {
      notes.push_back("Made " + amount(remarks_.commits, "data commit", "data commits") +
                      " where the trace shows a new version.");
    }
    remarks_.adaptations.appendTo(notes);
    if (remarks_.compared > 0 && !options_.shrink) {
      const std::uint64_t differing = remarks_.differences.lines();
      notes.push_back("Of " + amount(remarks_.compared, "legal reply", "legal replies") + ", " +
                      (differing == 0 ? "none differs" : amount(differing, "differs", "differ")) +
                      " from what was recorded" + (differing == 0 ? "." : ":"));
      remarks_.differences.appendTo(notes);
    }
  }

  const AgainstOptions& options_;
  Session session_;
  Investigator investigator_;
  Sightings sightings_;
  RerunRemarks remarks_;
};

}  // namespace

Report runAgainst(const CatalogFactory& open, std::span<const TraceFile> traces,
                  const AgainstOptions& options) {
  Report report;
  for (const TraceFile& file : traces) {
    std::ranges::copy(file.warnings, std::back_inserter(report.notes));
  }
  std::unique_ptr<Catalog> catalog;
  std::optional<Engagement> engagement;
  report.noteHowItEnds([&] {
    catalog = open();
    engagement.emplace(*catalog, options).run(traces);
  });
  if (engagement) {
    engagement->finish(report);
  }
  report.confined = !options.session.confinement.within.empty();
  report.sortFindings();
  return report;
}

}  // namespace catspec
