// report.json.
#pragma once

#include <string_view>

#include "catspec/cli/reports/files/json_file.h"
#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// The version of the format that this release writes.
inline constexpr int kReportFormatVersion = 1;

/// `conforms`, `deviates` or `not-checked`, for an exit status.
std::string_view verdictNameOf(int exitStatus);

/// The document that schemas/report.schema.json describes.
Json reportAsJson(const Report& report, const Publication& publication);

}  // namespace catspec::cli
