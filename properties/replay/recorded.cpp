#include "catspec/properties/replay/recorded.h"

#include <algorithm>

#include "catspec/model/contract/roles.h"
#include "catspec/properties/replay/order_search.h"
#include "catspec/properties/replay/recorded_failures.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/files/trace_reader.h"
#include "catspec/traces/replay/overlaps.h"
#include "catspec/traces/replay/premises.h"
#include "catspec/traces/replay/step_window.h"

namespace catspec {
namespace {

/// A catalog that did not say what it offers may have all that its dialect has.
CatalogInfo withFullDialect(CatalogInfo catalog) {
  using namespace features;
  using namespace interfaces;
  catalog.interfaces = {std::string(kSupportsNamespaces), std::string(kTableCatalog)};
  if (describe(Op::LoadView).isIn(catalog.dialect)) {
    catalog.interfaces.emplace_back(kViewCatalog);
  }
  if (describe(Op::LoadRelation).isIn(catalog.dialect) && catalog.contractAtLeast(4, 2)) {
    catalog.interfaces.emplace_back(kRelationCatalog);
  }
  if (catalog.features.empty()) {
    catalog.features = featuresOfOperations(dialects::kAll);
    for (const std::string_view feature :
         {kColumnDetails, kConstraints, kTransforms, kViewDetails}) {
      catalog.features.emplace_back(feature);
    }
  }
  return catalog;
}

Premises declaredPremises(TraceHeader header, const std::string& file,
                          const RecordedOptions& options) {
  header.catalog.dialect = options.dialect.value_or(header.catalog.dialect);
  if (const auto declared = Profile::fromEntries(options.profile, header.catalog.dialect);
      !declared) {
    throw FormatError(declared.error());
  }
  for (const auto& [name, value] : options.profile) {
    header.profile[name] = value;
  }
  try {
    return premisesOf(header);
  } catch (const FormatError& error) {
    throw FormatError(file + ":1: " + error.what());
  }
}

/// Judges one trace.
class RecordedTrace {
 public:
  RecordedTrace(const std::filesystem::path& path, const RecordedOptions& options, Tally& tally)
      : options_(options),
        tally_(tally),
        file_(traceName(path)),
        reader_(path),
        premises_(declaredPremises(reader_.header(), file_, options)),
        judge_(premises_),
        orderSearch_(premises_, window_, file_, tally),
        failures_(reader_.header(), file_),
        describesCatalog_(reader_.header().describesCatalog) {}

  void judge() {
    std::exception_ptr stopped;
    try {
      read();
    } catch (const std::exception&) {
      stopped = std::current_exception();
    }
    closeOverlaps(true);
    settleSuspects(true);
    Report& report = tally_.report;
    report.catalog = describesCatalog_ ? judge_.catalog() : withFullDialect(judge_.catalog());
    report.profile = judge_.profile();
    std::ranges::copy(reader_.warnings(), std::back_inserter(report.notes));
    if (stopped) {
      std::rethrow_exception(stopped);
    }
    if (last_ == 0) {
      throw FormatError(file_ + ": the trace has no steps");
    }
    failures_.concludeInto(report);
  }

 private:
  void read() {
    while (std::optional<Step> step = reader_.next()) {
      if (options_.shouldStop && options_.shouldStop()) {
        throw Interrupted();
      }
      if (!step->reply) {
        reader_.fail(
            "the step has neither \"ok\" nor \"error\", so there is no reply to judge; to run a "
            "script, give --against TARGET");
      }
      last_ = positionAfter(last_, reader_.line());
      const bool changed = failures_.attribute(*step, judge_, reader_.line());
      overlaps_.add({.position = last_,
                     .text = changed ? encodeStep(*step) : std::string(reader_.text()),
                     .timing = step->timing.value_or(Timing{}),
                     .writes = describe(step->call.op).writes,
                     .isLost = step->reply->hasUnknownEffect(),
                     .violation = judgeInOrder(*step)});
      closeOverlaps(false);
    }
  }

