// Deciding a finding's harm by what is left after its sequence.
#pragma once

#include <optional>

#include "catspec/properties/finding.h"
#include "catspec/properties/session/session.h"

namespace catspec {

/// The harm as far as the finding's own trace shows it.
Harm harmShownBy(const Finding& finding);

/// Runs the finding's sequence again, and then looks for each object that the catalog acknowledged,
/// under any name. Nothing if the sequence is very long or does not show the finding again. Throws
/// Interrupted, OutOfTime or TargetError.
std::optional<Aftermath> lookAtAftermath(Session& session, const Premises& premises,
                                         const Finding& finding);

}  // namespace catspec
