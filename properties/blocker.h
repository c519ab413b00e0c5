// What keeps a recorded job from moving to another catalog.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace catspec {

/// One cause of calls that fail or give another result than in the trace. Its texts may quote the
/// trace and the catalog, with secrets masked.
struct Blocker {
  static constexpr std::size_t kMostNames = 5;

  struct Example {
    std::string file;
    std::uint64_t line = 0;
    /// Such as `createView shop.recent`.
    std::string call;
    /// Such as `gives Unsupported, and gave ok`.
    std::string outcome;
  };

  /// Such as `the target has no views`. It tells one cause from another.
  std::string title;
  /// The recorded calls that it affects, and how many of those merely follow from an earlier one.
  std::uint64_t calls = 0;
  std::uint64_t following = 0;
  /// How many namespaces, tables and views those calls are about, and the first `kMostNames`.
  std::uint64_t objects = 0;
  std::vector<std::string> names;
  Example example;
};

/// The answer to whether a catalog would serve a recorded job.
struct Migration {
  /// The recorded calls whose results were held against the target's.
  std::uint64_t compared = 0;
  /// Those that affect the most calls come first.
  std::vector<Blocker> blockers;

  void sortBlockers();
  /// Adds that of another trace. Blockers with one title become one, with their counts added up.
  void merge(Migration other);
};

}  // namespace catspec
