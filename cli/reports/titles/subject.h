// The first half of a finding's title: what is done.
#pragma once

#include <string>

#include "catspec/properties/finding.h"

namespace catspec::cli {

/// The step at fault with what it needs, such as `renaming a missing table onto itself`.
std::string subjectOfTitle(const Finding& finding);

/// `table`, `view` or `namespace`, by what the operation is about.
std::string nounFor(Op op);

}  // namespace catspec::cli
