#include "catspec/properties/replay/against.h"

#include <algorithm>
#include <list>
#include <set>

#include "catspec/model/text.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/replay/migration/assessment.h"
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

/// Each look at a bare failure reads the log through, so a long run gets few for each signature.
constexpr std::size_t kMostLooksInALongRun = 4;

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

Excerpt excerptOf(const RunLog& log, const Premises& premises, Incident& incident) {
  const std::size_t last = incident.step;
  Violation& violation = incident.violation;
  const bool whole = last < kMostStepsShownWhole;
  Excerpt excerpt{.trace = {headerOf(premises)},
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
      excerpt.add(log.stepFor(incident, index), log.lineOf(index));
    }
  }
  return excerpt;
}

/// The runs of several traces on one catalog.
class Engagement {
 public:
  Engagement(Catalog& catalog, const AgainstOptions& options)
      : options_(options), session_(catalog, options.session), investigator_(session_) {}

  void run(std::span<TraceSource> traces) {
    learnCatalog(session_, options_.profile);
    for (TraceSource& trace : traces) {
      fit(trace);
      const RerunRemarks before = remarks_;
      for (int run = 1; !runOne(trace, run == kMostTraceRuns); ++run) {
      }
      if (options_.migrate) {
        continue;
      }
      if (remarks_.sent == before.sent) {
        throw TargetError("none of the calls of " + trace.name() + " could be sent to this target");
      }
      if (remarks_.judged == before.judged) {
        session_.undecided.push_back(trace.name() +
                                     ": nothing was judged, since no reply bears on a rule.");
      }
    }
  }

  void finish(Report& report) {
    report.noteHowItEnds([this] { sweep(session_); });
    report.catalog = session_.info();
    report.profile = session_.profile;
    report.findings = options_.shrink ? investigator_.findings() : sightings_.findings();
    addUnshrunk(report.findings);
    report.nowFailing = options_.shrink ? 0 : remarks_.nowFailing;
    report.addAccountOf(session_);
    if (options_.migrate) {
      // Only what befell the job's own calls decides, and not what the probe came across.
      std::ranges::move(std::exchange(report.undecided, {}), std::back_inserter(report.notes));
      for (Finding& finding : report.findings) {
        finding.knownReason = "";
      }
    }
    addNotes(report.notes);
    for (const Assessment& assessment : assessments_) {
      assessment.addTo(report);
    }
  }

 private:
  void fit(TraceSource& trace) {
    trace.beforeEachStep = [shouldStop = options_.session.shouldStop] {
      if (shouldStop && shouldStop()) {
        throw Interrupted();
      }
    };
    if (const std::optional<Position> line = trace.secondClientLine()) {
      remarks_.adaptations.add(trace.name(), *line,
                               "the calls of several clients are sent by one, in the order of "
                               "the lines, so a race will not show");
    }
    if (session_.options().confinement.within.empty()) {
      return;
    }
    if (const Namespace home = trace.moveHome(); home != kWithinAlias) {
      remarks_.adaptations.add(trace.name(), trace.firstLine(),
                               "the calls in " + show(home) + " go to the given namespace, " +
                                   "which is shown as " + show(kWithinAlias));
    }
  }

  /// False if the trace should be run again, since it showed nothing but a call went unanswered.
  bool runOne(const TraceSource& trace, bool isLastRun) {
    const RerunRemarks before = remarks_;
    RunLog log;
    Rerun rerun(session_, trace, {options_.anyName, options_.types, options_.shrink}, remarks_,
                log);
    const Premises& premises = rerun.sequence().premises();
    std::exception_ptr stopped;
    try {
      options_.migrate ? assessments_.emplace_back(session_, trace).run(rerun) : rerun.run();
      rerun.sequence().cleanUp();
    } catch (const std::exception&) {
      stopped = std::current_exception();
    }
    if (options_.shrink && log.isShort()) {
      investigator_.review(rerun.sequence());
    }
    const std::vector<Incident> accused = sight(log, premises, trace.name(), stopped);
    if (options_.shrink && !log.isShort()) {
      shrinkSlices(log, premises, accused, stopped);
    }
    if (stopped) {
      std::rethrow_exception(stopped);
    }
    if (options_.migrate) {
      return true;
    }

    std::vector<std::size_t> open = log.openSteps();
    std::erase_if(open, [&](std::size_t step) {
      return std::ranges::count(accused, step, &Incident::step) > 0;
    });
    if (!open.empty() && accused.empty() && !isLastRun && log.size() <= kLongestTraceToRetry) {
      remarks_ = before;
      return false;
    }
    // The last line is the one that a finding's trace is there for.
    if (!open.empty() && open.back() + 1 == log.size()) {
      session_.undecided.push_back(trace.name() + ":" + std::to_string(log.lineOf(open.back())) +
                                   ": the last call got no answer to judge.");
    }
    return true;
  }