  std::unique_ptr<Violation> judgeInOrder(const Step& step) {
    Verdict verdict = judge_.judge(step.call, *step.reply, last_);
    failures_.note(verdict);
    ++tally_.report.calls;
    verdict.reached.forEach(
        [this](Rule rule) { ++tally_.report.hits[static_cast<std::size_t>(rule)]; });
    tally_.report.leniencies.add(verdict.leanedOn);
    describesCatalog_ = describesCatalog_ || step.reply->get<CatalogInfo>() != nullptr;
    if (!namesAnObject(step.call) && !step.reply->error) {
      firstAnswers_.try_emplace(step.call.op, last_);
    }
    // Each client holds a table of its own, and the judge follows only one.
    const bool open = namesAnObject(step.call) || step.call.op == Op::HeldTable;
    if (options_.shared && open && (verdict.violation || verdict.followOn)) {
      std::optional<Violation> alone = violationAlone(judge_.catalog(), judge_.profile(), step);
      if (!alone && verdict.violation) {
        tally_.doubts.add(file_, lineOf(last_),
                          "inconclusive, since another writer could explain the reply");
      }
      verdict.violation = std::move(alone);
    }
    return verdict.violation ? std::make_unique<Violation>(std::move(*verdict.violation)) : nullptr;
  }

  void closeOverlaps(bool atEnd) {
    while (std::optional<Overlap> overlap = overlaps_.take(atEnd)) {
      orderSearch_.observe(*overlap);
      bool afterPause = !overlap->isCut;
      for (JudgedStep& step : overlap->steps) {
        if (step.violation && orderSearch_.isConcurrent() && !options_.shared) {
          orderSearch_.suspect({step.position, std::move(*step.violation)});
        } else if (step.violation) {
          addFinding(decodeStep(step.text), step.position, std::move(*step.violation));
        }
        window_.add(step.position, std::move(step.text), std::exchange(afterPause, false));
      }
      settleSuspects(false);
    }
  }

  void settleSuspects(bool atEnd) {
    if (options_.shared || !orderSearch_.isDue(atEnd)) {
      return;
    }
    for (auto& [position, violation] : orderSearch_.settle(judge_.catalog(), atEnd)) {
      if (std::optional<Step> step = window_.at(position)) {
        addFinding(std::move(*step), position, std::move(violation));
      } else {
        tally_.doubts.add(file_, lineOf(position), "inconclusive, since its line left the window");
      }
    }
  }

  void addFinding(Step step, Position at, Violation violation) {
    if (!tally_.sightings.count(violation.signature, file_, lineOf(at))) {
      return;
    }
    const Op op = step.call.op;
    // What a catalog says of itself is held against `initialize`, or against its first answer.

    if (const auto first = firstAnswers_.find(echoesInitialization(op) ? Op::Initialize : op);
        first != firstAnswers_.end() && op != Op::Reopen && op != Op::HeldTable) {
      violation.because = {first->second};
    }
    Excerpt excerpt{.trace = {headerOf({judge_.catalog(), judge_.profile(), false})}};
    excerpt.trace.header.describesCatalog = describesCatalog_;
    for (const Position position : std::exchange(violation.because, {})) {
      if (position >= at || lineOf(position) == 0) {
        continue;
      }
      if (std::optional<Step> earlier = window_.at(position)) {
        violation.because.push_back(Sequence::kFirstPosition + excerpt.lines.size());
        excerpt.add(std::move(*earlier), lineOf(position));
      } else {
        addSentence(excerpt.hint, "Line " + std::to_string(lineOf(position)) +
                                      " bears on it, and is too far back to show.");
      }
    }
    if (!options_.shared && namesAnObject(step.call) &&
        !violationAlone(judge_.catalog(), judge_.profile(), step)) {
      addSentence(excerpt.hint, kSharedHint);
    }
    excerpt.add(std::move(step), lineOf(at));
    tally_.sightings.illustrate(std::move(violation), file_, std::move(excerpt));
  }

  const RecordedOptions& options_;
  Tally& tally_;
  std::string file_;
  TraceReader reader_;
  Premises premises_;
  Judge judge_;
  OverlapFinder overlaps_;
  StepWindow window_;
  OrderSearch orderSearch_;
  RecordedFailures failures_;
  bool describesCatalog_;
  std::map<Op, Position> firstAnswers_;
  Position last_ = 0;
};

}  // namespace

Report judgeRecorded(std::span<const std::filesystem::path> traces,
                     const RecordedOptions& options) {
  Tally tally;
  Report& report = tally.report;
  report.noteHowItEnds([&] {
    for (const std::filesystem::path& path : traces) {
      RecordedTrace(path, options, tally).judge();
    }
  });
  report.target =
      traces.size() == 1 ? traceName(traces.front()) : std::to_string(traces.size()) + " traces";
  report.findings = tally.sightings.findings();
  report.sortFindings();
  report.inconclusive = tally.doubts.lines();
  tally.doubts.appendTo(report.notes);
  if (report.inconclusive > 0 && !options.shared) {
    report.undecided.emplace_back(
        "The search for an order of the calls could not clear every line. The notes name them.");
  }
  return std::move(report);
}

}  // namespace catspec
