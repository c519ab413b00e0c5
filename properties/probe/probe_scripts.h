// The probe's sequences.
#pragma once

#include <span>

#include "catspec/properties/probe/prober.h"

namespace catspec {

using ProbeScript = void (*)(Prober&);

/// In the order in which they must run. The first finds out whether anything can be created. Each
/// asks for a thing where it must work before it asks where it may fail, so that a wrong failure
/// is not taken for a choice.
std::span<const ProbeScript> probeScripts();

}  // namespace catspec
