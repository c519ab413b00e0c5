// The parts in which the results of two successful calls differ.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/step.h"

namespace catspec {

/// A side of an object in which two catalogs can come to differ.
enum class Aspect : std::uint8_t {
  /// Whether it is there.
  Existence,
  ColumnSet,
  ColumnOrder,
  Transforms,
  /// With the primary key.
  Constraints,
  PropertySet,
  Query,
  /// Versions, snapshots, refs, tags and rows.
  History,
  /// The files that its snapshots name.
  Files,
  /// What a namespace holds that the trace never showed.
  Members,
};

struct Discrepancy {
  Aspect aspect = Aspect::Existence;
  /// In the plural, such as `columns`.
  std::string_view sort;
  /// The column, the property's key, or the bytes of a listed entry's `Key`. For an order, nothing.
  std::string name;
  /// As each run has it, safe to print. Empty where that run lacks it, and for an order.
  std::string before;
  std::string now;
  /// Whether only types differ, and `now` has them as an engine would store those of `before`.
  bool isStoredType = false;
  /// The same, the other way round.
  bool wasStoredType = false;
};

/// Those of one sort stand together. What `differenceFrom` does not compare is left out.
std::vector<Discrepancy> discrepanciesBetween(const Step& recorded, const Reply& now);

/// Says those that have the sort of the first, such as `has other columns: no longer "x" long`.
std::string describeDiscrepancies(const std::vector<Discrepancy>& discrepancies);

}  // namespace catspec
