// Ending with status 2 and a cause, where the runtime would abort.
#pragma once

#include <exception>

namespace catspec::cli {

/// From now on, a lack of memory throws std::bad_alloc and frees enough for a report. An exception
/// that nothing catches ends the adapters and the process, with its cause.
void installLastResort();

/// What to tell the user of an exception.
const char* causeOf(const std::exception& error);

}  // namespace catspec::cli
