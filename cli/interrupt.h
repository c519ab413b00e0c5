// Ctrl-C.
#pragma once

namespace catspec::cli {

/// From now on, the first SIGINT, SIGTERM or SIGHUP only asks the run to stop, so that it can clean
/// up and report. A further SIGINT or SIGTERM ends the adapters and the process at once. Output to
/// a closed pipe fails, and ends nothing.
void catchInterrupts();

/// Whether the run has been asked to stop.
bool isInterrupted();

}  // namespace catspec::cli
