// Findings that are written by hand, step by step.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "catspec/properties/finding.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/replay/premises.h"

namespace catspec::written {

inline const Identifier kT{{"a"}, "t"};
inline const Identifier kU{{"a"}, "u"};

inline Step done(Call call) { return {std::move(call), Reply::ok()}; }

inline Step thrown(Call call, std::string message) {
  return {std::move(call),
          Reply::failure(ErrorClass::Other, std::move(message), Attribution::Recurring)};
}

inline Step makeNamespace() { return done(calls::on(Op::CreateNamespace, {"a"})); }
inline Step makeTable(Identifier ident) {
  return done(calls::create(Op::CreateTable, std::move(ident)));
}

/// The finding that these steps are, were they shrunk.
inline Finding findingOf(std::vector<Step> steps, Dialect dialect = Dialect::Spark) {
  Premises premises{.profile = Profile(dialect)};
  premises.catalog.dialect = dialect;
  premises.catalog.interfaces = {"TableCatalog", "SupportsNamespaces", "ViewCatalog",
                                 "StagingTableCatalog"};
  Judge judge(premises);
  Verdict verdict;
  Position position = Sequence::kFirstPosition;
  for (const Step& step : steps) {
    verdict = judge.judge(step.call, *step.reply, position++);
  }
  return {.violation = verdict.violation.value(),
          .trace = {headerOf(premises), std::move(steps)},
          .isShrunk = true};
}

}  // namespace catspec::written
