#include "catspec/cli/reproductions/sql_rerun.h"

#include <algorithm>
#include <ranges>

#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec::cli {
namespace {

/// Takes out each prefix that the run has put on a name. It ends with the first `_`.
void erasePrefixes(std::string& text, const RunId& run) {
  for (std::size_t at = 0; (at = text.find(run.text(), at)) != std::string::npos;) {
    text.erase(at, std::min(text.find('_', at), text.size()) + 1 - at);
  }
}

SqlStep runAsSql(Sequence& sequence, SqlCatalog& catalog, const Call& call) {
  SqlStep step{.call = call};
  try {
    step.reply = sequence.run(call);
  } catch (...) {
    // Clean-up is not to be taken for that call.
    catalog.takeAccount();
    throw;
  }
  step.violation = sequence.lastVerdict().violation;
  step.account = catalog.takeAccount().value_or(
      SqlAccount{.why = "catspec writes no statement for " + std::string(nameOf(call.op))});
  const RunId& run = sequence.session().options().run;
  erasePrefixes(step.account.why, run);
  if (step.violation) {
    erasePrefixes(step.violation->detail, run);
  }
  for (auto* const statements : {&step.account.statements, &step.account.witnesses}) {
    for (SqlStatement& statement : *statements) {
      erasePrefixes(statement.sql, run);
      if (statement.failure) {
        erasePrefixes(*statement.failure, run);
      }
    }
  }
  return step;
}

/// A statement has no result, so only these can tell whether a write did anything.
std::vector<Call> readsAfter(const Call& write) {
  const Operation& operation = describe(write.op);
  if (operation.keyspace == Keyspace::Namespaces) {
    return {calls::on(Op::LoadNamespaceMetadata, write.ns)};
  }
  if (operation.keyspace == Keyspace::Functions) {
    return {calls::at(Op::FunctionExists, write.ident)};
  }
  const Op load = operation.keyspace == Keyspace::Views ? Op::LoadView : Op::LoadTable;
  std::vector<Call> reads{calls::at(load, write.ident)};
  if (operation.takes(args::kTo)) {
    reads.push_back(calls::at(load, write.to));
  }
  return reads;
}

/// What becomes of the table that the first step stages, if it stages one.
SqlCatalog::Staging stagingOf(std::span<const Step> steps) {
  using enum SqlCatalog::Staging;
  const Step& first = steps.front();
  // Where a statement fails, the staging must not be what is to be shown.
  if (first.reply->error || *first.reply == Reply::ok(false) || steps.size() == 1) {
    return Unsaid;
  }
  const auto end = std::ranges::find_if(steps, [&first](const Step& it) {
    return (it.call.op == Op::CommitStagedChanges || it.call.op == Op::AbortStagedChanges) &&
           it.call.ident == first.call.ident;
  });
  return end == steps.end() ? Abandoned : end == steps.begin() + 1 ? EndsNext : Unsaid;
}

/// How to say the first step.
SqlCatalog::Manner mannerOf(std::span<const Step> steps) {
  const Reply& recorded = *steps.front().reply;
  const Operation& operation = describe(steps.front().call.op);
  const bool wasUnreadable =
      operation.result == ResultKind::TableOrNothing && recorded.hasUnknownEffect();
  // Spark fills in much of a view by itself, which would be held against the catalog.
  const bool hadObject =
      recorded.get<Table>() != nullptr || (recorded.get<View>() != nullptr && steps.size() == 1);
  return {.withObject = operation.writes && (hadObject || wasUnreadable),
          .needsObject = wasUnreadable,
          .staging = stagingOf(steps)};
}

/// A violation's detail without the ids, versions and locations, which differ from run to run.
std::string steadyDetail(const Violation& violation) {
  constexpr std::size_t kShortestId = 12;
  std::string text;
  bool isQuoted = false;
  for (const auto part : std::views::split(violation.detail, '"')) {
    const std::string_view words(part);
    text += std::exchange(isQuoted, !isQuoted) && words.contains('/') ? "" : words;
  }
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789abcdef-", at), text.size());
    if (end - at >= kShortestId) {
      text.erase(at, end - at);
    } else {
      at = end + 1;
    }
  }
  return text;
}

/// The bridge's messages start with it.
std::string_view exceptionClass(const Reply& reply) {
  return std::string_view(reply.message).substr(0, reply.message.find(':'));
}

}  // namespace

bool showsFinding(const SqlStep& step, const Finding& finding) {
  if (!step.violation || step.violation->signature != finding.signature() ||
      steadyDetail(*step.violation) != steadyDetail(finding.violation)) {
    return false;
  }
  const Reply& recorded = *finding.trace.steps.back().reply;
  return step.reply.error == recorded.error &&
         (!step.reply.isBareFailure() || exceptionClass(step.reply) == exceptionClass(recorded));
}

std::vector<SqlStep> rerunInSql(Session& session, SqlCatalog& catalog, const Finding& finding) {
  Sequence sequence(session);
  Rebinder rebinder;
  std::vector<SqlStep> steps;
  const auto goesOnAfter = [&](const Call& call, SqlCatalog::Manner manner) {
    catalog.sayNext(manner);
    const SqlStep& step = steps.emplace_back(runAsSql(sequence, catalog, call));
    return !showsFinding(step, finding) && !sequence.isCorrupted() &&
           step.reply.attribution != Attribution::SetUp &&
           !(describe(call.op).writes && step.account.leavesDoubt());
  };
  for (std::span<const Step> rest = finding.trace.steps; !rest.empty(); rest = rest.subspan(1)) {
    const Step& recorded = rest.front();
    if (!goesOnAfter(rebinder.rebind(recorded.call), mannerOf(rest))) {
      return steps;
    }
    rebinder.learn(recorded, steps.back().reply);
  }
  if (describe(steps.back().call.op).writes && !steps.back().reply.error) {
    for (const Call& read : readsAfter(steps.back().call)) {
      if (!goesOnAfter(read, {})) {
        break;
      }
    }
  }
  return steps;
}

bool showsThroughApi(Session& session, const Finding& finding) {
  Sequence sequence(session);
  Rebinder rebinder;
  return std::ranges::any_of(finding.trace.steps, [&](const Step& recorded) {
    rebinder.learn(recorded, sequence.run(rebinder.rebind(recorded.call)));
    const std::optional<Violation>& violation = sequence.lastVerdict().violation;
    return violation && violation->signature == finding.signature();
  });
}

}  // namespace catspec::cli
