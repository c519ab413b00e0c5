// Iceberg's commits: to a table, to a view, to several tables at once, and to a staged table.
#include "catspec/model/spec/commits.h"

#include <algorithm>
#include <utility>

#include "catspec/model/iceberg/updates.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"
#include "catspec/model/spec/view_match.h"

namespace catspec::spec {
namespace {

using iceberg::Commit;
using RequirementType = iceberg::Requirement::Type;

/// The metadata is given up after so many commits that no reply has shown.
constexpr std::size_t kMostUnseenCommits = 32;
/// A 409 has no class of its own.
constexpr Errors kConflict{ErrorClass::Other};

bool has(const Commit& commit, RequirementType type) {
  return std::ranges::count(commit.requirements, type, &iceberg::Requirement::type) > 0;
}

template <typename... Kinds>
bool isOneOf(const iceberg::Update& update) {
  return (std::holds_alternative<Kinds>(update) || ...);
}

/// The note that the catalog has accepted that kind of update.
std::string tookTopic(const iceberg::Update& update) {
  return "took " + std::string(iceberg::nameOf(update));
}

/// No text says whether a commit may remove a property that is not there.
bool mayRemoveAbsentKey(const Commit& commit, KnownProperties properties) {
  for (const iceberg::Update& update : commit.updates) {
    if (const auto* const removed = std::get_if<iceberg::RemoveProperties>(&update)) {
      for (const std::string& key : removed->removals) {
        if (!std::exchange(properties.entries[key], std::nullopt)) {
          return true;
        }
      }
    } else if (isOneOf<iceberg::SetProperties>(update)) {
      applyProperties({.updates = {update}}, properties);
    }
  }
  return false;
}

/// Rules on the commits of one call, table by table.
class CommitRuling {
 public:
  CommitRuling(Ruling& ruling, const Call& call) : ruling_(ruling), call_(call) {}

  void rule() {
    forEachIdentifier(call_, [this](const Identifier& ident) {
      const Commit& commit = iceberg::commitOf(call_, keys_.size());
      noteWhatItHas(commit);
      keys_.push_back(has(commit, RequirementType::Create) && kindOf(call_) == kind::kTable
                          ? create(ident, commit)
                          : update(ident, commit));
      isDoubtful_ = isDoubtful_ || std::ranges::count(keys_, keys_.back()) > 1;
    });
    if (isUnknown_ && !ruling_.blocked()) {
      const bool hasOwnRule = ruling_.binds(Rule::RestUnknownUpdate);
      ruling_.answerInstead(
          hasOwnRule ? Rule::RestUnknownUpdate : Rule::CommitInvalid,
          {.errors = hasOwnRule ? Errors{ErrorClass::IllegalArgument} : Errors::generic(),
           .status = hasOwnRule ? 400 : 0});
    } else if (isUnknown_) {
      ruling_.mayRefuse(Leniency::CheckArgumentsFirst, {ErrorClass::IllegalArgument});
    }
    allowRefusal();
    const bool isTransaction = call_.op == Op::CommitTransaction;
    Outcome& outcome = ruling_.succeed(
        isTransaction                       ? Rule::CommitTransaction
        : call_.op == Op::CommitStagedTable ? Rule::CommitStagedCreate
                                            : Rule::CommitApplies,
        isTransaction ? Pattern::nothing() : currentRelation(kindOf(call_), keys_.front()));
    outcome.alsoReached.insert(Rule::CommitValidRefused);
    for (const Commit& commit : iceberg::requestOf(call_).commits) {
      for (const iceberg::Update& each : commit.updates) {
        outcome.notes.emplace_back(tookTopic(each), "");
      }
    }
  }

 private:
  void noteWhatItHas(const Commit& commit) {
    using namespace iceberg;
    isUnknown_ = isUnknown_ || has(commit, RequirementType::Unknown) ||
                 lastUpdate<UnknownUpdate>(commit) != nullptr;
    for (const Update& each : commit.updates) {
      // A catalog may be older than an update, or may read the files that a snapshot names.
      const bool isBasic = isOneOf<AddSchema, SetCurrentSchema, AddSpec, SetDefaultSpec,
                                   AddSortOrder, SetDefaultSortOrder, SetProperties,
                                   RemoveProperties, AddViewVersion, SetCurrentViewVersion>(each);
      isFamiliar_ = isFamiliar_ && (isBasic || ruling_.given().state.note(tookTopic(each)));
      isPlainest_ = isPlainest_ && isOneOf<SetProperties>(each);
    }
    KnownProperties touched;
    applyProperties(commit, touched);
    for (const auto& [key, value] : touched.entries) {
      isDoubtful_ = isDoubtful_ || !isPlain(key) || !isPlain(value.value_or("v")) ||
                    !isOrdinaryKey(key, ruling_.given().profile);
    }
    isDoubtful_ = isDoubtful_ || commit.updates.empty();
  }

