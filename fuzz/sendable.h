// Which calls a catalog may be sent. Mutation makes calls that no engine would, and a catalog is
// not to be accused over those.
#pragma once

#include <optional>

#include "catspec/properties/session/sequence.h"

namespace catspec::fuzz {

/// The call as the sequence can make it next, or nothing. Left out is a call that
/// - the catalog has no operation, feature or capability for, or its dialect no argument for;
/// - could reach outside the scope, by a name or by a property such as `location`;
/// - has a malformed definition, or a change that Spark would not make to the table as it is now;
/// - follows a violation after which the catalog's state is in doubt.
/// A createTableLike gets the definition that its source has now.
std::optional<Call> sendable(Call call, const Sequence& sequence);

// Former names.
[[deprecated]] inline constexpr auto& meaningful = sendable;

}  // namespace catspec::fuzz
