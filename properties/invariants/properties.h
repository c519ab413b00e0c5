// The four invariants as properties of one call sequence, which `refute` and a check both run.
#pragma once

#include <array>
#include <functional>

#include "catspec/properties/invariants/invariants.h"
#include "catspec/properties/invariants/observer.h"

namespace catspec::property {

/// Gives an observer with an empty scope, which lives until the property has returned.
using NewObserver = std::function<Observer&()>;
using Property = Breach (*)(const NewObserver& observe, const CallSequence& sequence);

Breach singleNamespace(const NewObserver& observe, const CallSequence& sequence);
Breach orthogonality(const NewObserver& observe, const CallSequence& sequence);
Breach parentsExist(const NewObserver& observe, const CallSequence& sequence);
Breach readsAgree(const NewObserver& observe, const CallSequence& sequence);

/// In the order of `promises()`.
inline constexpr std::array<Property, 4> kAll{singleNamespace, orthogonality, parentsExist,
                                              readsAgree};

}  // namespace catspec::property
