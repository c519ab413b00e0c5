// The environment variables that a value of a config file names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace catspec::cli {

/// `text` with the value of each `${NAME}` and `${NAME:-DEFAULT}` in its place, and `${` for `$${`.
/// A variable without a default counts as a secret, and its value is added to `secrets`. Throws
/// UsageError if such a variable is unset or empty, or a reference has another form.
std::string withVariables(std::string_view text, std::vector<std::string>& secrets);

}  // namespace catspec::cli
