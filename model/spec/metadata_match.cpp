#include "catspec/model/spec/metadata_match.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "catspec/model/contract/ascii.h"
#include "catspec/model/iceberg/updates.h"
#include "catspec/model/iceberg/validity.h"
#include "catspec/model/iceberg/value_text.h"
#include "catspec/model/spec/metadata_logs.h"

namespace catspec::spec {
namespace {

using iceberg::Metadata;
using iceberg::Number;
using iceberg::withId;

std::string_view withoutTrailingSlash(std::string_view location) {
  return location.substr(0, location.find_last_not_of('/') + 1);
}

/// Only these have one spelling in JSON. Of other defaults, it is compared whether they are there.
void respellDefaults(std::vector<iceberg::Field>& fields) {
  for (iceberg::Field& field : fields) {
    const bool hasOneSpelling = field.type == "int" || field.type == "long" ||
                                field.type == "string" || field.type == "boolean" ||
                                field.type == "date";
    for (auto* const value : {&field.initialDefault, &field.writeDefault}) {
      *value = *value && !hasOneSpelling ? "a value" : *value;
    }
    respellDefaults(field.fields);
  }
}

/// The metadata less what may differ between two reports of one state.
Metadata comparable(Metadata metadata) {
  for (iceberg::Schema& schema : metadata.schemas) {
    if (!iceberg::hasDefaults(metadata.formatVersion)) {
      iceberg::dropDefaults(schema.fields);
    }
    respellDefaults(schema.fields);
  }
  for (iceberg::ViewVersion& version : metadata.versions) {
    std::ranges::stable_sort(version.representations, {}, &iceberg::Representation::dialect);
  }
  // A snapshot may forget a parent that has expired.
  for (iceberg::Snapshot& snapshot : metadata.snapshots) {
    if (withId(metadata.snapshots, snapshot.parentId) == nullptr) {
      snapshot.parentId.reset();
    }
  }
  // Statistics may go with their snapshot, or stay.
  const auto isOrphan = [&metadata](const auto& file) {
    return withId(metadata.snapshots, file.id) == nullptr;
  };
  std::erase_if(metadata.statistics, isOrphan);
  std::erase_if(metadata.partitionStatistics, isOrphan);
  metadata.uuid = asciiLower(metadata.uuid);
  metadata.location = withoutTrailingSlash(metadata.location);
  return metadata;
}

/// Holds one report against the metadata that is expected, part by part.
class MetadataMatcher {
 public:
  MetadataMatcher(Inspection& inspection, const KnownMetadata& known, const MetadataReport& report)
      : inspection_(inspection),
        known_(known),
        report_(report),
        actual_(comparable(*report.metadata)),
        expected_(comparable(expectation())) {}

  void match() {
    excuseWhatMayBeGone();
    matchIdentity();
    matchList(Rule::IcebergSchemas, "schema", &Metadata::schemas);
    matchNumber(Rule::IcebergSchemas, "current-schema-id", &Metadata::currentSchemaId);
    matchNumber(Rule::IcebergSchemas, "last-column-id", &Metadata::lastColumnId);
    matchList(Rule::IcebergPartitionSpecs, "partition spec", &Metadata::specs);
    matchNumber(Rule::IcebergPartitionSpecs, "default-spec-id", &Metadata::defaultSpecId);
    matchNumber(Rule::IcebergPartitionSpecs, "last-partition-id", &Metadata::lastPartitionId);
    matchList(Rule::IcebergSortOrders, "sort order", &Metadata::sortOrders);
    matchNumber(Rule::IcebergSortOrders, "default-sort-order-id", &Metadata::defaultSortOrderId);
    matchList(Rule::IcebergSnapshots, "snapshot", &Metadata::snapshots);
    matchNumber(Rule::IcebergSnapshots, "last-sequence-number", &Metadata::lastSequenceNumber);
    if (actual_.nextRowId < expected_.nextRowId) {
      matchNumber(Rule::IcebergSnapshots, "next-row-id", &Metadata::nextRowId);
    }
    matchRefs();
    matchList(Rule::IcebergStatistics, "statistics file of snapshot", &Metadata::statistics);
    matchList(Rule::IcebergStatistics, "partition statistics file of snapshot",
              &Metadata::partitionStatistics);
    matchList(Rule::IcebergEncryptionKeys, "encryption key", &Metadata::encryptionKeys);
    matchList(Rule::IcebergViewVersions, "version", &Metadata::versions);
    matchNumber(Rule::IcebergViewVersions, "current-version-id", &Metadata::currentVersionId);
    if (known_.seen && !report_.isPartial) {
      matchMetadataLocation();
    }
    if (!report_.isPartial) {
      matchLogs(inspection_, known_, *report_.metadata);
    }
    adviseOnFormatVersion();
  }

