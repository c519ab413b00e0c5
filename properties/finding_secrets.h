// Keeps the credentials that calls carry out of findings.
#pragma once

#include "catspec/properties/finding.h"

namespace catspec {

/// Masks those in its steps, and those that its violation quotes, also from a step that it lacks.
void maskSecrets(Finding& finding);

}  // namespace catspec
