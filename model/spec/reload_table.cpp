// A load with If-None-Match, or of only the snapshots that branches and tags point at.
#include <algorithm>

#include "catspec/model/spec/commits.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/metadata_match.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"

namespace catspec::spec {
namespace {

bool hasUnreferencedSnapshot(const iceberg::Metadata& metadata) {
  return std::ranges::any_of(metadata.snapshots, [&](const iceberg::Snapshot& snapshot) {
    return std::ranges::none_of(
        metadata.refs, [&](const auto& it) { return it.second.snapshotId == snapshot.id; });
  });
}

/// "Not modified" is wrong if the tag was last given for other metadata. A tag holds for one
/// resource, so what it was given for under another table's name does not count.
void checkNotModified(Inspection& inspection, const iceberg::Request& request,
                      const KnownMetadata* known) {
  inspection.reach(Rule::RestEtag);
  if (request.ifNoneMatch.empty()) {
    inspection.reject(Rule::RestEtag, "the answer is 304, and the request had no ETag");
    return;
  }
  if (known == nullptr || !known->unseen.empty() || known->hasMoved ||
      !inspection.given().commitsAreSeen) {
    return;
  }
  const iceberg::Metadata& current = *known->current;
  const MetadataReport* tagged = nullptr;
  const Key name = Key::of(inspection.given().call.ident);
  for (const auto& report : inspection.given().state.reports()) {
    if (report->metadata->etag == request.ifNoneMatch &&
        (report->key == name || report->metadata->uuid == current.uuid)) {
      tagged = report.get();
    }
  }
  if (tagged == nullptr) {
    return;
  }
  if (tagged->metadata->uuid != current.uuid ||
      tagged->metadata->metadataLocation != current.metadataLocation) {
    inspection.noteDeparture(Rule::RestEtag,
                             "the answer is 304, and the ETag is that of earlier metadata");
  } else if (!request.refsOnly && tagged->metadata->snapshots.size() < current.snapshots.size()) {
    inspection.noteDeparture(Rule::RestPartialLoad,
                             "a load of all snapshots got 304 for the ETag of a load of some");
  }
}

}  // namespace

void reloadTable(Ruling& ruling, const Call& call) {
  const auto place = require(ruling, call.ident, kind::kTable, Rule::TableLoadMissing,
                             Rule::RelationLoadTableOnView);
  if (!place) {
    return;
  }
  const iceberg::Request& request = iceberg::requestOf(call);
  if (request.refsOnly) {
    ruling.mayRefuse(Leniency::RefuseCommit,
                     {ErrorClass::IllegalArgument, ErrorClass::Unsupported});
  }
  const auto inspect = [&request, key = place->key](Inspection& inspection) {
    const auto known = metadataOf(inspection.entry(key));
    if (inspection.isNothing()) {
      checkNotModified(inspection, request, known.get());
      return;
    }
    const auto* const table = inspection.expect<Table>();
    if (!request.ifNoneMatch.empty()) {
      inspection.reach(Rule::RestEtag);
    }
    if (table != nullptr && !request.refsOnly) {
      matchTable(inspection, key, *table);
    } else if (table != nullptr && table->metadata) {
      matchMetadata(inspection, known, {key, table->metadata, table->info.properties, true});
      inspection.reach(Rule::RestPartialLoad);
      if (hasUnreferencedSnapshot(*table->metadata)) {
        inspection.noteDeparture(Rule::RestPartialLoad,
                                 "the reply has a snapshot that no branch or tag points at");
      }
    }
  };
  ruling.succeed(request.refsOnly ? Rule::RestSnapshotsOfRefs : Rule::TableLoad,
                 Pattern::result("the table", inspect));
}

}  // namespace catspec::spec