  /// Counts the incidents that are the catalog's, and gives those of them that the log has kept. If
  /// the run is stopped meanwhile, those that need a rerun are passed over.
  std::vector<Incident> sight(const RunLog& log, const Premises& premises, const std::string& file,
                              std::exception_ptr& stopped) {
    std::vector<Incident> accused;
    std::map<Signature, std::size_t> looks;
    for (Incident incident : log.incidents()) {
      const Signature signature = incident.violation.signature;
      bool stands = !incident.needsRerun || session_.failures.isRecurring(signature);
      try {
        if (!stands && !stopped &&
            looks[signature]++ < (log.isShort() ? LineTally::kMostNamed : kMostLooksInALongRun)) {
          const RunLog::Slice slice = log.sliceFor(incident);
          stands = investigator_.confirm(premises, slice.steps, slice.incident);
        }
      } catch (const std::exception&) {
        stopped = std::current_exception();
      }
      if (stands) {
        accused.push_back(incident);
      }
      if (stands && sightings_.count(signature, file, log.lineOf(incident.step))) {
        Excerpt excerpt = excerptOf(log, premises, incident);
        sightings_.illustrate(std::move(incident.violation), file, std::move(excerpt));
      }
    }
    for (const auto& [sort, count] : log.counts()) {
      const auto isOfThisSort = [&sort](const Incident& it) {
        return sort == RunLog::Sort(it.violation.signature, it.needsRerun);
      };
      if (std::ranges::any_of(accused, isOfThisSort)) {
        // Their lines come after all that are named.
        for (std::uint64_t seen = RunLog::kMostKept; seen < count; ++seen) {
          sightings_.count(sort.first, file, 0);
        }
      }
    }
    return accused;
  }

  /// Runs the slice of the first incident of each signature, and shrinks what that shows.
  void shrinkSlices(const RunLog& log, const Premises& premises,
                    const std::vector<Incident>& accused, const std::exception_ptr& stopped) {
    std::set<Signature> tried;
    for (const Incident& incident : accused) {
      const Violation& violation = incident.violation;
      if (tried.insert(violation.signature).second) {
        unshrunk_.insert(violation.signature);
        if (!stopped && showsAgain(log.sliceFor(incident).steps, premises, violation.symptom)) {
          unshrunk_.erase(violation.signature);
        }
      }
      if (violation.corrupting) {
        break;
      }
    }
  }

  bool showsAgain(const std::vector<Step>& steps, const Premises& premises,
                  const Signature& symptom) {
    Sequence sequence(session_, premises);
    Rebinder rebinder;
    for (const Step& step : steps) {
      rebinder.learn(step, sequence.run(rebinder.rebind(step)));
    }
    sequence.cleanUp();
    const bool shows = std::ranges::any_of(
        sequence.incidents(), [&](const Incident& it) { return it.violation.symptom == symptom; });
    if (shows) {
      investigator_.review(sequence);
    }
    return shows;
  }

  void addUnshrunk(std::vector<Finding>& findings) const {
    for (Finding& finding : sightings_.findings()) {
      if (unshrunk_.contains(finding.signature())) {
        finding.hint =
            "It is not shrunk: the trace is too long to be held, and the calls that bear on it did "
            "not show it by themselves.";
        addFinding(findings, std::move(finding));
      }
    }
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
  std::set<Signature> unshrunk_;
  std::list<Assessment> assessments_;
};

}  // namespace

Report runAgainst(const CatalogFactory& open, std::span<const TraceFile> traces,
                  const AgainstOptions& options) {
  std::vector<TraceSource> sources(traces.begin(), traces.end());
  return runAgainst(open, sources, options);
}

Report runAgainst(const CatalogFactory& open, std::span<TraceSource> traces,
                  const AgainstOptions& options) {
  Report report;
  if (options.migrate) {
    report.migration.emplace();
    report.run = options.session.run.text();
  }
  for (const TraceSource& trace : options.migrate ? traces.first(0) : traces) {
    std::ranges::copy(trace.warnings(), std::back_inserter(report.notes));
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
