#include "catspec/properties/replay/rerun.h"

#include "catspec/model/text.h"
#include "catspec/properties/replay/adaptation.h"
#include "catspec/properties/replay/differences.h"
#include "catspec/properties/replay/found_objects.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/forecast.h"
#include "catspec/traces/codec/secrets.h"
#include "catspec/traces/files/trace_reader.h"

namespace catspec {
namespace {

std::string inOneLine(const Call& call) {
  Step masked{call};
  maskSecrets(masked);
  const std::string arguments = showArguments(masked.call);
  return std::string(nameOf(call.op)) + (arguments.empty() ? "" : " " + printable(arguments, 120));
}

}  // namespace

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

void Rerun::run() {
  setUp();
  for (std::size_t index = 0; index < file_.lines.size(); ++index) {
    runStep(file_.trace.steps[index], file_.lines[index]);
  }
}

void Rerun::setUp() {
  const Session& session = sequence_.session();
  const bool makesNamespaces = session.options().confinement.within.empty() &&
                               describe(Op::CreateNamespace).isOfferedBy(session.info());
  for (const auto& [call, step] : setUpCalls(file_.trace)) {
    const Position line = file_.lines[step];
    const Reply* const reply =
        call.op != Op::CreateNamespace || makesNamespaces ? send({call}, line) : nullptr;
    if (reply != nullptr && reply->error) {
      remarks_.adaptations.add(file_.name, line,
                               "what was already there could not be set up: " + inOneLine(call) +
                                   " gives " + show(*reply),
                               "set-up " + std::string(nameOf(call.op)) + show(*reply));
    } else if (reply != nullptr) {
      ++remarks_.setUp;
    }
  }
}

void Rerun::runStep(const Step& recorded, Position line) {
  commitUnseenData(recorded, line);
  const Reply* const reply = send({rebinder_.rebind(recorded), recorded.reply}, line);
  if (reply == nullptr) {
    return;
  }
  ++remarks_.sent;
  rebinder_.learn(recorded, *reply);
  const Verdict& verdict = sequence_.lastVerdict();
  const bool legal =
      !verdict.followOn &&
      (!verdict.violation || verdict.violation->signature.severity() == Severity::Advice);
  remarks_.judged += verdict.bearsOnARule() ? 1 : 0;
  if (!recorded.reply || !legal || reply->hasUnknownEffect()) {
    return;
  }
  ++remarks_.compared;
  if (const std::optional<Difference> difference = differenceFrom(recorded, *reply)) {
    remarks_.differences.add(file_.name, line, inOneLine(recorded.call) + " " + difference->text,
                             std::string(nameOf(recorded.call.op)) + " " + difference->sort);
  }
}

const Reply* Rerun::send(const Step& step, Position line) {
  Adaptation adaptation = adapt(step, file_.trace.header.catalog.dialect, sequence_.session(),
                                sequence_.judge().state(), anyName_);
  for (std::string& remark : adaptation.remarks) {
    remarks_.adaptations.add(file_.name, line, std::move(remark));
  }
  const Reply* reply = nullptr;
  for (Call& call : adaptation.calls) {
    reply = &sequence_.run(std::move(call));
    lines_.push_back(line);
  }
  return reply;
}

void Rerun::commitUnseenData(const Step& recorded, Position line) {
  const TraceHeader& header = file_.trace.header;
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
    const Reply* const reply = send({calls::at(Op::CommitData, call.ident)}, line);
    remarks_.commits += reply != nullptr && !reply->error ? 1 : 0;
  }
  versions_[call.ident] = table->version;
}

}  // namespace catspec
