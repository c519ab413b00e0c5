// Small operations on text: percent-encoding, and making a server's words fit to show.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/ascii.h"

namespace catspec::iceberg_rest {

/// Encodes every byte but the unreserved characters of RFC 3986. Throws TargetError for a text of
/// over 8 MB, as does `percentDecode`.
std::string percentEncode(std::string_view text);

/// Encodes text that is meant to be encoded already: escapes, and the characters in `keep`, stay.
std::string completeEncoding(std::string_view text, std::string_view keep);

/// Undoes percent-encoding. A `%` that starts no escape stays.
std::string percentDecode(std::string_view text);

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

std::string join(std::span<const std::string> parts, std::string_view separator);

/// The parts between the separators, empty ones too. `separator` is not empty.
std::vector<std::string> split(std::string_view text, std::string_view separator);

using catspec::asciiLower;

bool hasControlCharacter(std::string_view text);

/// Whether `name: value` is one header line.
bool isValidHeader(std::string_view name, std::string_view value);

/// One line of printable ASCII, cut at 600 bytes. Other bytes are written as `\xNN`.
std::string asciiLine(std::string_view text);

[[deprecated]] inline std::string printable(std::string_view text) { return asciiLine(text); }

}  // namespace catspec::iceberg_rest
