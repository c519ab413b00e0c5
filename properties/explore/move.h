// The calls that can be made in a universe.
#pragma once

#include <cstddef>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/properties/explore/universe.h"

namespace catspec::explore {

/// A call, by the numbers of its universe.
struct Move {
  Op op = Op::ListNamespaces;
  /// The namespace that it names, or that of the slot that it names.
  std::size_t ns = 0;
  std::size_t slot = 0;
  /// A rename's target, or createTableLike's source.
  std::size_t second = 0;
  bool cascade = false;
  /// Paimon's ignoreIfExists or ignoreIfNotExists.
  bool ignore = false;
  /// A loadTable by version.
  bool past = false;

  [[nodiscard]] bool namesSlot() const { return describe(op).takes(args::kIdent); }
  [[nodiscard]] bool renames() const { return describe(op).takes(args::kTo); }
  [[nodiscard]] bool createsTable() const { return describe(op).takes(args::kTable); }
  /// Whether it gives a table or a view a new definition.
  [[nodiscard]] bool defines() const;
  /// Whether it would put a table or a view at `target()`, where none of its kind need be.
  [[nodiscard]] bool places() const;
  [[nodiscard]] std::size_t target() const { return renames() ? second : slot; }
  /// The one kind of relation that the operation is about, or `Nothing`.
  [[nodiscard]] Holds kind() const;
};

/// Every call on namespaces and the keyspace that the catalog offers, with every argument that the
/// universe has. The one exception is createTableLike, which always copies from the last slot.
std::vector<Move> movesOf(const CatalogInfo& catalog, const Universe& universe);

/// The call itself. The definition that it writes differs for each `marker`.
Call callOf(const Move& move, const Universe& universe, std::size_t marker);

}  // namespace catspec::explore
