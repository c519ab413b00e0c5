// Renames that change only letter case, in a catalog that takes both spellings for one name. In
// each function the call is a rename whose source and target are both at `place`.
#pragma once

#include "catspec/model/judge/ruling.h"

namespace catspec::spec {

/// Whether the source, the target and the stored name may be spelled in more than one way.
bool mayRespell(const Ruling& ruling, const Place& place);

/// Lets the catalog refuse the rename, unless it has shown that it changes spellings. The first
/// refusal of a new spelling falls under `rule`, and settles that it does not.
void allowRefusalToRespell(Ruling& ruling, const Place& place, Rule rule, Errors errors);

/// The effect: the object stays, and whether it takes up a new spelling is left to the catalog. It
/// is written even if nothing changes, so that its loss is blamed on this call.
void keepUnderEitherSpelling(Ruling& ruling, const Place& place);

}  // namespace catspec::spec
