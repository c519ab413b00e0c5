// A table with all its versions.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/contract/reply.h"

namespace catspec::memory {

struct DataFile;

/// Every version of one table, numbered from 1. Each `now` must be later than the one before.
class TableHistory {
 public:
  /// `definition` must pass `checkDefinition`.
  TableHistory(std::string id, TableInfo definition, Micros now);

  [[nodiscard]] const TableInfo& definition() const { return definition_; }
  [[nodiscard]] Table current() const { return report(versions_.size() - 1); }

  /// The version that a `loadTable` call asks for.
  [[nodiscard]] Reply load(const Call& call) const;
  /// The data commits in a range.
  [[nodiscard]] Reply changelog(const ChangelogRange& range) const;
  /// The names of the projected fields, if the table has them all.
  [[nodiscard]] Reply prune(const Projection& projection) const;
  /// The rows that a `readRows` call asks for.
  [[nodiscard]] Reply read(const Call& call) const;
  /// The file of each data commit, oldest first.
  [[nodiscard]] std::vector<std::shared_ptr<const DataFile>> files() const;

  /// Applies all the changes as one new version, or none of them.
  Reply alter(const std::vector<Change>& changes, Micros now);
  /// Adds a version with one more data file, which holds `row` unless that is empty.
  Reply commitData(Micros now, const Row& row = {});

 private:
  struct Version {
    /// The definition without its properties, which versions share until one changes it.
    std::shared_ptr<const TableInfo> layout;
    Properties properties;
    Micros committed = 0;
    /// Null unless it is a data commit.
    std::shared_ptr<const DataFile> file;
    /// The changes that the rows of earlier versions must follow.
    std::vector<Change> moves;
  };

  void append(TableInfo definition, Version version);
  [[nodiscard]] Table report(std::size_t index) const;
  [[nodiscard]] std::optional<std::size_t> indexOf(const std::string& version) const;

  std::string id_;
  TableInfo definition_;
  std::vector<Version> versions_;
  std::uint64_t lastColumnId_ = 0;
};

}  // namespace catspec::memory
