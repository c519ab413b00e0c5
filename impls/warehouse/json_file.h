// Reading and writing the JSON that a warehouse holds. Private to this library.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>

#include "catspec/impls/warehouse/errors.h"
#include "catspec/traces/codec/json_tree.h"

namespace catspec::warehouse {

using Json = nlohmann::json;

/// A value in a stored file, for use within `decodeFile`.
struct StoredValue : JsonReader<StoredValue, NlohmannTree<Json>> {
  /// Not explicit, so that what `decodeFile` calls can take one.
  StoredValue(const Json& file) : JsonReader(file) {}
};

bool isUtf8(const std::string& text);

/// The text to store. Throws IllegalArgument if a string in it is not UTF-8.
std::string storedText(const Json& json);

/// The result of `decode` on the JSON object in `text`. If that is no such object, or `decode`
/// finds a key missing or mistyped, or throws std::invalid_argument, the file at `location` is
/// reported as damaged.
template <typename Decode>
auto decodeFile(const std::string& location, const std::string& text, Decode decode) {
  // nlohmann takes a NUL for the end of the text, and a write would then drop what follows it.
  if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
    damaged(location, "it stops being JSON at byte " + std::to_string(nul + 1));
  }
  try {
    const Json json = Json::parse(text);
    if (!json.is_object()) {
      throw std::invalid_argument("it holds no JSON object");
    }
    return decode(json);
  } catch (const Json::parse_error& error) {
    damaged(location, "it stops being JSON at byte " + std::to_string(error.byte));
  } catch (const Json::exception& error) {
    damaged(location, error.what());
  } catch (const FormatError& error) {
    damaged(location, error.what());
  } catch (const std::invalid_argument& error) {
    damaged(location, error.what());
  }
}

/// Refuses a file whose format is newer than this release knows.
void checkVersion(const std::string& location, std::int64_t version, std::int64_t newest);

// These four are kept for programs written against release 0.1.0; the warehouse uses StoredValue.

/// The array under `key`, for use within `decodeFile`, as are the next three.
const Json::array_t& arrayAt(const Json& object, const char* key);
std::int64_t integerAt(const Json& object, const char* key);
/// Nothing for a missing key or a null.
std::optional<std::int64_t> optionalInteger(const Json& object, const char* key);
std::optional<std::string> optionalText(const Json& object, const char* key);

/// Sets `key` if there is a value for it.
template <typename T>
void putIfSet(Json& object, const char* key, const std::optional<T>& value) {
  if (value) {
    object[key] = *value;
  }
}

}  // namespace catspec::warehouse