 private:
  [[nodiscard]] Metadata expectation() const {
    const Metadata* const reported = report_.metadata.get();
    Metadata metadata = known_.seen ? *known_.seen->metadata : Metadata{.isView = reported->isView};
    for (const iceberg::Commit& commit : known_.unseen) {
      const bool defines = known_.startsWithDefinition && &commit == known_.unseen.data();
      if (!metadata.formatVersion &&
          iceberg::lastUpdate<iceberg::UpgradeFormatVersion>(commit) == nullptr) {
        metadata.formatVersion = reported->formatVersion;
      }
      metadata = defines ? iceberg::define(reported->isView, commit, reported).metadata
                         : iceberg::applyUpdates(std::move(metadata), commit, reported).metadata;
    }
    return metadata;
  }

  void note(Rule rule, std::optional<std::string> detail) {
    if (detail) {
      inspection_.noteDeparture(rule, std::move(*detail));
    }
  }

  /// Takes from the expected lists what a catalog need not show.
  void excuseWhatMayBeGone() {
    const auto dropUnshown = [this](auto list, auto isNeeded) {
      return std::erase_if(expected_.*list, [&](const auto& entry) {
        return withId(actual_.*list, entry.id) == nullptr && !isNeeded(entry);
      });
    };
    if (report_.isPartial) {
      dropUnshown(&Metadata::snapshots, [this](const iceberg::Snapshot& snapshot) {
        return std::ranges::any_of(
            expected_.refs, [&](const auto& it) { return it.second.snapshotId == snapshot.id; });
      });
      expected_ = comparable(std::move(expected_));
    }
    if (expected_.isView) {
      const bool keepsEnough = std::ssize(actual_.versions) >= versionsToKeep();
      const std::size_t expired =
          dropUnshown(&Metadata::versions,
                      [&](const auto& version) {
                        return !keepsEnough || version.id == expected_.currentVersionId;
                      }) +
          dropUnshown(&Metadata::schemas, [this](const iceberg::Schema& schema) {
            return std::ranges::count(expected_.versions, schema.id,
                                      &iceberg::ViewVersion::schemaId) > 0;
          });
      if (expired > 0) {
        inspection_.leanOn(Leniency::ExpireViewVersions);
      }
    }
    // No partitioning and no order may be listed unasked, and the order 0 needs no entry.
    const auto dropUnaskedEmpty = [](auto& entries, const auto& others) {
      std::erase_if(entries, [&](const auto& it) {
        return it.fields.empty() && withId(others, it.id) == nullptr;
      });
    };
    dropUnaskedEmpty(actual_.specs, expected_.specs);
    dropUnaskedEmpty(actual_.sortOrders, expected_.sortOrders);
    dropUnaskedEmpty(expected_.sortOrders, actual_.sortOrders);
  }

  [[nodiscard]] Number versionsToKeep() const {
    Number count = 1;
    if (const auto given = report_.properties.find("version.history.num-entries");
        given != report_.properties.end()) {
      std::from_chars(given->second.data(), given->second.data() + given->second.size(), count);
    }
    return count;
  }

  void matchIdentity() {
    const auto matchText = [this](Rule rule, const char* name, std::string Metadata::* member) {
      if (!(expected_.*member).empty() && !(actual_.*member).empty()) {
        inspection_.reach(rule);
        note(rule, iceberg::differenceOf(name, actual_.*member, expected_.*member));
      }
    };
    matchText(Rule::IcebergUuid, "the uuid", &Metadata::uuid);
    if (!known_.hasMoved) {
      matchText(Rule::IcebergLocation, "the location", &Metadata::location);
    }
    matchNumber(Rule::IcebergFormatVersion, "format-version", &Metadata::formatVersion);
  }

  /// One that is missing is a fault of form.
  void matchNumber(Rule rule, const char* name, std::optional<Number> Metadata::* member) {
    if (actual_.*member && expected_.*member) {
      inspection_.reach(rule);
      note(rule, iceberg::differenceOf(name, actual_.*member, expected_.*member));
    }
  }

