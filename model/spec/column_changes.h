// What each TableChange does to a table's definition.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "catspec/model/contract/change.h"
#include "catspec/model/rules/rules.h"
#include "catspec/model/state/definition.h"

namespace catspec {

/// Whether two names that differ only in case name the same field.
using SameField = std::function<bool(std::string_view, std::string_view)>;

/// Applies one change, or gives the rule that forbids it and leaves `definition` unspecified.
///
/// Where the contract does not say what the result is, the affected part becomes unknown: so for
/// partitioning and constraints on a column that is renamed or deleted, and for a rename, move or
/// delete of a container's `element`, `key` or `value`.
std::optional<Rule> applyChange(Definition& definition, const Change& change,
                                const SameField& sameField);

/// The rule that says what a kind of change does.
Rule ruleFor(ChangeKind kind);

}  // namespace catspec
