// Every unusual name, value, place and change in turn, since chance alone leaves some untried.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec::roll_call {

/// A short sequence about one thing. It makes no call if the catalog or the scope has no room for
/// that thing.
using Turn = std::function<void(SequenceBuilder&)>;

/// All the turns, in the order that a search takes them.
std::span<const Turn> turns();

/// Each read of what is missing, a rename to each kind of place, and one name in each keyspace.
std::vector<Turn> turnsOfPlaces();

/// Each change to a whole table made, revisited, replaced and undone, beside another like it.
std::vector<Turn> turnsOfUndoing();

/// Each kind of change on each kind of column, and columns with related or reserved names.
std::vector<Turn> turnsOfColumns();

/// Every two changes that concern one name or the order of the columns, as a batch, and each change
/// beside a forbidden one.
std::vector<Turn> turnsOfBatches();

/// Each awkward key and value as a property of every kind of object, each type as a column, each
/// part of a view, and what the catalog says of itself.
std::vector<Turn> turnsOfValues();

/// Each pair of related names as two tables, two views and two namespaces: each is made, changed
/// and dropped, with a look at the other every time.
std::vector<Turn> turnsOfNames();

}  // namespace catspec::roll_call
