// The part of Assessment that says what a difference is due to.
#include <algorithm>
#include <set>

#include "catspec/model/contract/roles.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/replay/migration/assessment.h"
#include "catspec/properties/replay/outcomes.h"
#include "catspec/properties/replay/subjects.h"

namespace catspec {
namespace {

constexpr std::size_t kMostKindsNamed = 3;

/// The operation with the kinds of its changes or updates, such as `alterTable with renameColumn`.
std::string kindOfCall(const Call& call) {
  std::set<std::string_view> kinds;
  for (const Change& change : call.changes) {
    kinds.insert(nameOf(change.kind));
  }
  for (const iceberg::Commit& commit : iceberg::requestOf(call).commits) {
    for (const iceberg::Update& update : commit.updates) {
      kinds.insert(nameOf(update));
    }
  }
  std::string text(nameOf(call.op));
  if (describe(call.op).role == Role::Alters && kinds.size() > kMostKindsNamed) {
    text += " with several kinds of change";
  } else if (describe(call.op).role == Role::Alters) {
    for (const std::string_view kind : kinds) {
      text.append(kind == *kinds.begin() ? " with " : ", ").append(kind);
    }
  }
  return text +
         (describe(call.op).role == Role::Moves && call.ident.ns != call.to.ns
              ? " to another namespace"
              : "") +
         (call.cascade ? " with cascade" : "");
}

/// Whether a hidden name picks a branch, a tag or a snapshot, as Iceberg's and Paimon's do.
bool selectsAState(const std::string& name) {
  const std::string selector = asciiLower(name.substr(name.find('$') + 1));
  return name.find_first_of("#@") != std::string::npos ||
         std::ranges::any_of(std::array{"branch_", "tag_", "snapshot_id_", "at_timestamp_"},
                             [&](const char* start) { return selector.starts_with(start); });
}

}  // namespace

std::optional<Key> Assessment::ownerOfHiddenName(const Call& call) const {
  const Operation& operation = describe(call.op);
  const Identifier& ident = call.ident;
  const std::size_t mark = ident.name.find_first_of("$#@");
  if (!operation.takes(args::kIdent) || changesWhatExists(call.op) ||
      (mark == std::string::npos && ident.ns.size() < 2)) {
    return std::nullopt;
  }
  const auto isKnown = [this](const Key& key) {
    return divergences_.originOf(key) != Divergences::Origin::Unknown;
  };
  const Key ns = Key::of(ident.ns);
  const Key owner = mark != std::string::npos
                        ? ns.child(kind::kRelation, ident.name.substr(0, mark))
                        : ns.parent().child(kind::kRelation, ns.name());
  return isKnown(owner) && !isKnown(Key::of(ident)) ? std::optional(owner) : std::nullopt;
}

std::optional<Divergence> Assessment::divergenceBehind(const Comparison& comparison) const {
  const Call& call = comparison.call();
  if (const std::optional<Key> owner = ownerOfHiddenName(call)) {
    return divergences_.behind(
        *owner, selectsAState(call.ident.name) ? ObjectParts{{Aspect::History}} : ObjectParts(),
        false);
  }
  ObjectParts parts = partsTouchedBy(call);
  if (comparison.before().error == ErrorClass::NonEmptyNamespace) {
    parts.push_back({Aspect::Members});
  }
  for (const Key& key : comparison.subjects) {
    std::optional<Divergence> found = divergences_.behind(key, parts, false);
    // A namespace may be kept from being dropped, or be implied, by what is in it.
    if (!found && describe(call.op).takes(args::kNamespace) && !key.isRoot() &&
        comparison.attempt.sent != nullptr && call.op != Op::AlterNamespace &&
        (call.op == Op::DropNamespace || endingOf(call, comparison.now()) != Ending::Refused)) {
      found = divergences_.below(key);
    }
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

bool Assessment::needsNoParticularAnswer(const Comparison& comparison) const {
  const Call& call = comparison.call();
  if (isAuxiliary(call)) {
    return describe(call.op).role != Role::Invalidates ||
           comparison.now().error == ErrorClass::Unsupported;
  }
  // Iceberg's plugin makes metadata tables from the table itself.
  return rerun_->types() == TypeSystem::Iceberg &&
         typeSystemOf(trace_.header().catalog.dialect) != TypeSystem::Iceberg &&
         ownerOfHiddenName(call);
}

bool Assessment::showsOtherPresence(const Comparison& comparison) const {
  const Call& call = comparison.call();
  const Role role = describe(call.op).role;
  if ((role != Role::Finds && role != Role::Loads) || comparison.attempt.sent == nullptr ||
      needsHistory(call) || ownerOfHiddenName(call)) {
    return false;
  }
  return std::set{endingOf(call, comparison.before()), endingOf(call, comparison.now())} ==
         std::set{Ending::Worked, Ending::Absent};
}

bool Assessment::matters(const Discrepancy& discrepancy, const Comparison& comparison,
                         const std::vector<Discrepancy>& all) const {
  const Keyspace keyspace = describe(comparison.call().op).keyspace;
  switch (discrepancy.aspect) {
    case Aspect::Existence: {
      const Key key = Key::ofBytes(discrepancy.name);
      const Divergences::Origin origin = divergences_.originOf(key);
      if (keyspace == Keyspace::Functions || origin == Divergences::Origin::BeforeTheTrace ||
          (origin == Divergences::Origin::Unknown && discrepancy.now.empty())) {
        return false;
      }
      // A catalog may list a name in a letter case of its own.
      return origin != Divergences::Origin::Job ||
             divergences_.behind(key, {}, false).has_value() ||
             std::ranges::none_of(all, [&](const Discrepancy& other) {
               return other.name.size() == discrepancy.name.size() &&
                      other.now.empty() != discrepancy.now.empty() &&
                      other.before.empty() != discrepancy.before.empty() &&
                      foldedWhole(Key::ofBytes(other.name)) == foldedWhole(key);
             });
    }
    case Aspect::ColumnSet:
      // Where the target has narrowed a type that it was given, its judge says so.
      return !discrepancy.isStoredType &&
             !(discrepancy.wasStoredType && !rerun_->sequence().lastVerdict().violation);
    case Aspect::Transforms: return !discrepancy.name.empty();
    case Aspect::Constraints:
      return discrepancy.sort == "constraints" ||
             session_.info().dialect == trace_.header().catalog.dialect;
    case Aspect::History:
      // The copy of an earlier table starts without its branches and tags.
      return needsHistory(comparison.call()) || comparison.subjects.empty() ||
             divergences_.originOf(comparison.subjects.front()) !=
                 Divergences::Origin::BeforeTheTrace;
    case Aspect::PropertySet:
      return !comparison.subjects.empty() &&
             divergences_.isGivenKey(comparison.subjects.front(), discrepancy.name) &&
             !session_.options().confinement.tableProperties.contains(discrepancy.name);
    default: return true;
  }
}

Assessment::CauseIds Assessment::causesOfGaps(const std::vector<Gap>& gaps) {
  CauseIds causes;
  for (const Gap& gap : gaps) {
    causes.insert(gap.isLacked ? causes.begin() : causes.end(),
                  gap.isLacked ? tally_.cause(Weight::Blocker, titleForLackOf(gap.what))
                               : tally_.cause(Weight::Doubt, gap.what));
  }
  return causes;
}

bool Assessment::lacksTimeTravel(const Comparison& comparison) const {
  const Call& call = comparison.call();
  const Reply& now = comparison.now();
  const Choice travel = call.version ? Choice::TravelByVersion : Choice::TravelByTimestamp;
  return (call.version || call.timestamp) && now.error && now.attribution == Attribution::None &&
         !now.isBareFailure() &&
         (now.error == ErrorClass::Unsupported ||
          (session_.offers(Op::CommitData) &&
           session_.profile.choices.is(Choice::TravelByVersion, way::kNo) &&
           session_.profile.choices.is(travel, way::kNo)));
}

bool Assessment::missesHistory(const Comparison& comparison) const {
  const TraceHeader& header = trace_.header();
  const Call& call = comparison.call();
  return (needsHistory(call) || (ownerOfHiddenName(call) && selectsAState(call.ident.name))) &&
         (!comparison.attempt.isRebound || !call.changes.empty() || call.context ||
          !(header.empty || header.catalog.hasFeature(features::kCommits)));
}

std::optional<std::string> Assessment::doubtAboutEnding(const Comparison& comparison) const {
  const Call& call = comparison.call();
  const Reply& now = comparison.now();
  const std::string op(nameOf(call.op));
  switch (now.attribution) {
    case Attribution::Denied: return op + " is denied to this client";
    case Attribution::NotSent: return op + " could not be put to the target";
    case Attribution::SetUp: return op + " fails in the set-up";
    default: break;
  }
  if (isUnanswered(now) ? !comparison.failedSteadily
                        : comparison.wasAnsweredLate && describe(call.op).writes) {
    return doubts::kReplyLost;
  }
  if (call.op == Op::CommitData) {
    return "the adapter could not commit data";
  }
  if (now.error == ErrorClass::Unsupported || lacksTimeTravel(comparison)) {
    return std::nullopt;
  }
  if (missesHistory(comparison)) {
    return doubts::kOtherPast;
  }
  if (call.request && !comparison.attempt.isRebound) {
    return doubts::kOtherIds;
  }
  const Ending ending = endingOf(call, now);
  if (comparison.isContended && (ending != Ending::Refused || !mayCreate(call.op)) &&
      describe(call.op).writes) {
    return "they overlap other writes, and may have come in another order than that of the lines";
  }
  const bool isOfAStranger =
      ending == Ending::Absent && !comparison.before().error && !mayCreate(call.op) &&
      describe(call.op).role != Role::Stages && call.op != Op::StageIcebergTable &&
      describe(call.op).keyspace != Keyspace::Functions && !ownerOfHiddenName(call) &&
      !comparison.subjects.empty() &&
      divergences_.originOf(comparison.subjects.front()) == Divergences::Origin::Unknown;
  // If the target's judge finds its requirements met, the commit lost to one that the trace lacks.
  const bool lostToAStranger = endingOf(call, comparison.before()) == Ending::Conflict &&
                               ending == Ending::Worked &&
                               !rerun_->sequence().lastVerdict().violation;
  if (!comparison.isExplained || isOfAStranger || lostToAStranger) {
    return doubts::kUnexplained;
  }
  return std::nullopt;
}

Assessment::CauseIds Assessment::causesOfEnding(const Comparison& comparison) {
  if (const std::optional<std::string> doubt = doubtAboutEnding(comparison)) {
    return {tally_.cause(Weight::Doubt, *doubt)};
  }
  const Call& call = comparison.call();
  const Reply& now = comparison.now();
  const Ending ending = endingOf(call, now);
  std::vector<std::string> titles;
  if (lacksTimeTravel(comparison)) {
    titles = {titleForLackOf("time travel")};
  } else if (ownerOfHiddenName(call) && !comparison.before().error) {
    titles = {titleForLackOf("metadata tables of this kind")};
  } else if (ending != Ending::Worked && ending != Ending::Taken) {
    titles = trials_.causesOf(comparison.attempt.sent->call);
  }
  if (titles.empty() && ending != Ending::Refused &&
      std::ranges::any_of(comparison.subjects,
                          [this](const Key& key) { return divergences_.isRespelled(key); })) {
    titles = {"the target has another rule for names that differ only in letter case"};
  }
  if (titles.empty()) {
    titles = {kindOfCall(call) + " " +
              (endingOf(call, comparison.before()) == Ending::Worked && now.error
                   ? "fails with " + show(now)
                   : contrastOf(comparison.before(), now))};
  }
  CauseIds causes;
  for (const std::string& title : titles) {
    causes.push_back(tally_.cause(Weight::Blocker, title));
  }
  return causes;
}

CauseTally::Id Assessment::causeOfContent(const Comparison& comparison,
                                          const Discrepancy& discrepancy) {
  if (missesHistory(comparison)) {
    return tally_.cause(Weight::Doubt, doubts::kOtherPast);
  }
  if (!comparison.isExplained) {
    return tally_.cause(Weight::Doubt, doubts::kUnexplained);
  }
  const Reply& now = comparison.now();
  const std::string holder = discrepancy.aspect == Aspect::Existence ? "listings"
                             : now.get<View>() != nullptr            ? "views"
                             : now.get<Properties>() != nullptr      ? "namespaces"
                                                                     : "tables";
  const std::string sort(discrepancy.sort);
  return tally_.cause(Weight::Blocker, discrepancy.aspect == Aspect::ColumnOrder
                                           ? holder + " have their columns in another order"
                                           : holder + " come back with other " + sort);
}

CauseTally::Id Assessment::causeOfSuccess(const Comparison& comparison) {
  const Reply& before = comparison.before();
  if (before.error == ErrorClass::Other) {
    return tally_.cause(Weight::Doubt,
                        "they follow a write that failed in the trace, perhaps by chance, and "
                        "works on the target");
  }
  return tally_.cause(Weight::Blocker, kindOfCall(comparison.call()) +
                                           " works where the recorded catalog refused it, which "
                                           "changes later results");
}

}  // namespace catspec
