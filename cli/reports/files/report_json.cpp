#include "catspec/cli/reports/files/report_json.h"

#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/step_lines.h"
#include "catspec/cli/reports/titles/title.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

Json findingAsJson(const Report& report, const Finding& finding) {
  const Signature& signature = finding.signature();
  const Signature& symptom = finding.violation.symptom;
  Json json{{"rule", describe(signature.rule).id},
            {"severity", nameOf(signature.severity())},
            {"harm", nameOf(finding.harm())},
            {"reach", nameOf(finding.sql.reach)},
            {"op", nameOf(signature.op)},
            {"mismatch", nameOf(signature.mismatch)},
            {"trace", tracePathOf(report, finding)},
            {"steps", finding.trace.steps.size()},
            {"shrunk", finding.isShrunk},
            {"needsUncreatedNamespace", finding.needsUncreatedNamespace},
            {"failOn", nameOf(finding.failOn)},
            {"callsToFind", finding.callsToFind},
            {"callsToShrink", finding.callsToShrink},
            {"allowed", finding.violation.allowed},
            {"detail", finding.violation.detail},
            {"because", finding.violation.because},
            {"stepAtFault", stepAtFault(finding) + 1},
            {"symptom",
             {{"rule", describe(symptom.rule).id},
              {"op", nameOf(symptom.op)},
              {"mismatch", nameOf(symptom.mismatch)}}}};
  if (const std::optional<Sighting>& sighting = finding.sighting) {
    json["sighting"] = {{"file", sighting->file},
                        {"line", sighting->lines.empty() ? 0 : sighting->lines.back()},
                        {"lines", sighting->lines},
                        {"count", sighting->count}};
  }
  if (!finding.hint.empty()) {
    json["hint"] = finding.hint;
  }
  if (finding.knownReason) {
    json["knownReason"] = *finding.knownReason;
  }
  if (finding.reproduction) {
    json["reproduction"] = reproductionPathOf(report, finding);
  }
  if (finding.aftermath && !finding.aftermath->loss.empty()) {
    json["loss"] = finding.aftermath->loss;
  }
  if (!finding.sql.script.empty()) {
    json["sql"] = sqlPathOf(report, finding);
  }
  if (!finding.sql.reason.empty()) {
    json["reachReason"] = finding.sql.reason;
  }
  if (finding.rate) {
    json["rate"] = {{"shown", finding.rate->shown}, {"runs", finding.rate->runs}};
  }
  return json;
}

Json causeAsJson(const Report& report, const Cause& cause) {
  Json json{{"title", titleOf(leadOf(report, cause))},
            {"harm", nameOf(cause.harm)},
            {"reach", nameOf(cause.reach)},
            {"findings", cause.findings}};
  if (const Finding& inSql = sqlFindingOf(report, cause); !inSql.sql.script.empty()) {
    json["sql"] = sqlPathOf(report, inSql);
  }
  return json;
}

Json migrationAsJson(const Migration& migration) {
  Json json{{"compared", migration.compared}, {"blockers", Json::array()}};
  for (const Blocker& blocker : migration.blockers) {
    const Blocker::Example& example = blocker.example;
    json["blockers"].push_back(Json{{"title", blocker.title},
                                    {"calls", blocker.calls},
                                    {"following", blocker.following},
                                    {"objects", blocker.objects},
                                    {"names", blocker.names},
                                    {"example",
                                     {{"file", example.file},
                                      {"line", example.line},
                                      {"call", example.call},
                                      {"outcome", example.outcome}}}});
  }
  return json;
}

void addShard(Json& json, const std::optional<Shard>& shard) {
  if (shard) {
    json["shard"] = {{"index", shard->index}, {"count", shard->count}};
  }
}

Json goalsAsJson(const GoalCount& goals) {
  return {{"total", goals.total}, {"met", goals.met}, {"refused", goals.refused}};
}

