#include "catspec/model/iceberg/updates.h"

#include <algorithm>
#include <limits>

#include "catspec/model/contract/ascii.h"
#include "catspec/model/iceberg/validity.h"
#include "catspec/model/rules/plainness.h"

namespace catspec::iceberg {
namespace {

/// Numbers come from traces too, so a sum stops at the largest.
Number cappedSum(Number one, Number other) {
  Number sum = 0;
  return __builtin_add_overflow(one, other, &sum) ? std::numeric_limits<Number>::max() : sum;
}

void raise(std::optional<Number>& counter, Number least) {
  counter = std::max(counter.value_or(least), least);
}

// Whether two entries are the same but for what the catalog assigns.
bool isSameContent(const Schema& one, const Schema& other) {
  return one.fields == other.fields && one.identifierFieldIds == other.identifierFieldIds;
}
bool isSameContent(const PartitionSpec& one, const PartitionSpec& other) {
  return std::ranges::equal(one.fields, other.fields, [](const auto& left, const auto& right) {
    return left.sourceId == right.sourceId && left.name == right.name &&
           left.transform == right.transform;
  });
}
bool isSameContent(const SortOrder& one, const SortOrder& other) {
  return one.fields == other.fields;
}
bool isSameContent(const ViewVersion& one, const ViewVersion& other) {
  return one.schemaId == other.schemaId && one.defaultCatalog == other.defaultCatalog &&
         one.defaultNamespace == other.defaultNamespace &&
         std::ranges::is_permutation(one.representations, other.representations);
}

/// Applies one update after another.
class Updater {
 public:
  Updater(Metadata base, const Metadata* reported)
      : result_{std::move(base)}, it_(result_.metadata), reported_(reported) {}

  Applied finish() && {
    if (auto fault = danglingIn(it_)) {
      forbid(*fault);
    }
    doubt(hasPartitionNamedLikeAColumn(it_));
    return std::move(result_);
  }

  void operator()(const AssignUuid& update) {
    // Assigning another is called unsafe, and is not forbidden.
    leaveOpen(!it_.uuid.empty() && asciiLower(it_.uuid) != asciiLower(update.uuid));
    it_.uuid = update.uuid;
  }

  void operator()(const UpgradeFormatVersion& update) {
    if (update.version < it_.formatVersion.value_or(1)) {
      forbid("it lowers the format version");
    }
    doubt(update.version > (it_.isView ? 1 : 2));
    it_.formatVersion = update.version;
    if (!it_.isView && update.version >= 2) {
      raise(it_.lastSequenceNumber, 0);
    }
    if (!it_.isView && update.version >= 3) {
      raise(it_.nextRowId, 0);
    }
  }

  void operator()(const AddSchema& update) {
    if (auto fault = faultOf(update.schema, it_.isView ? std::nullopt : it_.formatVersion)) {
      forbid(*fault);
    }
    doubt(!isOrdinary(update.schema));
    lastSchema_ = add(&Metadata::schemas, asKept(update.schema));
    if (!it_.isView) {
      raise(it_.lastColumnId, update.lastColumnId.value_or(0));
      for (const Field* const field : allFields(update.schema.fields)) {
        raise(it_.lastColumnId, field->id);
      }
    }
  }

  void operator()(const SetCurrentSchema& update) {
    requireTable();
    const Schema* const before = withId(it_.schemas, it_.currentSchemaId);
    it_.currentSchemaId = resolve(update.id, lastSchema_);
    const Schema* const after = withId(it_.schemas, it_.currentSchemaId);
    doubt(before != nullptr && after != nullptr && !evolvesSafely(*before, *after));
  }

  void operator()(const RemoveSchemas& update) {
    requireTable();
    remove(it_.schemas, update.ids);
    doubt(std::ranges::any_of(it_.snapshots, [&](const Snapshot& snapshot) {
      return std::ranges::count(update.ids, snapshot.schemaId) > 0;
    }));
  }

