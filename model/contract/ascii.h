// Letter case for ASCII alone. Other bytes stay as they are, whatever the locale.
#pragma once

#include <string>
#include <string_view>

namespace catspec {

std::string asciiLower(std::string_view text);
std::string asciiUpper(std::string_view text);

}  // namespace catspec
