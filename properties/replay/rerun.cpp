#include "catspec/properties/replay/rerun.h"

#include "catspec/model/contract/mark.h"
#include "catspec/model/text.h"
#include "catspec/properties/replay/differences.h"
#include "catspec/properties/replay/outcomes.h"
#include "catspec/properties/replay/plain_calls.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/took_effect.h"
#include "catspec/traces/files/trace_reader.h"

namespace catspec {

TraceFile readTraceFile(const std::filesystem::path& path) {
  TraceReader reader(path);
  TraceFile file{traceName(path), {reader.header()}};
  while (std::optional<Step> step = reader.next()) {
    if (const auto* const info = step->reply ? step->reply->get<CatalogInfo>() : nullptr) {
      file.trace.header.catalog = *info;
    }
    file.trace.steps.push_back(std::move(*step));
    file.lines.push_back(reader.line());
  }
  if (file.lines.empty()) {
    throw FormatError(file.name + ": the trace has no steps");
  }
  file.warnings = reader.warnings();
  return file;
}

Rerun::Rerun(Session& session, const TraceFile& file, bool anyName, RerunRemarks& remarks)
    : ownTrace_(std::make_unique<TraceSource>(file)),
      trace_(*ownTrace_),
      options_{.anyName = anyName},
      remarks_(remarks),
      sequence_(session) {}

Rerun::Rerun(Session& session, const TraceSource& trace, const RerunOptions& options,
             RerunRemarks& remarks, RunLog& log)
    : trace_(trace), options_(options), remarks_(remarks), log_(&log), sequence_(session) {}

void Rerun::run() {
  for (const SetUpCall& found : setUpCalls(trace_)) {
    setUp(found);
  }
  trace_.forEach(
      [this](const Step& step, Position line) { compare(step, runStep(step, line), line); });
}

Attempt Rerun::setUp(const SetUpCall& found) {
  const Session& session = sequence_.session();
  const Call& call = found.call;
  if (call.op == Op::CreateNamespace && (!session.options().confinement.within.empty() ||
                                         !describe(call.op).isOfferedBy(session.info()))) {
    return {};
  }
  Attempt attempt = send({call}, found.line);
  if (attempt.sent != nullptr && attempt.sent->reply->error) {
    const std::string error = show(*attempt.sent->reply);
    remarks_.adaptations.add(
        trace_.name(), found.line,
        "what was already there could not be set up: " + inOneLine(call) + " gives " + error,
        "set-up " + std::string(nameOf(call.op)) + error);
  } else if (attempt.sent != nullptr) {
    ++remarks_.setUp;
  }
  return attempt;
}

Attempt Rerun::runStep(const Step& recorded, Position line) {
  const Operation& operation = describe(recorded.call.op);
  if (const std::optional<Mark> mark = markIn(recorded.call)) {
    if (mark->changed != Changed::Nothing) {
      remarks_.adaptations.add(trace_.name(), line, "a change that is only marked is not made");
    }
    return {};
  }
  if (operation.interface == interfaces::kStagingTableCatalog &&
      !operation.isOfferedBy(sequence_.session().info())) {
    return doWithoutStaging(recorded, line);
  }
  if (operation.feature == features::kIcebergMetadata &&
      !operation.isOfferedBy(sequence_.session().info())) {
    if (std::optional<PlainCall> plain = plainCallFor(recorded)) {
      remarks_.adaptations.add(trace_.name(), line,
                               "a raw Iceberg call is sent as a plain one, and without its data");
      Attempt attempt = plain->call ? runStep({*plain->call, recorded.reply}, line) : Attempt();
      attempt.missesData = plain->writesData;
      return attempt;
    }
  }
  commitUnseenData(recorded, line);
  Step step{rebinder_.rebind(recorded)};
  if (recorded.reply && recorded.reply->error) {
    step.reply = recorded.reply;
  }
  const bool isRebound = commitIds_.rebind(step.call) && rebinder_.covers(recorded);
  Attempt attempt = send(std::move(step), line);
  attempt.isRebound = isRebound;
  attempt.missesData = attempt.sent == nullptr && operation.op == Op::CommitData;
  if (attempt.sent != nullptr) {
    ++remarks_.sent;
    remarks_.judged += sequence_.lastVerdict().bearsOnARule() ? 1 : 0;
    rebinder_.learn(recorded, *attempt.sent->reply);
    commitIds_.learn(recorded, *attempt.sent->reply);
  }
  return attempt;
}

void Rerun::compare(const Step& recorded, const Attempt& attempt, Position line) {
  if (!recorded.reply) {
    return;
  }
  const bool worked = endingOf(recorded.call, *recorded.reply) == Ending::Worked;
  if (attempt.sent == nullptr) {
    remarks_.nowFailing += worked && !attempt.gaps.empty() && isMissedIfSkipped(recorded) ? 1 : 0;
    return;
  }
  const Reply& reply = *attempt.sent->reply;
  if (worked && !endsAlike(recorded, reply, trace_.header().catalog.dialect,
                           sequence_.session().info().dialect)) {
    ++remarks_.nowFailing;
  }
  const Verdict& verdict = sequence_.lastVerdict();
  const bool legal =
      !verdict.followOn &&
      (!verdict.violation || verdict.violation->signature.severity() == Severity::Advice);
  if (!legal || reply.hasUnknownEffect()) {
    return;
  }
  ++remarks_.compared;
  if (const std::optional<Difference> difference = differenceFrom(recorded, reply)) {
    remarks_.differences.add(trace_.name(), line, inOneLine(recorded.call) + " " + difference->text,
                             std::string(nameOf(recorded.call.op)) + " " + difference->sort);
  }
}

Attempt Rerun::send(Step step, Position line) {
  const Session& session = sequence_.session();
  const Dialect recordedDialect = trace_.header().catalog.dialect;
  if (options_.types) {
    step.call.writePrivileges.clear();
  }
  if (types() != typeSystemOf(recordedDialect) && mapTypes(step.call, types())) {
    remarks_.adaptations.add(trace_.name(), line,
                             "sent with the types that an engine would give this target");
  }
  Adaptation adaptation =
      adapt(step, recordedDialect, session, sequence_.judge().state(), options_.anyName);
  for (std::string& remark : adaptation.remarks) {
    remarks_.adaptations.add(trace_.name(), line, std::move(remark));
  }
  Attempt attempt{.gaps = std::move(adaptation.gaps), .wasRecreated = adaptation.calls.size() > 1};
  for (Call& call : adaptation.calls) {
    if (!fitsInScope(call, line)) {
      attempt.gaps.push_back({.what = "a file that they name lies outside the run's own tables"});
      break;
    }
    attempt.sent = &sendAsItIs(call, line);
    if (endingOf(call, *attempt.sent->reply) == Ending::Refused) {
      break;
    }
  }
  return attempt;
}

const Step& Rerun::sendAsItIs(const Call& call, Position line) {
  do {
    if (log_ != nullptr && !(options_.keepsShortRun && log_->isShort())) {
      sequence_.forgetSteps();
    }
    sequence_.run(call);
    log_ != nullptr ? log_->add(sequence_, line) : lines_.push_back(line);
  } while (wantsAgain && wantsAgain(sequence_.steps().back()));
  return sequence_.steps().back();
}

/// Leaves it to the target where a table lies, if the call puts it in the recorded catalog's place.
bool Rerun::fitsInScope(Call& call, Position line) {
  if (!call.request || sequence_.admits(call)) {
    return true;
  }
  iceberg::Request request = *call.request;
  for (iceberg::Commit& commit : request.commits) {
    std::erase_if(commit.updates, [](const iceberg::Update& update) {
      return std::holds_alternative<iceberg::SetLocation>(update);
    });
  }
  call.request = SharedValue<iceberg::Request>::of(std::move(request));
  const bool fits = sequence_.admits(call);
  remarks_.adaptations.add(trace_.name(), line,
                           fits
                               ? "sent without its location"
                               : std::string(nameOf(call.op)) +
                                     " is skipped, since it names a file outside the run's tables");
  return fits;
}

/// Spark then creates or replaces the table at once.
Attempt Rerun::doWithoutStaging(const Step& recorded, Position line) {
  const Call& call = recorded.call;
  const auto staged = staged_.extract(call.ident);
  const bool failed = recorded.reply && recorded.reply->error;
  if (describe(call.op).takes(args::kTable) && !failed) {
    staged_[call.ident] = call;
  }
  if (call.op != Op::CommitStagedChanges || failed) {
    return {};
  }
  remarks_.adaptations.add(trace_.name(), line,
                           "a staged table is created at its commit, since the target stages none");
  if (!staged) {
    return {.gaps = {{.what = "they commit a table that the trace has not staged"}}};
  }
  const Call& staging = staged.mapped();
  Attempt attempt = runStep({{.op = Op::CreateTable,
                              .ident = call.ident,
                              .table = staging.table,
                              .replace = staging.op != Op::StageCreate},
                             recorded.reply},
                            line);
  attempt.missesData = !staging.row.empty();
  return attempt;
}

void Rerun::commitUnseenData(const Step& recorded, Position line) {
  const TraceHeader& header = trace_.header();
  const Call& call = recorded.call;
  if (header.empty || header.catalog.hasFeature(features::kCommits) ||
      !sequence_.session().offers(Op::CommitData) || !describe(call.op).takes(args::kIdent)) {
    return;
  }
  if (tookEffect(recorded)) {
    auto known = versions_.extract(call.ident);
    if (known && describe(call.op).role == Role::Moves) {
      versions_[call.to] = known.mapped();
    }
  }
  const Table* const table = recorded.reply ? recorded.reply->get<Table>() : nullptr;
  if (table == nullptr || call.version || call.timestamp) {
    return;
  }
  const auto known = versions_.find(call.ident);
  if (known != versions_.end() && table->version && known->second != table->version) {
    const Step* const sent = send({calls::at(Op::CommitData, call.ident)}, line).sent;
    remarks_.commits += sent != nullptr && !sent->reply->error ? 1 : 0;
  }
  versions_[call.ident] = table->version;
}

}  // namespace catspec
