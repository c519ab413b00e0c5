// StagingTableCatalog: a table is staged, and later committed or aborted.
#include <algorithm>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/hidden_names.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/specification.h"

namespace catspec::spec {
namespace {

/// Null if none is known to be staged under that spelling.
const StagedTable* stagedAt(const State& state, const Identifier& ident) {
  const auto& all = state.find(Key())->staged;
  return all && all->contains(ident) && !all->at(ident).isInDoubt ? &all->at(ident) : nullptr;
}

/// Adds to the effect that the client has this staged under `ident`, or nothing.
void keepStaged(Ruling& ruling, const Identifier& ident, const Call* staging) {
  Entry root = ruling.entry(Key());
  auto all = std::make_shared<StagedTables>(root.staged ? *root.staged : StagedTables());
  all->erase(ident);
  if (staging != nullptr) {
    all->emplace(ident, StagedTable{*staging});
  }
  root.staged = std::move(all);
  ruling.write(Key(), std::move(root));
}

/// The effect of a call that is about a name, and leaves it as it is. So it does the namespace of
/// that name, for which a folder of staged files may pass.
void leaveAlone(Ruling& ruling, const Place& place) {
  for (const Key& key : {place.key.parent().child(kind::kNamespace, place.key.name()), place.key}) {
    ruling.write(key, ruling.entry(key));
  }
}

bool liesAtOrBelow(const Namespace& ns, const Namespace& top) {
  return top.size() <= ns.size() && std::equal(top.begin(), top.end(), ns.begin(), areTwins);
}

/// A definition and a name may be checked when they are staged, or only at the commit.
void allowRefusalOfStaged(Ruling& ruling, const Place& place, const Call& staging) {
  if (mayBeHidden(ruling, staging.ident)) {
    ruling.mayRefuse(Leniency::KeepHiddenNames, Errors::any());
  } else {
    allowRefusalToPlace(ruling, place, isPlain(staging.table));
  }
}

/// The commit or the abort is itself among the later writes.
void allowAbandonment(Ruling& ruling, const StagedTable& staged) {
  if (staged.laterWrites > 1) {
    ruling.mayRefuse(Leniency::AbandonStagedTable, Errors::any());
  }
}

}  // namespace

void stage(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  const bool isTaken = place.holds == kind::kView || (place.exists() && call.op == Op::StageCreate);
  const bool isMissing = call.op == Op::StageReplace && place.holds != kind::kTable;
  // Each of these may also be left to the commit.
  if (isMissing) {
    ruling.mayRefuse(Rule::StagingReplaceMissing, noSuch(kind::kTable))
        .alsoReached.insert(Rule::StagingReplaceMissing);
  }
  if (isTaken) {
    ruling
        .mayRefuse(Rule::StagingNameTaken,
                   call.op == Op::StageCreate ? alreadyExists(kind::kTable) : Errors::any())
        .alsoReached.insert(Rule::StagingCreateExisting);
  }
  if (!place.parentExists) {
    ruling.mayRefuse(Rule::TableCreateMissingNamespace, {ErrorClass::NoSuchNamespace});
    adviseOnMissingNamespace(ruling, place, isPlain(call.table));
  }
  allowRefusalOfStaged(ruling, place, call);
  if (!call.row.empty()) {
    ruling.mayRefuse(Leniency::RefuseAuxiliaryCall, {ErrorClass::Unsupported});
  }
  const bool isWrittenAtOnce = ruling.eitherWay();
  // A catalog may imply the namespace as it writes the first file, and no choice says for how long.
  if (isWrittenAtOnce || (!place.parentExists && ruling.eitherWay())) {
    implyNamespace(ruling, place.key.parent(), lifetimeImpliedBy(Op::CommitStagedChanges));
    if (Entry parent = ruling.entry(place.key.parent()); parent.origin == Origin::Implied) {
      parent.origin = Origin::Unknown;
      ruling.write(place.key.parent(), std::move(parent));
    }
  }
  if (!isWrittenAtOnce) {
    keepStaged(ruling, call.ident, &call);
    leaveAlone(ruling, place);
    Outcome& outcome = ruling.succeed(Rule::StagingInvisible, Pattern::boolean(true));
    if (place.exists() && call.op == Op::StageCreate) {
      outcome.advice = Rule::StagingCreateExisting;
    }
  } else if (!isTaken && !isMissing) {
    ruling.leanOn(Leniency::StageNothing);
    keepStaged(ruling, call.ident, nullptr);
    ruling.write(place.key, newRelation(kind::kTable));
    ruling.succeed(Rule::StagingInvisible, Pattern::boolean(false));
  }
}

void commitStagedChanges(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  const StagedTable* const staged = stagedAt(ruling.given().state, call.ident);
  if (staged == nullptr) {
    implyNamespace(ruling, place.key.parent(), lifetimeImpliedBy(call.op));
    ruling.write(place.key, Entry::unknown(kind::kRelation));
    ruling.leaveOpen();
    return;
  }
  // The method declares no exception, so any will do.
  const Op how = staged->call.op;
  if (place.holds == kind::kView || (place.exists() && how == Op::StageCreate)) {
    ruling.fail(Rule::StagingNameTaken, Errors::any());
  } else if (!place.exists() && how == Op::StageReplace) {
    ruling.fail(Rule::StagingReplaceMissing, Errors::any());
  }
  requireParent(ruling, call.op, place, Rule::TableCreateMissingNamespace, Errors::any());
  allowRefusalOfStaged(ruling, place, staged->call);
  allowAbandonment(ruling, *staged);
  if (ruling.blocked()) {
    return;
  }
  keepStaged(ruling, call.ident, nullptr);
  // What was staged to replace a table that has gone since may still be made from that one.
  putTable(ruling, place, staged->call,
           place.exists() || (how != Op::StageCreate && staged->laterWrites > 1));
  ruling.succeed(Rule::StagingCommit, Pattern::nothing());
}

void abortStagedChanges(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  const StagedTable* const staged = stagedAt(ruling.given().state, call.ident);
  if (place.parentExists) {
    vacate(ruling, place.key.parent());
  }
  if (staged == nullptr) {
    ruling.leaveOpen();
    return;
  }
  allowRefusalOfName(ruling, place);
  allowAbandonment(ruling, *staged);
  keepStaged(ruling, call.ident, nullptr);
  leaveAlone(ruling, place);
  ruling.succeed(Rule::StagingAbort, Pattern::nothing());
}

void allowForStagedTables(Ruling& ruling, const Namespace& ns) {
  const auto& staged = ruling.given().state.find(Key())->staged;
  if (staged && std::ranges::any_of(
                    *staged, [&](const auto& it) { return liesAtOrBelow(it.first.ns, ns); })) {
    ruling.mayRefuse(Leniency::KeepNamespaceOfStaged,
                     Errors::generic() + Errors{ErrorClass::NonEmptyNamespace});
  }
}

void disturbStagedTables(State& state, const Call& call) {
  if (const auto& staged = state.find(Key())->staged;
      !staged || staged->empty() || !describe(call.op).writes) {
    return;
  }
  Entry root = *state.find(Key());
  auto all = std::make_shared<StagedTables>(*root.staged);
  for (auto& [ident, staged] : *all) {
    bool isAimedAt = call.op == Op::DropNamespace && liesAtOrBelow(ident.ns, call.ns);
    forEachIdentifier(call, [&, &name = ident](const Identifier& it) {
      isAimedAt = isAimedAt ||
                  (areTwins(it.name, name.name) && std::ranges::equal(it.ns, name.ns, areTwins));
    });
    staged.laterWrites += isAimedAt ? 1 : 0;
  }
  root.staged = std::move(all);
  state.put(Key(), std::move(root));
}

}  // namespace catspec::spec