  void operator()(const AddSpec& update) {
    requireTable();
    doubt(!hasItsSources(update.spec.fields) || repeatsAField(update.spec));
    const std::size_t count = it_.specs.size();
    lastSpec_ = add(&Metadata::specs, update.spec);
    if (it_.specs.size() == count) {
      return;
    }
    const PartitionSpec* const shown = shownAs(&Metadata::specs, lastSpec_->id);
    std::vector<PartitionField>& fields = it_.specs.back().fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      std::optional<Number>& id = fields[index].fieldId;
      if (!id && shown != nullptr && index < shown->fields.size()) {
        id = shown->fields[index].fieldId;
      }
      doubt(it_.formatVersion == 1 && id != kFirstPartitionId + static_cast<Number>(index));
      raise(it_.lastPartitionId, id.value_or(0));
    }
  }

  void operator()(const SetDefaultSpec& update) {
    requireTable();
    it_.defaultSpecId = resolve(update.id, lastSpec_);
  }

  void operator()(const RemoveSpecs& update) {
    requireTable();
    remove(it_.specs, update.ids);
  }

  void operator()(const AddSortOrder& update) {
    requireTable();
    doubt(!hasItsSources(update.order.fields));
    lastOrder_ = add(&Metadata::sortOrders, update.order);
  }

  void operator()(const SetDefaultSortOrder& update) {
    requireTable();
    it_.defaultSortOrderId = resolve(update.id, lastOrder_);
  }

  void operator()(const AddSnapshot& update) {
    requireTable();
    Snapshot snapshot = update.snapshot;
    if (withId(it_.snapshots, snapshot.id) != nullptr) {
      forbid("a snapshot with that id is there");
    }
    doubt(snapshot.parentId && withId(it_.snapshots, snapshot.parentId) == nullptr);
    doubt(snapshot.schemaId && withId(it_.schemas, snapshot.schemaId) == nullptr);
    countOn(snapshot);
    if (const Snapshot* const shown = shownAs(&Metadata::snapshots, snapshot.id)) {
      snapshot.timestampMs = snapshot.timestampMs ? snapshot.timestampMs : shown->timestampMs;
      snapshot.summary.insert(shown->summary.begin(), shown->summary.end());
    }
    it_.snapshots.push_back(std::move(snapshot));
  }

  void operator()(const RemoveSnapshots& update) {
    requireTable();
    remove(it_.snapshots, update.ids);
    // A catalog may refuse to take a ref's snapshot. If it does not, the ref goes too.
    doubt(std::erase_if(it_.refs, [&](const auto& entry) {
            return std::ranges::count(update.ids, entry.second.snapshotId) > 0;
          }) > 0);
    followMain();
  }

  void operator()(const SetRef& update) {
    requireTable();
    doubt(!isPlain(update.name) && update.name != kMainBranch);
    const auto earlier = it_.refs.find(update.name);
    doubt(earlier != it_.refs.end() && earlier->second.type != update.ref.type);
    it_.refs[update.name] = update.ref;
    followMain();
  }

  void operator()(const RemoveRef& update) {
    requireTable();
    doubt(it_.refs.erase(update.name) == 0);
    followMain();
  }

  void operator()(const SetLocation& update) { it_.location = update.location; }

  // The properties are known apart from the metadata.
  void operator()(const SetProperties& /*update*/) {}
  void operator()(const RemoveProperties& /*update*/) {}

  void operator()(const SetStatistics& update) { replace(it_.statistics, update.file); }
  void operator()(const SetPartitionStatistics& update) {
    replace(it_.partitionStatistics, update.file);
  }
  void operator()(const RemoveStatistics& update) {
    requireTable();
    remove(it_.statistics, std::vector{update.snapshotId});
  }
  void operator()(const RemovePartitionStatistics& update) {
    requireTable();
    remove(it_.partitionStatistics, std::vector{update.snapshotId});
  }

  void operator()(const AddEncryptionKey& update) {
    requireTable();
    leaveOpen(it_.formatVersion < 3 || withId(it_.encryptionKeys, update.key.id) != nullptr);
    it_.encryptionKeys.push_back(update.key);
  }

  void operator()(const RemoveEncryptionKey& update) {
    requireTable();
    remove(it_.encryptionKeys, std::vector{update.id});
    doubt(std::ranges::count(it_.snapshots, update.id, &Snapshot::keyId) > 0 ||
          std::ranges::count(it_.encryptionKeys, update.id, &EncryptionKey::encryptedById) > 0);
  }

