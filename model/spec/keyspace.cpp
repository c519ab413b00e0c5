#include "catspec/model/spec/keyspace.h"

#include "catspec/model/spec/hidden_names.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"
#include "catspec/model/spec/view_match.h"

namespace catspec::spec {
namespace {

/// The rules and choices that tables and views each have their own of.
struct KindRules {
  Kinds kind;
  Rule exists, existsOnOther, drop, dropMissing, dropOnOther, invalidate;
  Rule rename, renameMissing, renameFromOther, renameOntoSame, renameOntoOther, renameOntoItself;
  Rule renameAcross, renameIntoMissing;
  Choice moves, ontoItself;
};

constexpr KindRules kTableRules{kind::kTable,
                                Rule::TableExists,
                                Rule::RelationTableExistsOnView,
                                Rule::TableDrop,
                                Rule::TableDropMissing,
                                Rule::RelationDropTableOnView,
                                Rule::TableInvalidate,
                                Rule::TableRename,
                                Rule::TableRenameMissing,
                                Rule::RelationRenameTableFromView,
                                Rule::TableRenameOntoExisting,
                                Rule::RelationRenameTableOverView,
                                Rule::TableRenameOntoItself,
                                Rule::TableRenameAcrossNamespaces,
                                Rule::TableRenameMissingNamespace,
                                Choice::TableMoves,
                                Choice::TableRenameOntoItself};

constexpr KindRules kViewRules{kind::kView,
                               Rule::ViewExists,
                               Rule::RelationViewExistsOnTable,
                               Rule::ViewDrop,
                               Rule::ViewDropMissing,
                               Rule::RelationDropViewOnTable,
                               Rule::ViewInvalidate,
                               Rule::ViewRename,
                               Rule::ViewRenameMissing,
                               Rule::RelationRenameViewFromTable,
                               Rule::ViewRenameOntoExisting,
                               Rule::RelationRenameViewOverTable,
                               Rule::ViewRenameOntoItself,
                               Rule::ViewRenameAcrossNamespaces,
                               Rule::ViewRenameMissingNamespace,
                               Choice::ViewMoves,
                               Choice::ViewRenameOntoItself};

const KindRules& rulesOf(const Call& call) {
  return describe(call.op).interface == interfaces::kViewCatalog ? kViewRules : kTableRules;
}

ErrorClass noSuch(Kinds kind) {
  return kind == kind::kView ? ErrorClass::NoSuchView : ErrorClass::NoSuchTable;
}

/// The rename's effect: the object, whole, at its new key.
void moveRelation(Ruling& ruling, const Key& from, const Key& to) {
  Entry moved = ruling.entry(from);
  moved.spelledAsGiven = true;
  if (moved.table) {
    auto table = std::make_shared<TableState>(*moved.table);
    table->history.append(Revision::Cause::Rename, table->history.current().definition);
    moved.table = std::move(table);
  }
  ruling.write(from, Entry::absent());
  ruling.write(to, std::move(moved));
}

/// A rename whose target is its source, by the same spelling or by a twin.
void renameOntoItself(Ruling& ruling, const Call& call, const Place& place) {
  const KindRules& rules = rulesOf(call);
  // Where the stored spelling is not known, the same name in the call may yet change it.
  const bool respells =
      call.to.name != place.key.name() || (!ruling.entry(place.key).spelledAsGiven &&
                                           !ruling.settled(Choice::RelationCase, way::kSensitive));
  if (respells ? !ruling.chose(Choice::CaseOnlyRename, way::kYes) && ruling.eitherWay()
               : call.to == call.ident && ruling.chose(rules.ontoItself, way::kRefused)) {
    ruling.fail(rules.renameOntoItself, alreadyExists(rules.kind) + Errors::generic());
    return;
  }
  if ((call.to != call.ident || respells) &&
      !(call.to.name != place.key.name() && ruling.entry(place.key).spelledAsGiven &&
        ruling.settled(Choice::CaseOnlyRename, way::kYes))) {
    ruling.mayRefuse(kNoRule, alreadyExists(rules.kind) + Errors::generic());
  }
  // Whether a new spelling is taken up is left to the catalog. The entry is written even if it
  // stays the same, so that its loss is blamed on this call and it counts as no bystander.
  Entry entry = ruling.entry(place.key);
  entry.spelledAsGiven = entry.spelledAsGiven && call.to == call.ident && !respells;
  ruling.write(place.key, std::move(entry));
  ruling.succeed(rules.renameOntoItself, Pattern::nothing());
}

void renameAcrossNamespaces(Ruling& ruling, const KindRules& rules, const Place& to) {
  // Only TableCatalog names the error for this.
  const bool named = rules.kind == kind::kTable && ruling.dialect() != Dialect::Paimon;
  const Errors refusal = named ? Errors{ErrorClass::Unsupported} : Errors::generic();
  if (ruling.blocked() || to.refusable) {
    if (!ruling.settled(rules.moves, way::kYes)) {
      ruling.mayRefuse(kNoRule, refusal);
    }
    return;
  }
  ruling.optional(rules.moves, rules.renameAcross, refusal);
}

}  // namespace

Errors notFound(const Ruling& ruling, const Place& place, Kinds wanted) {
  const Errors named{noSuch(wanted)};
  if (ruling.dialect() != Dialect::IcebergRest) {
    return named;
  }
  // The REST specification has one status for all of these, and is silent on the other kind.
  if (place.exists()) {
    return Errors::any();
  }
  return place.parentExists ? named : named + Errors{ErrorClass::NoSuchNamespace};
}

Errors alreadyExists(Kinds kind) {
  return {kind == kind::kView ? ErrorClass::ViewAlreadyExists : ErrorClass::TableAlreadyExists};
}

Entry newRelation(Kinds kind) { return {.possible = kind, .spelledAsGiven = true}; }

std::optional<Place> require(Ruling& ruling, const Identifier& ident, Kinds wanted, Rule ofMissing,
                             Rule ofOtherKind) {
  Place place = ruling.locate(ident);
  if (place.holds != wanted) {
    ruling.fail(place.exists() ? ofOtherKind : ofMissing, notFound(ruling, place, wanted));
  }
  allowRefusalOfName(ruling, place);
  return place.holds == wanted ? std::optional(std::move(place)) : std::nullopt;
}

void exists(Ruling& ruling, const Call& call) {
  const KindRules& rules = rulesOf(call);
  const Place place = ruling.locate(call.ident);
  allowRefusalOfName(ruling, place);
  const bool found = place.holds == rules.kind;
  ruling.succeed(found || !place.exists() ? rules.exists : rules.existsOnOther,
                 Pattern::boolean(found));
}

void drop(Ruling& ruling, const Call& call) {
  const KindRules& rules = rulesOf(call);
  const bool purge = call.op == Op::PurgeTable;
  const Place place = ruling.locate(call.ident);
  if (place.holds != rules.kind) {
    const Rule missing = purge ? Rule::TablePurgeMissing : rules.dropMissing;
    const Rule rule = place.exists() ? rules.dropOnOther : missing;
    if (call.ignoreIfNotExists) {
      ruling.answerInstead(Rule::PaimonIgnoreIfNotExists, Pattern::nothing());
    } else if (ruling.dialect() == Dialect::Spark) {
      ruling.answerInstead(rule, Pattern::boolean(false));
    } else {
      ruling.fail(rule, notFound(ruling, place, rules.kind));
    }
  } else {
    ruling.erase(place.key);
    vacate(ruling, place.key.parent());
  }
  allowRefusalOfName(ruling, place);
  ruling.succeed(purge ? Rule::TablePurge : rules.drop, dropped(ruling));
}

void rename(Ruling& ruling, const Call& call) {
  const KindRules& rules = rulesOf(call);
  const Place to = ruling.locate(call.to);
  const Place from = ruling.locate(call.ident);
  if (from.holds == rules.kind && from.key == to.key) {
    renameOntoItself(ruling, call, from);
    return;
  }
  if (from.holds != rules.kind && call.ignoreIfNotExists) {
    ruling.answerInstead(Rule::PaimonIgnoreIfNotExists, Pattern::nothing());
  } else if (from.holds != rules.kind) {
    ruling.fail(from.exists() ? rules.renameFromOther : rules.renameMissing,
                notFound(ruling, from, rules.kind));
  }
  if (to.exists()) {
    ruling.fail(to.holds == rules.kind ? rules.renameOntoSame : rules.renameOntoOther,
                alreadyExists(rules.kind));
  }
  if (from.key == to.key && !ruling.settled(rules.ontoItself, way::kIgnored)) {
    ruling.mayRefuse(kNoRule, Errors::generic());
  }
  // REST has one status for a missing source and a missing target.
  const Errors restStatus{ErrorClass::NoSuchNamespace, noSuch(rules.kind)};
  requireParent(ruling, call.op, to, rules.renameIntoMissing,
                ruling.dialect() == Dialect::IcebergRest ? restStatus : Errors::any());
  const bool across = from.key.parent() != to.key.parent();
  if (across) {
    renameAcrossNamespaces(ruling, rules, to);
  } else if (call.ident.ns != call.to.ns && !ruling.settled(rules.moves, way::kYes)) {
    ruling.mayRefuse(kNoRule, Errors::generic());
  }
  allowRefusalOfName(ruling, from);
  if (mayBeHidden(ruling, call.to)) {
    ruling.mayRefuse(kNoRule, Errors::any());
  } else if (!to.exists() || to.refusable) {
    allowRefusalToPlace(ruling, to, true);
  }
  if (ruling.blocked()) {
    return;
  }
  moveRelation(ruling, from.key, to.key);
  vacate(ruling, from.key.parent());
  const Rule moving = to.parentExists ? rules.renameAcross : rules.renameIntoMissing;
  ruling.succeed(across ? moving : rules.rename, Pattern::nothing());
}

void invalidate(Ruling& ruling, const Call& call) {
  allowRefusalOfName(ruling, ruling.locate(call.ident));
  ruling.succeed(rulesOf(call).invalidate, Pattern::nothing());
}

void loadRelation(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  if (!place.exists()) {
    ruling.fail(Rule::RelationLoadMissing, {ErrorClass::NoSuchTable});
  }
  allowRefusalOfName(ruling, place);
  ruling.succeed(Rule::RelationLoad,
                 place.holds == kind::kTable ? currentTable(place.key) : currentView(place.key));
}

}  // namespace catspec::spec
