// SupportsNamespaces, apart from its listing.
#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/prefixes.h"
#include "catspec/model/spec/property_match.h"
#include "catspec/model/spec/rest_checks.h"
#include "catspec/model/spec/shared_files.h"
#include "catspec/model/spec/specification.h"

namespace catspec::spec {
namespace {

constexpr Errors kNoSuchNamespace{ErrorClass::NoSuchNamespace};

void matchNamespaceProperties(Inspection& inspection, const KnownProperties& known) {
  const auto* const reported = inspection.expect<Properties>();
  if (reported == nullptr) {
    return;
  }
  // A catalog without namespace properties may discard those that createNamespace gives it.
  if (setsOrdinaryKey(known, inspection.given().profile)) {
    const bool keepsSome = std::ranges::any_of(known.entries, [&](const auto& entry) {
      return isOrdinaryKey(entry.first, inspection.given().profile) &&
             reported->contains(entry.first);
    });
    if (inspection.chose(Choice::NamespaceProperties, keepsSome ? way::kYes : way::kNo) &&
        !keepsSome) {
      return;
    }
  }
  matchProperties(inspection, known, *reported, Rule::NamespaceKeepsProperties);
}

bool setsAndRemoves(const std::vector<Change>& changes, std::string_view key) {
  const auto has = [&](ChangeKind kind) {
    return std::ranges::any_of(changes,
                               [&](const Change& it) { return it.kind == kind && it.key == key; });
  };
  return has(ChangeKind::SetProperty) && has(ChangeKind::RemoveProperty);
}

KnownProperties changed(KnownProperties properties, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    // The contract gives a namespace's changes no order.
    if (setsAndRemoves(changes, change.key)) {
      properties.entries.erase(change.key);
      properties.complete = false;
    } else {
      properties.apply(change);
    }
  }
  return properties;
}

void dropMissingNamespace(Ruling& ruling, const Call& call, const Place& place) {
  if (call.ignoreIfNotExists) {
    ruling.answerInstead(Rule::PaimonIgnoreIfNotExists, Pattern::nothing());
  } else if (describe(ruling.dialect()).dropsAnswer && passesOver(ruling, call.op, place)) {
    ruling.answerInstead(Rule::NamespaceDropMissing, Pattern::boolean(false));
  } else {
    ruling.fail(Rule::NamespaceDropMissing, kNoSuchNamespace);
  }
}

}  // namespace

void namespaceExists(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ns);
  allowRefusalOfName(ruling, place);
  const bool parent = place.exists() && ruling.binds(Rule::NamespaceParentsExist) &&
                      hasRelationUnder(ruling.given().state, place.key);
  ruling.succeed(parent ? Rule::NamespaceParentsExist : Rule::NamespaceExists,
                 Pattern::boolean(place.exists()));
}

void loadNamespaceMetadata(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ns);
  allowRefusalOfName(ruling, place);
  if (!place.exists() && !passesOver(ruling, call.op, place)) {
    ruling.fail(Rule::NamespaceLoadMissing, kNoSuchNamespace);
    return;
  }
  auto known = ruling.entry(place.key).properties;
  if (!known) {
    known = std::make_shared<KnownProperties>(KnownProperties{.complete = !place.exists()});
  }
  ruling.succeed(place.exists() ? Rule::NamespaceLoad : Rule::NamespaceLoadMissing,
                 Pattern::result("its properties", [known](Inspection& inspection) {
                   matchNamespaceProperties(inspection, *known);
                 }));
}

void createNamespace(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ns);
  Entry entry = ruling.entry(place.key);
  Rule rule = Rule::NamespaceCreate;
  if (!place.exists()) {
    allowRefusalToPlace(ruling, place, call.properties.empty());
    rule = place.parentExists ? rule : Rule::NamespaceCreateMissingParent;
    requireParent(ruling, call.op, place, rule,
                  Errors::any() - Errors{ErrorClass::NamespaceAlreadyExists});
    entry = {.possible = kind::kNamespace, .spelledAsGiven = true, .closed = kind::kAnyObject};
  } else if (call.ignoreIfExists) {
    ruling.answerInstead(Rule::PaimonIgnoreIfExists, Pattern::nothing());
  } else if (entry.origin == Origin::Created || !ruling.hasContent(place.key) ||
             !ruling.chose(Choice::CreateImpliedNamespace, way::kYes)) {
    ruling.fail(Rule::NamespaceCreateExisting, {ErrorClass::NamespaceAlreadyExists});
  } else if (entry.origin == Origin::Unknown) {
    ruling.mayRefuse(Leniency::AnswerEitherWayInDoubt, {ErrorClass::NamespaceAlreadyExists});
  }
  if (place.exists() && (place.refusable || !call.properties.empty())) {
    ruling.mayRefuse(Leniency::CheckArgumentsFirst, Errors::generic());
  }
  if (call.ns.size() > 1) {
    ruling.shows(Choice::Nesting);
  }
  KnownProperties properties = KnownProperties::given(call.properties);
  properties.complete = !place.exists();
  entry.origin = Origin::Created;
  entry.lifetime = Choice::Nothing;
  entry.properties = std::make_shared<KnownProperties>(std::move(properties));
  ruling.write(place.key, std::move(entry));
  ruling.succeed(rule, Pattern::nothing());
}