  void operator()(const AddViewVersion& update) {
    requireView();
    ViewVersion version = update.version;
    version.schemaId = resolve(version.schemaId, lastSchema_);
    doubt(version.representations.empty());
    const std::size_t count = it_.versions.size();
    lastVersion_ = add(&Metadata::versions, version);
    if (const ViewVersion* const shown = shownAs(&Metadata::versions, lastVersion_->id);
        shown != nullptr && it_.versions.size() > count) {
      // These describe the version, and a catalog may write its own.
      it_.versions.back().timestampMs = shown->timestampMs;
      it_.versions.back().summary = shown->summary;
    }
  }

  void operator()(const SetCurrentViewVersion& update) {
    requireView();
    const ViewVersion* const before = withId(it_.versions, it_.currentVersionId);
    it_.currentVersionId = resolve(update.id, lastVersion_);
    const ViewVersion* const after = withId(it_.versions, it_.currentVersionId);
    doubt(before != nullptr && after != nullptr && losesADialect(*before, *after));
  }

  void operator()(const UnknownUpdate& /*update*/) { forbid("an update is unknown"); }

 private:
  /// What a commit has last added to a list.
  struct Added {
    Number id = 0;
    bool wasThere = false;
  };

  void forbid(std::string reason) { result_.fault = result_.fault.value_or(std::move(reason)); }
  void doubt(bool isSo) { result_.isDoubtful = result_.isDoubtful || isSo; }
  void leaveOpen(bool isSo) { result_.isUnspecified = result_.isUnspecified || isSo; }

  void requireTable() {
    if (it_.isView) {
      forbid("a view takes no such update");
    }
  }
  void requireView() {
    if (!it_.isView) {
      forbid("a table takes no such update");
    }
  }

  template <typename Entry>
  [[nodiscard]] const Entry* shownAs(std::vector<Entry> Metadata::* list, Number id) const {
    return reported_ != nullptr ? withId(reported_->*list, id) : nullptr;
  }

  /// Without its defaults, if the catalog need not keep them and has not. It may then be the same
  /// as an earlier schema.
  [[nodiscard]] Schema asKept(Schema schema) const {
    if (reported_ != nullptr && !hasDefaults(reported_->formatVersion) &&
        std::ranges::none_of(reported_->schemas,
                             [&](const Schema& it) { return isSameContent(it, schema); })) {
      dropDefaults(schema.fields);
    }
    return schema;
  }

  /// Of the reported entries that the metadata lacks so far, the one with the lowest id.
  template <typename Entry, typename Test>
  [[nodiscard]] const Entry* firstNew(std::vector<Entry> Metadata::* list, Test test) const {
    const Entry* first = nullptr;
    for (const Entry& entry :
         reported_ != nullptr ? std::span(reported_->*list) : std::span<const Entry>()) {
      if (withId(it_.*list, entry.id) == nullptr && test(entry) &&
          (first == nullptr || entry.id < first->id)) {
        first = &entry;
      }
    }
    return first;
  }

  template <typename Entry>
  Added add(std::vector<Entry> Metadata::* list, Entry entry) {
    std::vector<Entry>& entries = it_.*list;
    const auto isSame = [&entry](const Entry& other) { return isSameContent(entry, other); };
    result_.hasGuessedIds = reported_ == nullptr;
    const Entry* shown = firstNew(list, isSame);
    const auto earlier = std::ranges::find_if(entries, isSame);
    const bool wasThere = earlier != entries.end();
    if (shown == nullptr && wasThere) {
      return {earlier->id, true};
    }
    // If none is the same, it is held against whatever is new.
    shown = shown != nullptr ? shown : firstNew(list, [](const Entry&) { return true; });
    if (shown != nullptr) {
      entry.id = shown->id;
    } else if (withId(entries, entry.id) != nullptr) {
      entry.id = cappedSum(std::ranges::max_element(entries, {}, &Entry::id)->id, 1);
    }
    return {entries.emplace_back(std::move(entry)).id, wasThere};
  }

