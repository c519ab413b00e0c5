// Creating, replacing and loading views.
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/hidden_names.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/property_match.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/view_match.h"

namespace catspec::spec {
namespace {

void checkReplaceable(Ruling& ruling, const Place& place) {
  if (place.holds != kind::kView) {
    ruling.fail(place.exists() ? Rule::RelationReplaceViewOnTable : Rule::ViewReplaceMissing,
                notFound(ruling, place, kind::kView));
  }
}

void checkCreatable(Ruling& ruling, const Call& call, const Place& place) {
  const bool orReplace = call.op == Op::CreateOrReplaceView;
  if (place.holds == kind::kTable && orReplace) {
    const bool unnamedError = ruling.leanOn(Leniency::FailReplaceOfTableAnyhow);
    const Errors unnamed =
        Errors::generic() + Errors{ErrorClass::NoSuchView, ErrorClass::TableAlreadyExists};
    ruling.fail(Rule::RelationCreateOrReplaceViewOverTable,
                alreadyExists(kind::kView) + (unnamedError ? unnamed : Errors{}));
  } else if (place.holds == kind::kTable) {
    ruling.fail(Rule::RelationCreateViewOverTable, alreadyExists(kind::kView));
  } else if (place.holds == kind::kView && !orReplace) {
    ruling.fail(Rule::ViewCreateExisting, alreadyExists(kind::kView));
  }
  requireParent(ruling, call.op, place, Rule::ViewCreateMissingNamespace,
                {ErrorClass::NoSuchNamespace});
  adviseOnMissingNamespace(ruling, place, isPlain(call.view));
}

Rule ruleOfPut(Op op, const Place& place) {
  if (!place.parentExists) {
    return Rule::ViewCreateMissingNamespace;
  }
  if (op == Op::CreateOrReplaceView) {
    return Rule::ViewCreateOrReplace;
  }
  return op == Op::ReplaceView ? Rule::ViewReplace : Rule::ViewCreate;
}

}  // namespace

void loadView(Ruling& ruling, const Call& call) {
  if (const auto place = require(ruling, call.ident, kind::kView, Rule::ViewLoadMissing,
                                 Rule::RelationLoadViewOnTable)) {
    ruling.succeed(Rule::ViewLoad, currentView(place->key));
  }
}

void putView(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  if (call.op == Op::ReplaceView) {
    checkReplaceable(ruling, place);
    allowRefusalOfName(ruling, place);
  } else {
    checkCreatable(ruling, call, place);
  }
  if (mayBeHidden(ruling, call.ident)) {
    ruling.mayRefuse(Leniency::KeepHiddenNames, Errors::any());
  } else if ((!place.exists() && call.op != Op::ReplaceView) || place.refusable) {
    allowRefusalToPlace(ruling, place, isPlain(call.view));
  } else if (!isPlain(call.view)) {
    ruling.mayRefuse(Leniency::RefuseDefinition, Errors::generic());
  }
  if (ruling.blocked()) {
    return;
  }
  const Entry old = ruling.entry(place.key);
  auto view = std::make_shared<ViewState>(call.view, KnownProperties::given(call.view.properties),
                                          old.view ? old.view->view.sqlConfigs : Properties{});
  view->properties.complete =
      !(place.exists() && ruling.leanOn(Leniency::KeepReplacedViewProperties));
  if (setsOrdinaryKey(view->properties, ruling.given().profile)) {
    ruling.shows(Choice::ViewProperties);
  }
  Entry entry = newRelation(kind::kView);
  entry.spelledAsGiven = !place.exists() || old.spelledAsGiven;
  entry.files = old.files;
  entry.view = std::move(view);
  ruling.write(place.key, std::move(entry));
  ruling.succeed(ruleOfPut(call.op, place), currentView(place.key));
}

}  // namespace catspec::spec
