#include "catspec/model/spec/shared_files.h"

#include "catspec/model/spec/commits.h"

namespace catspec::spec {
namespace {

/// Whether `files` is the ownership, or a less certain one, of anything at or under a key.
bool hasFilesThatAre(FileOwnership files, const State& state, const Key& key) {
  const Entry* const entry = state.find(key);
  bool found = entry != nullptr && entry->files >= files;
  if (key.keyspace() == kind::kNamespace) {
    state.forEachChild(key, [&](const Key& child, const Entry&) {
      found = found || hasFilesThatAre(files, state, child);
    });
  }
  return found;
}

/// Empty if it is not known.
std::string uuidOf(const Entry& entry) {
  const auto known = metadataOf(entry);
  return known ? known->current->uuid : entry.table ? entry.table->id.value_or("") : "";
}

/// One whose uuid is not known may own any file, and only such a one a file that no reply has
/// shown.
bool mayOwn(const Entry& entry, const MetadataReport* file) {
  const std::string uuid = uuidOf(entry);
  return uuid.empty() || (file != nullptr && areTwins(uuid, file->metadata->uuid));
}

}  // namespace

FileOwnership shareFiles(Ruling& ruling, const MetadataReport* file, const Key& key) {
  const Kinds own = kindOf(ruling.given().call);
  FileOwnership files = FileOwnership::Own;
  ruling.given().state.forEach([&](const Key& other, const Entry& entry) {
    if (other != key && (entry.possible & own) != 0 && mayOwn(entry, file)) {
      Entry owner = ruling.entry(other);
      owner.files = std::max(owner.files, FileOwnership::Shared);
      files = std::max(files, owner.files);
      ruling.write(other, std::move(owner));
    }
  });
  return files;
}

void endangerSharedFiles(Ruling& ruling, const Key& dropped) {
  const State& state = ruling.given().state;
  if (!hasFilesThatAre(FileOwnership::Shared, state, dropped)) {
    return;
  }
  state.forEach([&](const Key& key, const Entry& entry) {
    if (entry.files != FileOwnership::Own && !ruling.entry(key).isAbsent()) {
      // A catalog may go by the files to tell what is there.
      Entry other = ruling.entry(key);
      other.possible |= kind::kAbsent;
      other.files = FileOwnership::MayBeLost;
      ruling.write(key, std::move(other));
    }
  });
}

void allowForLostFilesUnder(Ruling& ruling, const Key& ns) {
  if (hasFilesThatAre(FileOwnership::MayBeLost, ruling.given().state, ns)) {
    ruling.mayRefuse(Leniency::ShareRegisteredFiles, Errors::any());
  }
}

}  // namespace catspec::spec
