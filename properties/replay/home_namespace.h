// Fitting a trace to a run that may use only one namespace.
#pragma once

#include "catspec/traces/files/trace.h"

namespace catspec {

/// Gives the namespace whose tables and views the trace names most. Unless the header names
/// `kWithinAlias`, the two change places in the trace's calls and listings.
Namespace moveHome(Trace& trace);

}  // namespace catspec
