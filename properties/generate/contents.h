// What goes into calls: columns, properties, and whole definitions of tables and views.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/properties/generate/acceptance.h"
#include "catspec/properties/generate/kinship.h"
#include "catspec/properties/session/session.h"

namespace catspec {

/// Keys and values of properties that catalogs mangle, and types beyond the plain three. The more
/// telling ones come several times.
std::span<const std::string> awkwardKeys();
std::span<const std::string> awkwardValues();
std::span<const std::string_view> unusualTypes();

/// What a view's current namespace and its schema mode may be.
std::span<const Namespace> viewNamespaces();
inline constexpr std::array<std::string_view, 4> kSchemaModes{"BINDING", "COMPENSATION",
                                                              "TYPE EVOLUTION", "EVOLUTION"};

/// Makes the contents of one sequence's calls. Every table and view gets a column of its own as a
/// marker, and most property values are new, so that one object cannot pass for another.
class Contents {
 public:
  Contents(const Session& session, const Acceptance& acceptance, Dice& dice);

  TableInfo table();
  View view();
  /// Often none. `holder` is `namespace`, `table` or `view`.
  Properties properties(std::string_view holder);
  std::string key(std::string_view holder);
  std::string value(std::string_view holder);
  std::string comment();
  DataType type(int depth = 0);
  /// A name that is often taken in other tables, and now and then akin to another or a metadata
  /// column's.
  std::string columnName();
  /// A constraint on those columns, if they suit one.
  std::optional<Constraint> constraint(const Columns& columns);
  /// SQL for a value of that type, if it is a simple one.
  std::optional<std::string> literal(const DataType& type);
  /// A plain name that nothing else in the sequence has.
  std::string marker();

  /// Whether to use something that may be refused, which then counts among the traits.
  bool allow(std::string_view family, std::string_view member = {});
  /// True in `percent` cases of a hundred in a sequence of middling richness.
  bool sometimes(unsigned percent) { return dice_.chance(std::min(percent * richness_ / 2, 90U)); }
  /// The traits of all that was made since this was last called.
  std::vector<Trait> takeTraits() { return std::exchange(traits_, {}); }
  void restoreTraits(const std::vector<Trait>& traits) {
    traits_.insert(traits_.end(), traits.begin(), traits.end());
  }
  /// Makes definitions as rich as they get, for the rest of the sequence.
  void enrich() { richness_ = 4; }
  /// Makes these names of metadata columns available to `columnName`.
  void learnMetadataColumns(const Columns& columns);

  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] Dice& dice() const { return dice_; }

 private:
  Columns fields(std::size_t count, int depth);
  Columns markedColumns();
  void addDetails(Column& column);
  void addPartitioning(TableInfo& table);
  void addPrimaryKeys(TableInfo& table);

  const Session& session_;
  const Acceptance& acceptance_;
  Dice& dice_;
  /// 0 keeps every definition plain.
  unsigned richness_;
  std::vector<std::string> oddColumnNames_;
  std::vector<std::string> oddKeys_;
  Kinship columnKinship_ = Kinship::None;
  std::vector<std::string> metadataNames_;
  std::size_t markers_ = 0;
  std::vector<Trait> traits_;
};

}  // namespace catspec
