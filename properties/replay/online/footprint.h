// What part of a catalog a call depends on and may change. Calls whose footprints do not conflict
// give the same replies and the same state in either order, so only one order is tried.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/state/key.h"

namespace catspec::online {

/// A name as one text, the same for all spellings that a catalog may take for it, and for a table
/// and its metadata tables. It starts with the path of its namespace, and the root's is empty.
using Path = std::string;

Path pathOf(const Key& key);
/// The path of the namespace above, which the root does not have.
std::string_view parentOf(std::string_view path);

/// The *shape* of a catalog is what exists in it, as opposed to the content of each object.
struct Footprint {
  std::vector<Path> paths;
  /// Whether it may have changed anything, and whether that may be the shape.
  bool changes = false;
  bool reshapes = false;
  /// Whether it depends on the content at its paths, and on the shape below them.
  bool usesContent = false;
  bool usesShapeBelow = false;
};

/// The paths of the names in a call.
std::vector<Path> pathsOf(const Call& call);

/// Sets all but the paths. `inSteps` says that others may see the call half done.
void describeEffect(const Call& call, bool changes, bool inSteps, Footprint& footprint);

/// Whether the two have a path in common.
bool sharePath(const Footprint& one, const Footprint& other);
/// Whether a path of one is at or above a path of the other.
bool areRelated(const Footprint& one, const Footprint& other);
/// Whether their first paths lie in one top-level namespace.
bool shareTopLevel(const Footprint& one, const Footprint& other);
/// Whether their order can matter.
bool conflict(const Footprint& one, const Footprint& other);

}  // namespace catspec::online
