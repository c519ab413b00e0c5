// What happens in a finding, in a line that could head a bug report.
#pragma once

#include <string>

#include "catspec/properties/finding.h"

namespace catspec::cli {

/// Such as `renaming a missing table onto itself succeeds`. It is safe to print.
std::string titleOf(const Finding& finding);

}  // namespace catspec::cli
