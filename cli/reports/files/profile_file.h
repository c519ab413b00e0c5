// Profiles as files.
#pragma once

#include <filesystem>

#include "catspec/model/contract/names.h"

namespace catspec::cli {

/// The version of the format that this release writes, and the newest that it reads.
inline constexpr int kProfileFormatVersion = 1;

/// The entries of `{"catspec":1,"profile":{…}}`, which a report.json also is, or of a bare object
/// of entries. Throws FormatError, which names the file and the cause.
Properties readProfileFile(const std::filesystem::path& path);

}  // namespace catspec::cli