Json ruleStatusAsJson(const Report& report, const Clause& clause) {
  const RuleStatus status = report.status(clause.rule);
  Json json{{"id", clause.id},
            {"status", nameOf(status)},
            {"hits", report.hits[static_cast<std::size_t>(clause.rule)]}};
  if (status == RuleStatus::Unsupported) {
    json["reason"] = *report.exemption(clause.rule);
  }
  if (const auto goals = report.goals.byRule.find(clause.rule);
      goals != report.goals.byRule.end()) {
    json["goals"] = goalsAsJson(goals->second);
  }
  return json;
}

Json invariantAsJson(const Report& report, const InvariantResult& invariant) {
  Json json{{"id", invariant.id},
            {"status", nameOf(invariant.status)},
            {"statement", invariant.statement},
            {"cases", invariant.cases},
            {"discarded", report.invariantTallies.find(invariant.id)->second.discarded},
            {"findings", invariant.findings}};
  if (!invariant.reason.empty()) {
    json["reason"] = invariant.reason;
  }
  return json;
}

}  // namespace

std::string_view verdictNameOf(int exitStatus) {
  constexpr std::array<std::string_view, 3> kVerdicts{"conforms", "deviates", "not-checked"};
  return kVerdicts.at(exitStatus);
}

Json reportAsJson(const Report& report, const Publication& publication) {
  const CatalogInfo& catalog = report.catalog;
  Json json{{"catspec", kReportFormatVersion},
            {"verdict", verdictNameOf(exitStatusOf(report))},
            {"target", report.target},
            {"against", publication.against},
            {"configured", publication.configured},
            {"catalog",
             {{"product", catalog.product},
              {"dialect", nameOf(catalog.dialect)},
              {"contract", catalog.contract},
              {"interfaces", catalog.interfaces},
              {"features", catalog.features}}},
            {"run", report.run},
            {"seed", report.seed},
            {"calls", report.calls},
            {"replayed", !isSearch(report, publication)},
            {"confined", report.confined},
            {"interrupted", report.interrupted},
            {"inconclusive", report.inconclusive},
            {"unanswered", report.unanswered},
            {"regressions", report.regressions},
            {"notes", report.notes},
            {"skipped", Json::array()},
            {"leftovers", report.leftovers},
            {"causes", Json::array()},
            {"findings", Json::array()},
            {"rules", Json::array()},
            {"leniencies", Json::array()},
            {"profile", report.profile.entries(catalog.dialect)}};
  if (report.failure) {
    json["failure"] = *report.failure;
  }
  if (report.goals.all.total > 0) {
    json["goals"] = goalsAsJson(report.goals.all);
  }
  if (report.migration) {
    json["migration"] = migrationAsJson(*report.migration);
  }
  if (report.nowFailing > 0) {
    json["nowFailing"] = report.nowFailing;
  }
  if (!report.undecided.empty()) {
    json["undecided"] = report.undecided;
  }
  report.skipped.forEach([&json](Rule rule) { json["skipped"].push_back(describe(rule).id); });
  addShard(json, publication.shard);
  for (const MergedRun& run : publication.runs) {
    json["runs"].push_back(Json{{"run", run.id}, {"seed", run.seed}});
    addShard(json["runs"].back(), run.shard);
  }
  for (const Cause& cause : report.causes()) {
    json["causes"].push_back(causeAsJson(report, cause));
  }
  for (const Finding& finding : report.findings) {
    json["findings"].push_back(findingAsJson(report, finding));
  }
  for (const InvariantResult& invariant : report.invariants()) {
    json["invariants"].push_back(invariantAsJson(report, invariant));
  }
  for (const LeniencyClause* clause : leanedOn(report)) {
    json["leniencies"].push_back(
        Json{{"id", clause->id}, {"count", report.leniencies[clause->leniency]}});
  }
  for (const Clause& clause : clauses()) {
    if (clause.isIn(catalog.dialect)) {
      json["rules"].push_back(ruleStatusAsJson(report, clause));
    }
  }
  return json;
}

}  // namespace catspec::cli
