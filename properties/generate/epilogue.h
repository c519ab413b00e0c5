// The rest of an object's life, which a sequence seldom reaches by chance.
#pragma once

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// Takes one table or view, by preference one that was changed, through all that stores or loads
/// its definition anew: a commit, its past, a rename. Then drops it, tries to change
/// and rename what is gone, and uses its name again. Each step is read back.
void playEpilogue(SequenceBuilder& builder);

}  // namespace catspec
