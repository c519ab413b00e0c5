// Which writes Spark can fit to a table by casts, under its default (ANSI) store assignment policy.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "catspec/model/contract/schema.h"

namespace catspec {

/// How a write pairs its fields with the table's, at every depth.
struct FieldMatching {
  bool byName = true;
  /// Spark's `spark.sql.caseSensitive`.
  bool caseSensitive = false;

  /// Whether Spark takes two names for one. It ignores case letter by letter, as Java does, so `ß`
  /// is not `ss`.
  [[nodiscard]] bool sameName(std::string_view one, std::string_view other) const;

  /// The field of `others` that goes with `field`, which is one of `own`; null if there is none.
  [[nodiscard]] const Column* counterpart(const Column& field, const Columns& own,
                                          const Columns& others) const;
};

/// Whether a value of one atomic type can be stored in a column of another.
bool canStoreAssign(std::string_view from, std::string_view to);

/// Why `source` cannot be written to `target`, or nothing if it can.
std::optional<std::string> storeAssignmentProblem(const Columns& target, const Columns& source,
                                                  FieldMatching matching);

}  // namespace catspec
