// A report on the terminal.
#pragma once

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// Prints each finding and a summary on standard output, and why the run failed, if it did, on
/// standard error. Colour is used only on a terminal, and not under NO_COLOR.
void printReport(const Report& report, const Publication& publication);

/// The last line of the summary, alone.
void printVerdict(const Report& report, const Publication& publication);

/// The part on standard error, alone.
void printFailure(const Report& report);

}  // namespace catspec::cli
