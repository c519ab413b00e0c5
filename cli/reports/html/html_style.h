// How the HTML pages look.
#pragma once

#include <string_view>

namespace catspec::cli {

/// The CSS of every page: light and dark, wide and narrow.
std::string_view styleSheet();

}  // namespace catspec::cli
