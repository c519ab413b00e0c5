// How Spark evolves a table's schema to take a write. The catalog's only part is to say which
// changes it supports, and to apply them.
#pragma once

#include <expected>
#include <functional>
#include <string>
#include <vector>

#include "catspec/model/contract/change.h"
#include "catspec/model/spark/store_assignment.h"

namespace catspec {

/// The changes that would make `target` take `source`: for each struct, those to the fields that
/// match, in the target's order, then additions in the source's order. Added fields are nullable at
/// every depth, and nothing is dropped or renamed. `char` and `varchar` count as `string`. Fails
/// where the shapes of two types differ.
std::expected<std::vector<Change>, std::string> candidateChanges(const Columns& target,
                                                                 const Columns& source,
                                                                 FieldMatching matching);

/// What a table says of evolving.
struct EvolutionSupport {
  /// Whether it reports AUTOMATIC_SCHEMA_EVOLUTION.
  bool automatic = false;
  /// Its `supportsColumnChange`; empty without the mix-in, when every change is attempted.
  std::function<bool(const Change&)> supportsColumnChange;
};

/// What a write does to a table's schema.
struct Evolution {
  /// To be sent in one alterTable.
  std::vector<Change> changes;
  /// The columns after them.
  Columns columns;
};

/// Keeps the candidate changes that the table supports, and leaves the rest to casts. Fails, with
/// the reason, where the write would.
std::expected<Evolution, std::string> evolveSchema(const Columns& target, const Columns& source,
                                                   FieldMatching matching,
                                                   const EvolutionSupport& support);

}  // namespace catspec
