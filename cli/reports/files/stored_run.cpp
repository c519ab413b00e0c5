#include "catspec/cli/reports/files/stored_run.h"

#include <algorithm>
#include <limits>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/files/json_place.h"
#include "catspec/cli/reports/files/report_json.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/model/text.h"
#include "catspec/properties/invariants/promises.h"
#include "catspec/traces/files/text_file.h"

namespace catspec::cli {
namespace {

namespace fs = std::filesystem;

/// Looks a name up with a function such as `ruleNamed`.
template <typename LookUp>
auto namedAt(const JsonPlace& place, LookUp lookUp, const std::string& what) {
  const auto found = lookUp(place.text());
  if (!found) {
    place.fail("unknown " + what + " " + inQuotes(place.text()) +
               "; a newer catspec may have written it");
  }
  return *found;
}

/// A path that a report gives from its own folder. Links are followed before it is judged.
fs::path pathWithin(const fs::path& folder, const JsonPlace& place, fs::file_type type) {
  const std::string text = place.text();
  const fs::path relative = text;
  const bool plain = relative.is_relative() && !text.contains('\0') &&
                     std::count(relative.begin(), relative.end(), "..") == 0;
  std::error_code error;
  const fs::path real = plain ? fs::relative(folder / relative, folder, error) : fs::path();
  if (real.empty() || *real.begin() == "..") {
    place.fail(inQuotes(text) + " leaves the report's folder");
  }
  if (fs::status(folder / relative, error).type() != type) {
    place.fail(inQuotes(text) + " is missing, or is no " +
               (type == fs::file_type::regular ? "file" : "folder"));
  }
  return folder / relative;
}

Signature readSignature(const JsonPlace& json) {
  return {namedAt(json["rule"], ruleNamed, "rule"), namedAt(json["op"], opNamed, "operation"),
          namedAt(json["mismatch"], mismatchNamed, "mismatch")};
}

Reproduction readReproduction(const fs::path& folder, const JsonPlace& place) {
  const fs::path path = pathWithin(folder, place, fs::file_type::regular);
  const std::string extension = path.extension();
  if (!isProgramExtension(extension)) {
    place.fail("a reproduction ends in .py, .java or .sh");
  }
  return {extension.substr(1), readTextFile(path)};
}

Rate readRate(const JsonPlace& json) {
  const auto read = [&json](const char* key) {
    return static_cast<int>(
        std::min<std::uint64_t>(json[key].count(), std::numeric_limits<int>::max()));
  };
  return {read("shown"), read("runs")};
}

Sighting readSighting(const JsonPlace& json) {
  Sighting sighting;
  sighting.file = json["file"].text();
  sighting.lines = json["lines"].counts();
  sighting.count = json["count"].count();
  return sighting;
}

/// What causes are made from. A report without `harm` is from before there were any.
void readGroundsOfCause(const fs::path& folder, const JsonPlace& json, Finding& finding) {
  const std::optional<JsonPlace> harm = json.find("harm");
  if (!harm) {
    finding.isShrunk = !finding.sighting && !finding.isTimed();
    return;
  }
  const std::optional<JsonPlace> loss = json.find("loss");
  finding.aftermath.emplace().harm = namedAt(*harm, harmNamed, "harm");
  finding.aftermath->loss = loss ? loss->text() : "";
  finding.failOn = namedAt(json["failOn"], harmNamed, "harm");
  finding.isShrunk = json["shrunk"].flag();
  finding.needsUncreatedNamespace = json["needsUncreatedNamespace"].flag();
  finding.sql.reach = namedAt(json["reach"], reachNamed, "reach");
  if (const auto reason = json.find("reachReason")) {
    finding.sql.reason = reason->text();
  }
  if (const auto script = json.find("sql")) {
    finding.sql.script = readTextFile(pathWithin(folder, *script, fs::file_type::regular));
  }
}

Finding readFinding(const fs::path& folder, const JsonPlace& json) {
  // Member by member: g++ 12 frees twice when a nested aggregate's initializer throws.
  Finding finding;
  finding.violation.signature = readSignature(json);
  finding.violation.symptom = readSignature(json["symptom"]);
  finding.violation.allowed = json["allowed"].text();
  finding.violation.detail = json["detail"].text();
  finding.violation.because = json["because"].counts();
  finding.trace = readTrace(pathWithin(folder, json["trace"], fs::file_type::regular));
  finding.callsToFind = json["callsToFind"].count();
  finding.callsToShrink = json["callsToShrink"].count();
  if (finding.trace.steps.size() != json["steps"].count()) {
    json["trace"].fail(inQuotes(json["trace"].text()) + " has " +
                       counted(finding.trace.steps.size(), "step") + ", but the report says " +
                       std::to_string(json["steps"].count()));
  }
  if (const auto rate = json.find("rate")) {
    finding.rate = readRate(*rate);
  }
  if (const auto seen = json.find("sighting")) {
    finding.sighting = readSighting(*seen);
  }
  if (const auto hint = json.find("hint")) {
    finding.hint = hint->text();
  }
  if (const auto reason = json.find("knownReason")) {
    finding.knownReason = reason->text();
  }
  if (const auto program = json.find("reproduction")) {
    finding.reproduction = readReproduction(folder, *program);
  }
  readGroundsOfCause(folder, json, finding);
  return finding;
}

CatalogInfo readCatalog(const JsonPlace& json) {
  CatalogInfo catalog;
  catalog.dialect = namedAt(json["dialect"], dialectNamed, "dialect");
  catalog.interfaces = json["interfaces"].texts();
  catalog.features = json["features"].texts();
  catalog.contract = json["contract"].text();
  catalog.product = json["product"].text();
  return catalog;
}

Profile readLearnedProfile(const JsonPlace& json, Dialect dialect) {
  Properties entries;
  for (const std::string& name : json.keys()) {
    entries[name] = json[name].text();
  }
  auto profile = Profile::fromEntries(entries, dialect);
  if (!profile) {
    json.fail(profile.error());
  }
  return std::move(*profile);
}

GoalCount readGoals(const JsonPlace& json) {
  const GoalCount goals{json["total"].count(), json["met"].count(), json["refused"].count()};
  if (goals.met > goals.total || goals.refused > goals.total - goals.met) {
    json["total"].fail("it is less than the goals that were met or refused");
  }
  return goals;
}

/// Needs the rest of the report to have been read.
void readInvariant(const JsonPlace& json, Report& report) {
  const auto promiseNamed = [](const std::string& id) {
    const auto found = std::ranges::find(promises(), id, &Promise::id);
    return found == promises().end() ? std::nullopt : std::optional(&*found);
  };
  const Promise& promise = *namedAt(json["id"], promiseNamed, "invariant");
  InvariantTally& tally = report.invariantTallies[std::string(promise.id)];
  tally.cases = json["cases"].count();
  tally.discarded = json["discarded"].count();
  for (const JsonPlace& index : json["findings"].items()) {
    if (index.count() >= report.findings.size()) {
      index.fail("the report has " + counted(report.findings.size(), "finding"));
    }
    tally.brokenBy.insert(report.findings[index.count()].signature());
  }
  if (json["status"].text() == nameOf(RuleStatus::Unsupported)) {
    // Its cases say nothing, and a reason that does not follow from the rest is kept.
    tally.cases = 0;
    if (resultOf(promise, tally, report).status != RuleStatus::Unsupported) {
      tally.exemption = json["reason"].text();
    }
  }
}

Migration readMigration(const JsonPlace& json) {
  Migration migration;
  migration.compared = json["compared"].count();
  for (const JsonPlace& item : json["blockers"].items()) {
    Blocker& blocker = migration.blockers.emplace_back();
    blocker.title = item["title"].text();
    blocker.calls = item["calls"].count();
    blocker.following = item["following"].count();
    blocker.names = item["names"].texts();
    blocker.objects = std::max<std::uint64_t>(item["objects"].count(), blocker.names.size());
    blocker.example.file = item["example"]["file"].text();
    blocker.example.line = item["example"]["line"].count();
    blocker.example.call = item["example"]["call"].text();
    blocker.example.outcome = item["example"]["outcome"].text();
  }
  return migration;
}

Report readReport(const fs::path& folder, const JsonPlace& json) {
  Report report;
  report.target = json["target"].text();
  report.catalog = readCatalog(json["catalog"]);
  report.profile = readLearnedProfile(json["profile"], report.catalog.dialect);
  report.run = json["run"].text();
  report.seed = json["seed"].count();
  report.calls = json["calls"].count();
  report.leftovers = json["leftovers"].texts();
  report.confined = json["confined"].flag();
  report.interrupted = json["interrupted"].flag();
  report.inconclusive = json["inconclusive"].count();
  report.regressions = json["regressions"].texts();
  report.notes = json["notes"].texts();
  if (const auto unanswered = json.find("unanswered")) {
    report.unanswered = unanswered->count();
  }
  if (const auto migration = json.find("migration")) {
    report.migration = readMigration(*migration);
  }
  if (const auto nowFailing = json.find("nowFailing")) {
    report.nowFailing = nowFailing->count();
  }
  if (const auto failure = json.find("failure")) {
    report.failure = failure->text();
  }
  if (const auto undecided = json.find("undecided")) {
    report.undecided = undecided->texts();
  }
  if (const auto goals = json.find("goals")) {
    report.goals.all = readGoals(*goals);
  }
  for (const JsonPlace& id : json["skipped"].items()) {
    report.skipped.insert(namedAt(id, ruleNamed, "rule"));
  }
  for (const JsonPlace& rule : json["rules"].items()) {
    const Rule named = namedAt(rule["id"], ruleNamed, "rule");
    report.hits[static_cast<std::size_t>(named)] = rule["hits"].count();
    if (const auto goals = rule.find("goals")) {
      report.goals.byRule[named] = readGoals(*goals);
    }
    // A reason that does not follow from the rest of the report is an obstruction.
    if (const auto reason = rule.find("reason"); reason && !report.exemption(named)) {
      report.untested[named] = reason->text();
    }
  }
  for (const JsonPlace& finding : json["findings"].items()) {
    report.findings.push_back(readFinding(folder, finding));
  }
  if (const auto invariants = json.find("invariants")) {
    for (const JsonPlace& invariant : invariants->items()) {
      readInvariant(invariant, report);
    }
  }
  if (const auto leniencies = json.find("leniencies")) {
    for (const JsonPlace& used : leniencies->items()) {
      report.leniencies.add(namedAt(used["id"], leniencyNamed, "leniency"), used["count"].count());
    }
  }
  const std::string verdict = json["verdict"].text();
  if (exitStatusOf(report) == kConforms && verdict != verdictNameOf(kConforms)) {
    json["verdict"].fail("it is " + inQuotes(verdict) + ", but nothing in the report says why");
  }
  return report;
}

std::optional<Shard> readShardOf(const JsonPlace& run) {
  const std::optional<JsonPlace> json = run.find("shard");
  if (!json) {
    return std::nullopt;
  }
  const std::uint64_t index = (*json)["index"].count();
  const std::uint64_t count = (*json)["count"].count();
  if (index < 1 || index > count || count > kMostShards) {
    json->fail("index must be from 1 to count, and count at most " + std::to_string(kMostShards));
  }
  return Shard{static_cast<unsigned>(index), static_cast<unsigned>(count)};
}

StoredRun readStoredRun(const fs::path& folder, const JsonPlace& json) {
  StoredRun stored;
  stored.report = readReport(folder, json);
  stored.publication.folder = folder;
  stored.publication.against = json["against"].text();
  if (const auto configured = json.find("configured")) {
    stored.publication.configured = configured->text();
  }
  stored.publication.replayed = json["replayed"].flag();
  stored.publication.shard = readShardOf(json);
  std::vector<MergedRun>& runs = stored.publication.runs;
  if (const auto listed = json.find("runs")) {
    for (const JsonPlace& run : listed->items()) {
      runs.push_back({run["run"].text(), run["seed"].count(), readShardOf(run)});
    }
  }
  if (runs.empty()) {
    runs.push_back({stored.report.run, stored.report.seed, stored.publication.shard});
  }
  return stored;
}

Json readReportDocument(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_regular_file(folder / "report.json", ignored)) {
    throw FormatError(
        printable(folder.string(), kLongestSentence) +
        (fs::is_directory(folder, ignored) ? " has no report.json" : " is no folder") +
        "; give the folders that --out made");
  }
  return readJsonFile(folder / "report.json", "report", kReportFormatVersion);
}

}  // namespace

std::vector<StoredRun> readOutputFolder(const std::filesystem::path& folder) {
  const auto placeIn = [](const fs::path& within, const Json& document) {
    return JsonPlace(document, printable((within / "report.json").string(), kLongestSentence));
  };
  const Json document = readReportDocument(folder);
  const JsonPlace json = placeIn(folder, document);
  const std::optional<JsonPlace> comparison = json.find("comparison");
  if (!comparison) {
    return {readStoredRun(folder, json)};
  }
  std::vector<StoredRun> runs;
  for (const JsonPlace& entry : comparison->items()) {
    const fs::path inner = pathWithin(folder, entry["folder"], fs::file_type::directory);
    const Json innerDocument = readReportDocument(inner);
    runs.push_back(readStoredRun(inner, placeIn(inner, innerDocument)));
  }
  if (runs.empty()) {
    comparison->fail("it lists no catalog");
  }
  return runs;
}

}  // namespace catspec::cli
