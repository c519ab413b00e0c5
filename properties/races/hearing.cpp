#include "catspec/properties/races/hearing.h"

#include "catspec/properties/races/blame.h"

namespace catspec::races {
namespace {

/// Tells the judge that any part of a call's work may have been done.
Verdict hearAnyPart(Judge& judge, const Call& call, Position position) {
  const Reply unknown = Reply::failure(ErrorClass::Unknown);
  if (mayLeaveAGap(call, judge.catalog())) {
    judge.judge({.op = Op::DropView, .ident = call.ident}, unknown, position);
    judge.judge({.op = Op::CreateView, .ident = call.ident, .view = call.view}, unknown, position);
  }
  return judge.judge(call, unknown, position);
}

}  // namespace

std::optional<Verdict> hear(Judge& judge, const Step& step, Treatment treatment,
                            Position position) {
  const auto& [call, reply, timing] = step;
  const bool inSteps = call.cascade || mayLeaveAGap(call, judge.catalog());
  if (treatment == Treatment::Partial || (treatment == Treatment::Pending && inSteps)) {
    return hearAnyPart(judge, call, position);
  }
  if (treatment == Treatment::Pending) {
    return judge.assumeSuccess(call, position) ? std::optional(Verdict{}) : std::nullopt;
  }
  if (treatment == Treatment::LateReply && judge.assumeSuccess(call, position)) {
    Verdict late;
    late.leanedOn.insert(Leniency::ReadBackLater);
    return late;
  }
  return judge.judge(call, *reply, position);
}

Anomaly accusationOf(const Timeline& timeline, std::size_t step, Violation violation) {
  if (const std::optional<Blame> blame = blameFor(timeline, step)) {
    violation.signature = violation.symptom = blame->signature;
    violation.because.assign(blame->steps.begin(), blame->steps.end());
    std::erase(violation.because, step);
  }
  Anomaly anomaly{step, std::move(violation)};
  if (std::string& detail = anomaly.violation.detail; anomaly.isRace()) {
    detail = "no order of the overlapping calls gives this; in the closest, " +
             (detail.empty() ? "the reply would be " + anomaly.violation.allowed : detail);
  }
  return anomaly;
}

bool concernsPast(const Call& call) {
  return call.version || call.timestamp || call.op == Op::CommitData ||
         call.op == Op::LoadChangelog;
}

const Properties* propertiesIn(const Reply& reply) {
  if (const auto* const table = reply.get<Table>()) {
    return &table->info.properties;
  }
  const auto* const view = reply.get<View>();
  return view != nullptr ? &view->properties : reply.get<Properties>();
}

}  // namespace catspec::races
