// Between a trace's header and what the judge starts from.
#pragma once

#include "catspec/model/judge/judge.h"
#include "catspec/traces/files/trace_header.h"

namespace catspec {

/// What a header says is known at the start. Throws FormatError for a profile that is not legal.
Premises premisesOf(const TraceHeader& header);

/// The header of a trace that starts from these premises.
TraceHeader headerOf(const Premises& premises);

}  // namespace catspec