  /// With `assert-create`, the updates make the table from nothing.
  Key create(const Identifier& ident, const Commit& commit) {
    const Place place = ruling_.locate(ident);
    if (place.holds == kind::kTable) {
      ruling_.answerInstead(Rule::RestCommitRequirement,
                            {.errors = kConflict + alreadyExists(kind::kTable), .status = 409});
    } else {
      requireFreeName(ruling_, Op::CommitStagedTable, place, kConflict);
    }
    if (!place.parentExists) {
      ruling_.mayFail({ErrorClass::NoSuchTable});
    }
    allowRefusalToPlace(ruling_, place, true);
    // A catalog may take only what it has staged, and has seen all of.
    isDoubtful_ = isDoubtful_ || !completesAStage(place.key, commit);
    isPlainest_ = false;
    isFamiliar_ = isFamiliar_ && iceberg::lastUpdate<iceberg::AddSnapshot>(commit) == nullptr;
    KnownMetadata nothing{.current = SharedValue<iceberg::Metadata>::of({})};
    KnownProperties properties = KnownProperties::given({});
    isDoubtful_ = isDoubtful_ || mayRemoveAbsentKey(commit, properties);
    applyProperties(commit, properties);
    ruling_.write(place.key, relationWith(kind::kTable, properties, follow(nothing, commit)));
    return place.key;
  }

  [[nodiscard]] bool completesAStage(const Key& key, const Commit& commit) const {
    using namespace iceberg;
    const auto* const uuid = lastUpdate<AssignUuid>(commit);
    const auto* const place = lastUpdate<SetLocation>(commit);
    const auto isItsStage = [&](const auto& report) {
      return report->key == key && report->metadata->metadataLocation.empty() &&
             report->metadata->uuid == uuid->uuid && report->metadata->location == place->location;
    };
    return uuid != nullptr && place != nullptr && commit.requirements.size() == 1 &&
           lastUpdate<UpgradeFormatVersion>(commit) != nullptr &&
           lastUpdate<SetCurrentSchema>(commit) != nullptr &&
           lastUpdate<SetDefaultSpec>(commit) != nullptr &&
           lastUpdate<SetDefaultSortOrder>(commit) != nullptr &&
           std::ranges::any_of(ruling_.given().state.reports(), isItsStage);
  }

  Key update(const Identifier& ident, const Commit& commit) {
    const bool isView = kindOf(call_) == kind::kView;
    // Spark 3.5 cannot replace a view, and a commit to one begins by loading it.
    const auto [missingView, tableForView] =
        ruling_.binds(Rule::ViewReplaceMissing)
            ? std::pair{Rule::ViewReplaceMissing, Rule::RelationReplaceViewOnTable}
            : std::pair{Rule::ViewLoadMissing, Rule::RelationLoadViewOnTable};
    const auto place =
        require(ruling_, ident, kindOf(call_), isView ? missingView : Rule::AlterMissingTable,
                isView ? tableForView : Rule::RelationAlterTableOnView);
    if (!place) {
      if (!commit.requirements.empty()) {
        // No requirement holds of what is not there.
        ruling_.mayFail(kConflict);
      }
      return Key::of(ident);
    }
    Entry entry = ruling_.entry(place->key);
    const auto before = ruling_.given().commitsAreSeen ? metadataOf(entry) : nullptr;
    checkRequirements(commit, before.get());
    isDoubtful_ = isDoubtful_ || before == nullptr || before->hasGuessedIds;
    auto after = before ? follow(*before, commit) : nullptr;

    KnownProperties properties = entry.view    ? entry.view->properties
                                 : entry.table ? entry.table->definition().properties
                                               : KnownProperties();
    isDoubtful_ = isDoubtful_ || mayRemoveAbsentKey(commit, properties);
    applyProperties(commit, properties);
    const Entry changed = relationWith(kindOf(call_), std::move(properties), std::move(after));
    entry.view = changed.view;
    if (entry.table && iceberg::lastUpdate<iceberg::AssignUuid>(commit) == nullptr) {
      auto table = std::make_shared<TableState>(*changed.table);
      table->id = entry.table->id;
      table->createdAt = entry.table->createdAt;
      entry.table = std::move(table);
    } else {
      entry.table = changed.table;
    }
    ruling_.write(place->key, std::move(entry));
    return place->key;
  }

  void checkRequirements(const Commit& commit, const KnownMetadata* known) {
    for (const iceberg::Requirement& requirement : commit.requirements) {
      const bool canTell = known != nullptr &&
                           !(known->hasGuessedIds && describe(requirement.type).counter != nullptr);
      const auto isMet = canTell ? iceberg::holds(requirement, *known->current) : std::nullopt;
      if (isMet == false) {
        ruling_.answerInstead(Rule::RestCommitRequirement, {.errors = kConflict, .status = 409});
        return;
      }
      isDoubtful_ = isDoubtful_ || !isMet;
    }
  }

