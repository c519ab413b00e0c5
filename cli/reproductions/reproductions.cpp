#include "catspec/cli/reproductions/reproductions.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/interrupt.h"
#include "catspec/cli/known/known_file.h"
#include "catspec/cli/reports/files/json_file.h"
#include "catspec/cli/reproductions/outward_steps.h"
#include "catspec/cli/reproductions/run_filter.h"
#include "catspec/impls/iceberg_rest/curl_reproduction.h"
#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {
namespace {

/// What the contract wanted of the last call.
std::string wantedOf(const Violation& violation) {
  if (violation.allowed.empty() || violation.detail.empty()) {
    return violation.allowed + violation.detail;
  }
  return violation.allowed + "; but " + violation.detail;
}

/// The trace that a bridge's --reproduce reads: the header also tells how to set the catalog up.
std::string bridgeInput(const Finding& finding, const SessionOptions& session) {
  std::vector<Step> steps = outwardSteps(finding.trace, session.confinement);
  Properties options = session.catalogOptions;
  Secrets secrets;
  maskSecrets(options, secrets);
  std::string name = "catspec";
  const auto start =
      std::ranges::find(steps, Op::Initialize, [](const Step& it) { return it.call.op; });
  if (start != steps.end() && &*start != &steps.back()) {
    name = start->call.name;
    options.merge(start->call.options);
    steps.erase(start);
  }
  const Clause& clause = describe(finding.signature().rule);
  Json header = Json::parse(encodeTraceHeader(finding.trace.header));
  header["name"] = name;
  header["options"] = options;
  header["finding"] = {{"rule", clause.id},
                       {"statement", clause.statement},
                       {"allowed", scrubSecrets(wantedOf(finding.violation), secrets)}};
  std::string input = header.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  for (const Step& step : steps) {
    input += encodeStep(step) + "\n";
  }
  return input;
}

Reproduction reproductionOf(const Finding& finding, const Target& target) {
  const SessionOptions session = target.sessionOptions();
  if (const auto command = target.reproductionCommand()) {
    return {target.kind() == Target::Kind::Spark ? "java" : "py",
            runFilter(*command, bridgeInput(finding, session))};
  }
  const Clause& clause = describe(finding.signature().rule);
  return {"sh", curlReproduction({target.argument(), target.timeout()}, session.catalogOptions,
                                 outwardSteps(finding.trace, session.confinement),
                                 fmt::format("{}: {}\nAllowed: {}", clause.id, clause.statement,
                                             wantedOf(finding.violation)))};
}

/// Why there can be no scripts for a REST server, which must answer the calls once more.
std::optional<std::string> obstacleToScripts(const Report& report) {
  if (report.confined) {
    return "a script makes top-level namespaces, which --namespace rules out";
  }
  return report.failure ? std::optional<std::string>("the run was cut short") : std::nullopt;
}

}  // namespace

std::chrono::milliseconds timeForReproduction(const Target& target) {
  using namespace std::chrono_literals;
  switch (target.kind()) {
    case Target::Kind::Spark: return 3000ms;
    case Target::Kind::PyIceberg:
    case Target::Kind::PyPaimon:
    case Target::Kind::IcebergRest: return 300ms;
    default: return 0ms;
  }
}

void addReproductions(Report& report, const Target& target) {
  const bool isRest = target.kind() == Target::Kind::IcebergRest;
  if (report.findings.empty() || (!isRest && !target.reproductionCommand())) {
    return;
  }
  if (const auto obstacle = isRest ? obstacleToScripts(report) : std::nullopt) {
    report.notes.push_back("There are no reproductions: " + *obstacle + ".");
    return;
  }
  for (Finding& finding : report.findings) {
    if (isInterrupted()) {
      report.notes.emplace_back("Reproductions are missing, since the run was interrupted.");
      return;
    }
    if (report.deadline && std::chrono::steady_clock::now() >= *report.deadline) {
      report.notes.emplace_back("Reproductions are missing, since the time ran out.");
      return;
    }
    if (finding.trace.steps.back().timing) {
      // A program that makes the calls in turn would show no race and no crash.
      continue;
    }
    try {
      finding.reproduction = reproductionOf(finding, target);
    } catch (const std::exception& error) {
      report.notes.push_back(fmt::format("{} has no reproduction: {}", labelOf(finding.signature()),
                                         printable(target.scrubbed(error.what()), 600)));
    }
  }
}

}  // namespace catspec::cli
