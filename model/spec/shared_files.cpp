#include "catspec/model/spec/shared_files.h"

#include <algorithm>
#include <string>
#include <vector>

#include "catspec/model/spec/commits.h"

namespace catspec::spec {
namespace {

/// Whether anything at or under a key may have lost its files.
bool mayLackFiles(const State& state, const Key& key) {
  const Entry* const entry = state.find(key);
  bool found = entry != nullptr && entry->files == FileOwnership::MayBeLost;
  if (key.keyspace() == kind::kNamespace) {
    state.forEachChild(
        key, [&](const Key& child, const Entry&) { found = found || mayLackFiles(state, child); });
  }
  return found;
}

/// Empty if it is not known.
std::string uuidOf(const Entry& entry) {
  const auto known = metadataOf(entry);
  return known ? known->current->uuid : entry.table ? entry.table->id.value_or("") : "";
}

/// The uuids of what shares files at or under a key.
void addSharedUuids(const State& state, const Key& key, std::vector<std::string>& uuids) {
  if (const Entry* const entry = state.find(key);
      entry != nullptr && entry->files != FileOwnership::Own) {
    uuids.push_back(uuidOf(*entry));
  }
  if (key.keyspace() == kind::kNamespace) {
    state.forEachChild(
        key, [&](const Key& child, const Entry&) { addSharedUuids(state, child, uuids); });
  }
}

bool mayBeOneUuid(const std::string& one, const std::string& other) {
  return one.empty() || other.empty() || areTwins(one, other);
}

/// A file that no reply has shown may be anyone's.
bool mayOwn(const Entry& entry, const MetadataReport* file) {
  return file == nullptr || mayBeOneUuid(uuidOf(entry), file->metadata->uuid);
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
  std::vector<std::string> uuids;
  addSharedUuids(state, dropped, uuids);
  if (uuids.empty()) {
    return;
  }
  state.forEach([&](const Key& key, const Entry& entry) {
    if (entry.files != FileOwnership::Own && !ruling.entry(key).isAbsent() &&
        std::ranges::any_of(uuids,
                            [&](const auto& it) { return mayBeOneUuid(it, uuidOf(entry)); })) {
      // A catalog may go by the files to tell what is there.
      Entry other = ruling.entry(key);
      other.possible |= kind::kAbsent;
      other.files = FileOwnership::MayBeLost;
      ruling.write(key, std::move(other));
    }
  });
}

void allowForLostFilesUnder(Ruling& ruling, const Key& ns) {
  if (mayLackFiles(ruling.given().state, ns)) {
    ruling.mayRefuse(Leniency::ShareRegisteredFiles, Errors::any());
  }
}

}  // namespace catspec::spec
