// A migration's blockers in words, for every kind of report. They are safe to print.
#pragma once

#include <string>

#include "catspec/properties/blocker.h"

namespace catspec::cli {

std::string titleOf(const Blocker& blocker);

/// Such as `14 calls on 2 objects, of which 11 follow from an earlier call`.
std::string extentOf(const Blocker& blocker);

/// Such as `shop.recent, shop.large and 4 more`; empty if it names no object.
std::string namesOf(const Blocker& blocker);

/// `FILE:LINE: call outcome`.
std::string exampleOf(const Blocker& blocker);

/// The last three on indented lines.
std::string detailsOf(const Blocker& blocker);

}  // namespace catspec::cli