void alterNamespace(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ns);
  allowRefusalOfName(ruling, place);
  const bool setsOrdinary = setsOrdinaryKey(changed({}, call.changes), ruling.given().profile);
  const bool credible = setsOrdinary && call.changes.size() == 1 && isPlain(call.changes[0].key) &&
                        isPlain(call.changes[0].value) &&
                        ruling.settled(supportOf(call.op), way::kYes) &&
                        ruling.settled(Choice::NamespaceProperties, way::kYes);
  if (place.exists() || !credible) {
    ruling.mayRefuse(
        place.exists() ? Leniency::RefuseNamespaceChange : Leniency::CheckArgumentsFirst,
        Errors::generic());
  }
  if (ruling.binds(Rule::RestUpdateAndRemove) &&
      setsAndRemoves(call.changes, kUpdateAndRemoveKey)) {
    ruling.answerInstead(Rule::RestUpdateAndRemove,
                         {.errors = {ErrorClass::IllegalArgument}, .status = 422});
  }
  if (!place.exists()) {
    if (ruling.chose(missingNamespaceIn(call.op), way::kRefused)) {
      ruling.fail(Rule::NamespaceAlterMissing, kNoSuchNamespace);
    } else if (ruling.chose(missingNamespaceIn(call.op), way::kIgnored)) {
      ruling.answerInstead(Rule::NamespaceAlterMissing, Pattern::nothing());
    } else {
      implyNamespace(ruling, place.key, lifetimeImpliedBy(call.op));
    }
  } else if (setsOrdinary && !ruling.chose(Choice::NamespaceProperties, way::kYes)) {
    ruling.fail(Rule::NamespaceKeepsProperties, Errors::generic());
  }
  Entry entry = ruling.entry(place.key);
  entry.properties = std::make_shared<KnownProperties>(
      changed(entry.properties ? *entry.properties : KnownProperties{}, call.changes));
  entry.origin = entry.origin == Origin::Created ? Origin::Created : Origin::Unknown;
  const bool mayVanish = entry.origin == Origin::Unknown && !setsOrdinary;
  ruling.write(place.key, std::move(entry));
  if (mayVanish && !ruling.blocked()) {
    // Its properties may have been all that an implied namespace had.
    vacate(ruling, place.key);
  }
  ruling.succeed(place.exists() ? Rule::NamespaceAlter : Rule::NamespaceAlterMissing,
                 Pattern::nothing());
}

void dropNamespace(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ns);
  allowRefusalOfName(ruling, place);
  const bool filled = place.exists() && ruling.hasContent(place.key);
  if (call.cascade && !filled) {
    ruling.mayLack(Choice::Cascade, {ErrorClass::Unsupported});
  }
  if (!place.exists()) {
    dropMissingNamespace(ruling, call, place);
    return;
  }
  allowForStagedTables(ruling, call.ns);
  if (filled && !call.cascade) {
    ruling.fail(Rule::NamespaceDropNonEmpty, {ErrorClass::NonEmptyNamespace});
    return;
  }
  const Rule rule = filled && ruling.binds(Rule::NamespaceDropCascade) ? Rule::NamespaceDropCascade
                                                                       : Rule::NamespaceDrop;
  if (filled) {
    ruling.optional(Choice::Cascade, rule, {ErrorClass::Unsupported});
  } else if (!call.cascade) {
    allowForOwnFunctions(ruling, place.key);
  }
  ruling.erase(place.key);
  if (filled) {
    allowForLostFilesUnder(ruling, place.key);
    endangerSharedFiles(ruling, place.key);
  }
  vacate(ruling, place.key.parent());
  ruling.succeed(rule, dropped(ruling));
}

}  // namespace catspec::spec
