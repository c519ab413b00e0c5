// Where the specimens of one theme are declared.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "catspec/impls/faulty/layer.h"
#include "catspec/impls/faulty/zoo.h"

namespace catspec::faulty {

/// In place of a list of operations: all of them.
inline constexpr std::initializer_list<Op> kEveryOp{};

/// Collects specimens, each with its twist at the same index. All texts must be literals.
struct Shelf {
  /// Adds a bug that breaks `rules` by answering the operations `ops` with `answer`.
  void bug(std::string_view name, std::string_view summary,
           std::initializer_list<std::string_view> rules, std::initializer_list<Op> ops,
           Answer answer);
  /// Adds a legal choice.
  void oddity(std::string_view name, std::string_view summary, std::initializer_list<Op> ops,
              Answer answer);
  /// Adds a specimen that is no twist, but is made by `open`. It is legal if it has no rules.
  void apart(Specimen specimen, std::function<std::unique_ptr<Catalog>()> open);

  /// What the next specimens are.
  Dialect dialect = Dialect::Spark;
  bool heldOut = false;

  std::vector<Specimen> specimens;
  std::vector<Twist> twists;
  std::map<std::string_view, std::function<std::unique_ptr<Catalog>()>> openers;

  /// Whether the next specimens start from the whole memory catalog.
  bool hasEveryFeature = false;
};

}  // namespace catspec::faulty