  template <typename Entry>
  void matchList(Rule rule, std::string_view what, std::vector<Entry> Metadata::* list) {
    for (const Entry& expected : expected_.*list) {
      inspection_.reach(rule);
      const Entry* const actual = withId(actual_.*list, expected.id);
      if (actual == nullptr) {
        note(rule, fmt::format("the {} {} is missing", what, iceberg::showValue(expected.id)));
      } else if (const auto difference = iceberg::differenceOf("", *actual, expected)) {
        note(rule,
             fmt::format("in the {} {}, {}", what, iceberg::showValue(expected.id), *difference));
      }
    }
    for (const Entry& actual : actual_.*list) {
      if (withId(expected_.*list, actual.id) == nullptr) {
        note(rule, fmt::format("the {} {} is there, and was removed or never added", what,
                               iceberg::showValue(actual.id)));
      }
    }
  }

  void matchRefs() {
    for (const auto& [name, expected] : expected_.refs) {
      inspection_.reach(Rule::IcebergRefs);
      const auto actual = actual_.refs.find(name);
      if (actual == actual_.refs.end()) {
        note(Rule::IcebergRefs, fmt::format("the ref {} is missing", inQuotes(name)));
      } else if (const auto difference = iceberg::differenceOf("", actual->second, expected)) {
        note(Rule::IcebergRefs, fmt::format("in the ref {}, {}", inQuotes(name), *difference));
      }
    }
    for (const auto& [name, actual] : actual_.refs) {
      if (!expected_.refs.contains(name)) {
        note(Rule::IcebergRefs,
             fmt::format("the ref {} is there, and was removed or never set", inQuotes(name)));
      }
    }
  }

  /// Clients tell whether the metadata has changed by its location, or by its ETag.
  void matchMetadataLocation() {
    const Metadata& before = *known_.seen->metadata;
    const Metadata& now = *report_.metadata;
    const auto contentOf = [](Metadata metadata) {
      metadata.metadataLocation = metadata.etag = "";
      return metadata;
    };
    const bool hasChanged =
        !known_.unseen.empty() &&
        (contentOf(before) != contentOf(now) || known_.seen->properties != report_.properties);
    if (!before.metadataLocation.empty() && !now.metadataLocation.empty()) {
      inspection_.reach(Rule::IcebergMetadataLocation);
      if (hasChanged && before.metadataLocation == now.metadataLocation) {
        note(Rule::IcebergMetadataLocation, "the metadata has changed, and its location has not");
      } else if (known_.unseen.empty() && !known_.hasMoved) {
        note(Rule::IcebergMetadataLocation,
             iceberg::differenceOf("with no commit since the last reply, the metadata location",
                                   now.metadataLocation, before.metadataLocation));
      }
    }
    if (hasChanged && !now.etag.empty() && before.etag == now.etag) {
      note(Rule::RestEtag, "the metadata has changed, and its ETag has not");
    }
  }

  void adviseOnFormatVersion() {
    const auto asked = known_.startsWithDefinition && known_.unseen.size() == 1 && !actual_.isView
                           ? iceberg::formatVersionAskedBy(known_.unseen.front())
                           : std::nullopt;
    if (asked && actual_.formatVersion) {
      inspection_.reach(Rule::IcebergFormatVersionProperty);
      note(Rule::IcebergFormatVersionProperty,
           iceberg::differenceOf("format-version", actual_.formatVersion, asked));
    }
  }

  Inspection& inspection_;
  const KnownMetadata& known_;
  const MetadataReport& report_;
  Metadata actual_;
  Metadata expected_;
};

}  // namespace

std::shared_ptr<const KnownMetadata> matchMetadata(Inspection& inspection,
                                                   std::shared_ptr<const KnownMetadata> known,
                                                   MetadataReport report) {
  if (!report.metadata) {
    return known;
  }
  if (!report.metadata->etag.empty()) {
    inspection.shows(Choice::EntityTags);
  }
  // What one unseen commit has added, the next may have removed, and then its id cannot be told.
  if (known && inspection.given().commitsAreSeen &&
      !(known->hasGuessedIds && known->unseen.size() > 1)) {
    MetadataMatcher(inspection, *known, report).match();
  }
  return report.isPartial ? known
                          : KnownMetadata::of(std::make_shared<MetadataReport>(std::move(report)));
}

}  // namespace catspec::spec