  /// The id that an update means.
  Number resolve(Number id, const std::optional<Added>& last) {
    if (id != kLastAdded) {
      // A client cannot be sure of the id that the catalog has just chosen.
      doubt(last && !last->wasThere && id >= last->id);
      leaveOpen(last && !last->wasThere && id > last->id && reported_ == nullptr);
      return id;
    }
    if (!last) {
      forbid("-1 stands for what the commit has added, and it has added none");
      return id;
    }
    // Catalogs differ on whether what was there already counts as added.
    doubt(last->wasThere);
    return last->id;
  }

  template <typename Entry, typename Id>
  void remove(std::vector<Entry>& entries, const std::vector<Id>& ids) {
    doubt(std::erase_if(entries, [&](const Entry& entry) {
            return std::ranges::count(ids, entry.id) > 0;
          }) < ids.size());
  }

  template <typename File>
  void replace(std::vector<File>& files, const File& file) {
    requireTable();
    doubt(withId(it_.snapshots, file.id) == nullptr);
    std::erase_if(files, [&](const File& earlier) { return earlier.id == file.id; });
    files.push_back(file);
  }

  template <typename Fields>
  [[nodiscard]] bool hasItsSources(const Fields& fields) const {
    const Schema* const schema = withId(it_.schemas, it_.currentSchemaId);
    return std::ranges::all_of(fields, [schema](const auto& field) {
      return schema != nullptr &&
             canTransform(fieldWithId(*schema, field.sourceId), field.transform);
    });
  }

  /// Sequence numbers rise from format version 2 on, and row ids from version 3 on.
  void countOn(const Snapshot& snapshot) {
    if (it_.formatVersion < 2) {
      leaveOpen(snapshot.sequenceNumber != 0);
    } else if (snapshot.sequenceNumber > it_.lastSequenceNumber.value_or(0)) {
      it_.lastSequenceNumber = snapshot.sequenceNumber;
    } else if (snapshot.parentId) {
      forbid("the snapshot's sequence number is not above the last");
    } else {
      leaveOpen(true);
    }
    if (it_.formatVersion < 3) {
      leaveOpen(snapshot.firstRowId || snapshot.addedRows || snapshot.keyId);
    } else if (!snapshot.addedRows || snapshot.firstRowId < it_.nextRowId.value_or(0)) {
      forbid("the snapshot's row ids are missing or have been assigned");
    } else {
      it_.nextRowId = cappedSum(*snapshot.firstRowId, *snapshot.addedRows);
    }
  }

  void followMain() {
    const auto main = it_.refs.find(std::string(kMainBranch));
    it_.currentSnapshotId =
        main != it_.refs.end() ? std::optional(main->second.snapshotId) : std::nullopt;
  }

  Applied result_;
  Metadata& it_;
  const Metadata* reported_;
  std::optional<Added> lastSchema_;
  std::optional<Added> lastSpec_;
  std::optional<Added> lastOrder_;
  std::optional<Added> lastVersion_;
};

}  // namespace

Applied applyUpdates(Metadata base, const Commit& commit, const Metadata* reported) {
  Updater updater(std::move(base), reported);
  for (const Update& update : commit.updates) {
    std::visit(updater, update);
  }
  return std::move(updater).finish();
}

std::optional<bool> holds(const Requirement& requirement, const Metadata& metadata) {
  using Type = Requirement::Type;
  if (metadata.isView != (requirement.type == Type::ViewUuid)) {
    return std::nullopt;
  }
  if (const auto counter = describe(requirement.type).counter) {
    return metadata.*counter ? std::optional(metadata.*counter == requirement.number)
                             : std::nullopt;
  }
  if (requirement.type == Type::RefSnapshotId) {
    const auto ref = metadata.refs.find(requirement.text);
    return ref != metadata.refs.end() ? requirement.number == ref->second.snapshotId
                                      : !requirement.number;
  }
  if (describe(requirement.type).textKey.empty() || metadata.uuid.empty()) {
    return std::nullopt;
  }
  return asciiLower(metadata.uuid) == asciiLower(requirement.text);
}

}  // namespace catspec::iceberg