  /// What is known after the commit, or null. It fails if the commit may not be accepted.
  std::shared_ptr<const KnownMetadata> follow(KnownMetadata known, const Commit& commit) {
    iceberg::Applied applied = iceberg::applyUpdates(*known.current, commit);
    const bool isSure = !applied.isUnspecified && !known.hasGuessedIds;
    if (applied.fault && isSure && !isUnknown_) {
      ruling_.answerInstead(Rule::CommitInvalid, {.errors = Errors::generic()}).detail =
          *applied.fault;
    }
    isDoubtful_ = isDoubtful_ || applied.isDoubtful || !isSure;
    if (applied.fault || applied.isUnspecified || known.unseen.size() >= kMostUnseenCommits) {
      return nullptr;
    }
    known.unseen.push_back(commit);
    known.current = SharedValue<iceberg::Metadata>::of(std::move(applied.metadata));
    known.hasGuessedIds = known.hasGuessedIds || applied.hasGuessedIds;
    return std::make_shared<const KnownMetadata>(std::move(known));
  }

  void allowRefusal() {
    allowUnsupportedPart(ruling_, isPlainest_ && !isDoubtful_);
    if (isUnknown_) {
      return;
    }
    if (isDoubtful_) {
      ruling_.mayRefuse(Leniency::RefuseCommit, {ErrorClass::IllegalArgument, ErrorClass::Other});
    } else if (!isFamiliar_) {
      ruling_.mayRefuse(Leniency::RefuseCommit, {ErrorClass::IllegalArgument});
    } else if (!ruling_.blocked()) {
      ruling_.mayRefuse(Leniency::RefuseCommit, {ErrorClass::IllegalArgument}).advice =
          Rule::CommitValidRefused;
    }
  }

  Ruling& ruling_;
  const Call& call_;
  std::vector<Key> keys_;
  /// Whether the catalog may have a ground to refuse it that the model cannot rule out.
  bool isDoubtful_ = false;
  /// Whether every catalog knows each of its updates, or this one has shown that it does.
  bool isFamiliar_ = true;
  bool isPlainest_ = true;
  bool isUnknown_ = false;
};

}  // namespace

std::shared_ptr<const KnownMetadata> metadataOf(const Entry& entry) {
  return entry.possible == kind::kTable && entry.table ? entry.table->metadata
         : entry.possible == kind::kView && entry.view ? entry.view->metadata
                                                       : nullptr;
}

Entry relationWith(Kinds kind, KnownProperties properties,
                   std::shared_ptr<const KnownMetadata> metadata) {
  Entry entry = newRelation(kind);
  if (kind == kind::kView) {
    auto view = std::make_shared<ViewState>();
    view->properties = std::move(properties);
    view->metadata = std::move(metadata);
    view->isDefinitionKnown = false;
    entry.view = std::move(view);
  } else {
    auto definition = std::make_shared<Definition>();
    definition->properties = std::move(properties);
    auto table = std::make_shared<TableState>(History({.definition = std::move(definition)}));
    table->metadata = std::move(metadata);
    entry.table = std::move(table);
  }
  return entry;
}

void applyProperties(const Commit& commit, KnownProperties& properties) {
  for (const iceberg::Update& update : commit.updates) {
    if (const auto* const set = std::get_if<iceberg::SetProperties>(&update)) {
      for (const auto& [key, value] : set->updates) {
        properties.entries[key] = value;
      }
    } else if (const auto* const removed = std::get_if<iceberg::RemoveProperties>(&update)) {
      for (const std::string& key : removed->removals) {
        properties.entries[key] = std::nullopt;
      }
    }
  }
}

Pattern currentRelation(Kinds kind, Key key) {
  return kind == kind::kView ? currentView(std::move(key)) : currentTable(std::move(key));
}

void requireFreeName(Ruling& ruling, Op op, const Place& place, Errors alsoTaken) {
  const bool isView = describe(op).keyspace == Keyspace::Views;
  const Kinds own = isView ? kind::kView : kind::kTable;
  if (place.exists()) {
    const Rule overSame = isView ? Rule::ViewCreateExisting : Rule::TableCreateExisting;
    const Rule overOther =
        isView ? Rule::RelationCreateViewOverTable : Rule::RelationCreateTableOverView;
    ruling.fail(place.holds == own ? overSame : overOther, alreadyExists(own) + alsoTaken);
  }
  requireParent(ruling, op, place,
                isView ? Rule::ViewCreateMissingNamespace : Rule::TableCreateMissingNamespace,
                {ErrorClass::NoSuchNamespace});
}

void allowUnsupportedPart(Ruling& ruling, bool isPlainest) {
  if (!isPlainest || ruling.settled(supportOf(ruling.given().call.op), way::kYes)) {
    ruling.mayRefuse(Leniency::RefuseCommit, {ErrorClass::Unsupported});
  }
}

void commit(Ruling& ruling, const Call& call) { CommitRuling(ruling, call).rule(); }

}  // namespace catspec::spec
