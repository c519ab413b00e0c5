// The probe: a few short sequences that settle what a catalog has chosen.
#pragma once

#include <functional>

#include "catspec/properties/session/sequence.h"

namespace catspec {

/// Settles the session's profile, operation by operation.
///
/// The probe has no logic of its own for that. It makes the plainest call that raises each choice,
/// and the judge narrows the profile as for any reply; so a bug cannot become a choice, and is an
/// incident of the sequence. Each sequence is shown to `review`, if given, when it has ended.
///
/// It also withdraws the operations that the operator or the set-up obstructs, and gives the
/// session its control calls.
///
/// Throws TargetError if the catalog lets nothing be created.
void probe(Session& session, const std::function<void(const Sequence&)>& review = {});

}  // namespace catspec
