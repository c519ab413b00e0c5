#include "catspec/model/spec/keyspace.h"

#include "catspec/model/contract/dialect.h"
#include "catspec/model/spec/kind_rules.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/shared_files.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"
#include "catspec/model/spec/view_match.h"

namespace catspec::spec {

Errors noSuch(Kinds kind) {
  return {kind == kind::kView ? ErrorClass::NoSuchView : ErrorClass::NoSuchTable};
}

Errors notFound(const Ruling& ruling, const Place& place, Kinds wanted) {
  if (!describe(ruling.dialect()).errorsAreStatuses) {
    return noSuch(wanted);
  }
  // One status stands for all that is missing, and where the other kind is, this one is missing.
  if (place.exists()) {
    return {ErrorClass::NoSuchTable, ErrorClass::NoSuchView, ErrorClass::NoSuchNamespace};
  }
  return noSuch(wanted) + (place.parentExists ? Errors{} : Errors{ErrorClass::NoSuchNamespace});
}

Errors alreadyExists(Kinds kind) {
  return {kind == kind::kView ? ErrorClass::ViewAlreadyExists : ErrorClass::TableAlreadyExists};
}

Entry newRelation(Kinds kind) { return {.possible = kind, .spelledAsGiven = true}; }

std::optional<Place> require(Ruling& ruling, const Identifier& ident, Kinds wanted, Rule ofMissing,
                             Rule ofOtherKind) {
  Place place = ruling.locate(ident);
  if (place.holds != wanted) {
    ruling.fail(place.exists() && ruling.binds(ofOtherKind) ? ofOtherKind : ofMissing,
                notFound(ruling, place, wanted));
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
  const Entry before = ruling.entry(place.key);
  // A view has no purge, so its drop may well remove its files. So may a drop through Spark.
  const bool leavesFiles = call.op == Op::DropTable && ruling.binds(Rule::CommitUnregister);
  if (place.holds != rules.kind) {
    const Rule missing = purge ? Rule::TablePurgeMissing : rules.dropMissing;
    const Rule rule = place.exists() ? rules.dropOnOther : missing;
    if (call.ignoreIfNotExists) {
      ruling.answerInstead(Rule::PaimonIgnoreIfNotExists, Pattern::nothing());
    } else if (describe(ruling.dialect()).dropsAnswer) {
      ruling.answerInstead(rule, Pattern::boolean(false));
    } else {
      ruling.fail(rule, notFound(ruling, place, rules.kind));
    }
  } else {
    ruling.erase(place.key);
    if (!leavesFiles && before.files != FileOwnership::Own) {
      endangerSharedFiles(ruling, place.key);
    }
    vacate(ruling, place.key.parent());
  }
  allowRefusalOfName(ruling, place);
  Outcome& outcome = ruling.succeed(purge ? Rule::TablePurge : rules.drop, dropped(ruling));
  if (purge) {
    notePurgedFiles(ruling, place.key, before, outcome);
  }
  if (leavesFiles) {
    noteLeftFiles(before, outcome);
  }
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
