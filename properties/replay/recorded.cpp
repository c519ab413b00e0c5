#include "catspec/properties/replay/recorded.h"

#include <algorithm>

#include "catspec/model/contract/mark.h"
#include "catspec/model/contract/roles.h"
#include "catspec/properties/replay/online/call_stream.h"
#include "catspec/properties/replay/online/online_linearizer.h"
#include "catspec/properties/replay/order_search.h"
#include "catspec/properties/replay/recorded_failures.h"
#include "catspec/properties/replay/recorded_findings.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/replay/premises.h"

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

/// Judges one reading of a trace.
class RecordedTrace : online::OnlineLinearizer::Listener {
 public:
  RecordedTrace(online::CallStream& calls, std::string file, const RecordedOptions& options,
                Tally& tally)
      : calls_(calls),
        options_(options),
        tally_(tally),
        file_(std::move(file)),
        premises_(declaredPremises(calls.header(), file_, options)),
        judge_(premises_),
        linearizer_(judge_, *this),
        failures_(calls.header(), file_),
        findings_({premises_, judge_, file_, options.shared, calls.header().describesCatalog},
                  tally.sightings) {}

  /// What stopped it early, or null.
  std::exception_ptr judge() {
    std::exception_ptr stopped;
    try {
      read();
    } catch (const std::exception&) {
      stopped = std::current_exception();
    }
    Report& report = tally_.report;
    report.catalog =
        findings_.describesCatalog() ? judge_.catalog() : withFullDialect(judge_.catalog());
    report.profile = judge_.profile();
    std::ranges::copy(calls_.warnings(), std::back_inserter(report.notes));
    if (!stopped && !calls_.failure() && !calls_.isEmpty()) {
      failures_.concludeInto(report);
    }
    return stopped;
  }

 private:
  void read() {
    while (const online::SharedFlight call = calls_.next(judge_.catalog())) {
      linearizer_.advanceToStartOf(*call);
      if (failures_.attribute(call->step, judge_, lineOf(call->position), call->company)) {
        call->text = encodeStep(call->step);
      }
      tally_.report.calls += markIn(call->step.call) ? 0 : 1;
      findings_.remember(*call);
      linearizer_.begin(call, calls_.isConcurrent());
    }
    linearizer_.finish();
  }

  void judged(const online::Flight& call, Verdict verdict) override {
    failures_.note(verdict);
    verdict.reached.forEach(
        [this](Rule rule) { ++tally_.report.hits[static_cast<std::size_t>(rule)]; });
    tally_.report.leniencies.add(verdict.leanedOn);
    if (options_.shared) {
      allowForOtherWriters(call, verdict);
    }
    if (!verdict.violation) {
      if (call.company.any && call.step.reply->attribution == Attribution::Recurring) {
        findings_.addIfFaultOfLoser(call);
      }
    } else if (calls_.isConcurrent() && verdict.violation->signature.isOfState()) {
      findings_.addAmongClients(call, std::move(*verdict.violation));
    } else {
      findings_.add(call, std::move(*verdict.violation));
    }
  }

  void undecided(const online::Flight& call, std::string_view reason) override {
    tally_.doubts.add(file_, lineOf(call.position), "inconclusive, since " + std::string(reason));
    if (!options_.shared) {
      failures_.noteGivenUp();
    }
  }

  void allowForOtherWriters(const online::Flight& call, Verdict& verdict) {
    const Step& step = call.step;
    // Each client holds a table of its own, and the judge follows only one.
    const bool open = namesAnObject(step.call) || step.call.op == Op::HeldTable;
    if (open && (verdict.violation || verdict.followOn)) {
      std::optional<Violation> alone = violationAlone(judge_.catalog(), judge_.profile(), step);
      if (!alone && verdict.violation) {
        undecided(call, "another writer could explain the reply");
      }
      verdict.violation = std::move(alone);
    }
  }

  online::CallStream& calls_;
  const RecordedOptions& options_;
  Tally& tally_;
  std::string file_;
  Premises premises_;
  Judge judge_;
  online::OnlineLinearizer linearizer_;
  RecordedFailures failures_;
  RecordedFindings findings_;
};

void judgeTrace(const std::filesystem::path& path, const RecordedOptions& options, Tally& tally) {
  online::CallStream calls(path, {options.shared, options.shouldStop});
  const std::string file = traceName(path);
  const Tally before = tally;
  std::exception_ptr stopped = RecordedTrace(calls, file, options, tally).judge();
  if (calls.isSpoiled()) {
    tally = before;
    if (!stopped) {
      calls.startAgain();
      stopped = RecordedTrace(calls, file, options, tally).judge();
    }
  }
  if (stopped || calls.failure()) {
    std::rethrow_exception(stopped ? stopped : calls.failure());
  }
  if (calls.isEmpty()) {
    throw FormatError(file + ": the trace has no steps");
  }
}

}  // namespace

Report judgeRecorded(std::span<const std::filesystem::path> traces,
                     const RecordedOptions& options) {
  Tally tally;
  Report& report = tally.report;
  report.noteHowItEnds([&] {
    for (const std::filesystem::path& path : traces) {
      judgeTrace(path, options, tally);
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
