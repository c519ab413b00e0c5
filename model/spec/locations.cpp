#include "catspec/model/spec/locations.h"

#include <algorithm>
#include <ranges>

#include "catspec/model/contract/iceberg/metadata.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

constexpr std::size_t kLongestLocation = 1024;

/// The scheme, as RFC 3986 spells one, and the authority: `s3://bucket`, or `file://` for
/// `file:/a`. Empty for a bare path.
std::string fileSystemOf(std::string_view location) {
  const std::string lower = asciiLower(location);
  const std::size_t end = lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.");
  if (end == 0 || end == std::string::npos || lower.compare(end, 2, ":/") != 0) {
    return "";
  }
  return lower.compare(end, 3, "://") == 0 ? lower.substr(0, lower.find('/', end + 3))
                                           : lower.substr(0, end) + "://";
}

/// The same for each spelling of a folder.
std::string folderOf(std::string location) {
  if (fileSystemOf(location) == "file://") {
    location.erase(0, std::min(location.find_first_not_of('/', 5), location.size()) - 1);
  }
  location.erase(location.find_last_not_of('/') + 1);
  return location;
}

bool keepsFileSystem(Inspection& inspection, TableDraft& table, const std::string& key,
                     const std::string& location) {
  const auto earlier = table->uris.find(key);
  if (earlier == table->uris.end()) {
    if (!fileSystemOf(location).empty()) {
      table.edit().uris[key] = location;
    }
    return true;
  }
  return earlier->second == location || fileSystemOf(earlier->second) == fileSystemOf(location) ||
         inspection.rejectContent(
             Rule::FilesLocationKept,
             "the " + key + " is " + inQuotes(location) + ", and was " + inQuotes(earlier->second));
}

std::string howTheyShare(const Key& one, const std::string& folder, const Key& other,
                         const std::string& its) {
  if (its.size() > folder.size()) {
    return howTheyShare(other, its, one, folder);
  }
  // It is the end of a location that tells whose it is, so none is cut short.
  const std::string outer = "\"" + printable(its, kLongestLocation) + "\"";
  if (its == folder) {
    return show(other.levels()) + " and " + show(one.levels()) + " both have the location " + outer;
  }
  return "the location of " + show(one.levels()) + " is " +
         inQuotes(folder.substr(its.size() + 1)) + " inside that of " + show(other.levels()) +
         ", " + outer;
}

/// Notes say which table was last seen at a folder, and which one below it. That one counts if it
/// is still there.
void adviseOnSharing(Inspection& inspection, const Key& key, const std::string& folder) {
  const auto check = [&](const std::string& topic) {
    const std::string* const holder = inspection.note(topic);
    if (holder == nullptr || *holder == key.bytes()) {
      return;
    }
    const Entry other = inspection.entry(Key::ofBytes(*holder));
    const std::string its = other.isPresent() && other.table ? other.table->location : "";
    if (!its.empty() && ((its + "/").starts_with(folder + "/") || folder.starts_with(its + "/"))) {
      inspection.advise(Rule::FilesLocationShared,
                        howTheyShare(key, folder, Key::ofBytes(*holder), its));
    }
  };
  inspection.reach(Rule::FilesLocationShared);
  check("table at " + folder);
  check("table below " + folder);
  inspection.learnNote("table at " + folder, key.bytes());
  for (std::size_t end = folder.find('/', 1); end != std::string::npos;
       end = folder.find('/', end + 1)) {
    check("table at " + folder.substr(0, end));
    inspection.learnNote("table below " + folder.substr(0, end), key.bytes());
  }
}

}  // namespace

bool givesALocation(const Properties& properties) {
  return std::ranges::any_of(std::views::keys(properties), isLocationKey);
}

bool leavesLocationToCatalog(const Ruling& ruling, const Key& key, const TableInfo& table) {
  for (Key ns = key.parent(); !ns.isRoot(); ns = ns.parent()) {
    const auto given = ruling.entry(ns).properties;
    if (given && std::ranges::any_of(std::views::keys(given->entries), isLocationKey)) {
      return false;
    }
  }
  return !givesALocation(table.properties);
}

bool matchLocations(Inspection& inspection, const Key& key, TableDraft& table,
                    const Table& reported) {
  std::string shown = reported.metadata ? reported.metadata->location : "";
  for (const auto& [name, location] : reported.info.properties) {
    if (isLocationKey(name)) {
      if (!keepsFileSystem(inspection, table, name, location)) {
        return false;
      }
      shown = location;
    }
  }
  if (shown.empty()) {
    return true;
  }
  inspection.shows(Choice::Locations);
  if (inspection.given().call.op == Op::LoadTable &&
      describe(Rule::FilesLocationKept).binds(inspection.given().catalog)) {
    inspection.reach(Rule::FilesLocationKept);
  }
  if (std::string folder = folderOf(std::move(shown));
      table->hasChosenLocation && folder != table->location) {
    adviseOnSharing(inspection, key, folder);
    table.edit().location = std::move(folder);
  }
  return true;
}

}  // namespace catspec::spec
