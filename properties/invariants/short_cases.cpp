#include "catspec/properties/invariants/short_cases.h"

#include <rapidcheck.h>

#include <algorithm>

#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

using Needs = Promise::Needs;
using Calls = std::vector<Call>;

constexpr int kMostDrawnCalls = 5;

/// The names of the cases. The first namespace is made, and holds the first two relations.
struct CaseNames {
  std::vector<Namespace> namespaces{kWithinAlias};
  std::vector<Identifier> relations{{kWithinAlias, "t"}, {kWithinAlias, "u"}};

  CaseNames(const Session& session, Needs needs) {
    if (needs == Needs::BothKinds || !session.options().confinement.within.empty()) {
      return;
    }
    namespaces.push_back({"b"});
    if (session.profile.choices.is(Choice::Nesting, way::kYes)) {
      namespaces.push_back({needs == Needs::Namespaces ? "b" : "a", "c"});
    }
    for (const Namespace& ns : std::span(namespaces).subspan(1)) {
      relations.push_back({ns, "t"});
    }
  }
};

/// Every call of an operation on those names.
Calls callsOf(Op op, const CaseNames& names) {
  const Operation& operation = describe(op);
  Calls all;
  if (operation.takes(args::kNamespace)) {
    for (const Namespace& ns : names.namespaces) {
      all.push_back(calls::on(op, ns));
      if (operation.takes(args::kCascade)) {
        all.push_back({.op = op, .ns = ns, .cascade = true});
      }
    }
    return all;
  }
  for (const Identifier& ident : names.relations) {
    if (operation.takes(args::kTo)) {
      for (const Identifier& to : names.relations) {
        if (to != ident) {
          all.push_back(calls::rename(op, ident, to));
        }
      }
    } else if (operation.takes(args::kChanges)) {
      all.push_back(calls::alter(ident, {calls::setProperty("k", "v")}));
    } else {
      // Another column than the opening has, so that a load tells the two objects apart.
      all.push_back(operation.takes(args::kTable | args::kView)
                        ? calls::create(op, ident, {calls::column("y")})
                        : calls::at(op, ident));
    }
  }
  return all;
}

std::vector<Op> operationsFor(const Session& session, Needs needs) {
  using enum Op;
  std::vector<Op> ops{CreateTable, CreateView, RenameTable, RenameView,
                      DropTable,   PurgeTable, DropView};
  if (needs == Needs::BothKinds) {
    ops.insert(ops.end(), {CreateOrReplaceView, ReplaceView});
    if (describe(Rule::RelationAlterTableOnView).isIn(session.info().dialect)) {
      ops.push_back(AlterTable);
    }
  } else if (session.options().confinement.within.empty()) {
    ops.insert(ops.end(), {CreateNamespace, DropNamespace});
  }
  if (needs == Needs::Nothing) {
    // These fill a cache for a later write to leave stale.
    ops.insert(ops.end(), {LoadTable, LoadView});
  }
  std::erase_if(ops, [&session](Op op) { return !session.offers(op); });
  return ops;
}

/// The ways to begin a case.
std::vector<Calls> openingsFor(const Session& session, Needs needs, const CaseNames& names) {
  const Call makeNamespace = calls::on(Op::CreateNamespace, names.namespaces.front());
  if (needs == Needs::BothKinds) {
    return {{makeNamespace, calls::create(Op::CreateTable, names.relations[0]),
             calls::create(Op::CreateView, names.relations[1])}};
  }
  std::vector<Calls> openings;
  for (const Op op : {Op::CreateTable, Op::CreateView}) {
    if (session.offers(op)) {
      openings.push_back({makeNamespace, calls::create(op, names.relations[0])});
    }
  }
  return openings;
}

CallSequence joined(const Calls& opening, const Calls& drawn) {
  CallSequence sequence;
  for (const Calls* part : {&opening, &drawn}) {
    for (const Call& call : *part) {
      sequence.steps.push_back({call});
    }
  }
  return sequence;
}

}  // namespace

rc::Gen<CallSequence> shortCases(const Session& session, Needs needs) {
  const CaseNames names(session, needs);
  std::vector<Calls> byOperation;
  for (const Op op : operationsFor(session, needs)) {
    byOperation.push_back(callsOf(op, names));
  }
  const rc::Gen<Calls> opening = rc::gen::elementOf(openingsFor(session, needs, names));
  const rc::Gen<Call> call =
      rc::gen::mapcat(rc::gen::elementOf(std::move(byOperation)),
                      [](Calls all) { return rc::gen::elementOf(std::move(all)); });
  return rc::gen::withSize([opening, call](int size) {
    const auto count = static_cast<std::size_t>(std::min(1 + size / 3, kMostDrawnCalls));
    return rc::gen::apply(&joined, opening, rc::gen::container<Calls>(count, call));
  });
}

}  // namespace catspec
