// What Paimon makes of each table option by itself. Private to this library.
#pragma once

#include <optional>
#include <string>

#include "catspec/model/contract/names.h"

namespace catspec::warehouse {

/// The value that Paimon goes by: that under the key, else under a former key, else the default of
/// an option that others depend on.
std::optional<std::string> settingOf(const Properties& options, const std::string& key);

/// Whether the option is `true`, in any letter case.
bool isEnabled(const Properties& options, const std::string& key);

/// What the value must be, if it is not that. Empty for a key that Paimon does not parse.
std::string missedForm(const std::string& key, const std::string& value);

/// Throws IllegalArgument for an option that the warehouse never sets.
void refuseIfWithheld(const std::string& key);

/// Whether rows that were written with the options `before` would be misread with `after`, which
/// differ from those in `key` alone.
bool changesHowRowsAreStored(const std::string& key, const Properties& before,
                             const Properties& after);

}  // namespace catspec::warehouse
