// Small schemas, and a judge to try them on.
#pragma once

#include <optional>
#include <vector>

#include "catspec/model/judge/judge.h"

namespace catspec::explore {

/// Every schema of one or both of the columns `x` and `y`, in either order, with these types.
std::vector<Columns> schemasOver(const std::vector<DataType>& types);

/// A judge that knows of one table, in a Spark catalog that tells letter case apart.
class OneTable {
 public:
  OneTable(const Columns& columns, Ruling::Specification contract);

  /// What the judge made of a reply.
  struct Trial {
    Verdict verdict;
    /// The table's columns after it, if the judge knows them.
    std::optional<Columns> columns;
  };

  /// Judges a call on the table, and then forgets it.
  Trial attempt(Call call, const Reply& reply);
  /// Judges a call on the table, and moves on.
  Verdict commit(Call call, const Reply& reply);

 private:
  Identifier ident_{{"a"}, "t"};
  Judge judge_;
};

}  // namespace catspec::explore
