// Rules as users name them: by id, or by a shell glob.
#pragma once

#include <expected>
#include <span>
#include <string>

#include "catspec/model/rules/rules.h"

namespace catspec {

/// The rules that any of the patterns matches. For a pattern that matches none, a message that
/// starts with "unknown rule" and names the nearest id.
std::expected<RuleSet, std::string> rulesLike(std::span<const std::string> patterns);

}  // namespace catspec
