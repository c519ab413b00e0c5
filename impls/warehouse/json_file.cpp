#include "catspec/impls/warehouse/json_file.h"

#include <fmt/format.h>

namespace catspec::warehouse {

bool isUtf8(const std::string& text) {
  try {
    return !Json(text).dump().empty();
  } catch (const Json::type_error&) {
    return false;
  }
}

std::string storedText(const Json& json) {
  try {
    // Escaped to ASCII, so that it reads the same whatever encoding a reader assumes.
    return json.dump(2, ' ', true) + "\n";
  } catch (const Json::type_error& error) {
    refuse(std::string("some text is not UTF-8: ") + error.what());
  }
}

void checkVersion(const std::string& location, std::int64_t version, std::int64_t newest) {
  if (version < 1) {
    damaged(location, fmt::format("there is no format version {}", version));
  }
  if (version > newest) {
    throw CatalogError(ErrorClass::Other,
                       fmt::format("{} has format version {}, and this release reads up to {}",
                                   location, version, newest));
  }
}

const Json::array_t& arrayAt(const Json& object, const char* key) {
  return StoredValue(object)[key].expect(JsonKind::Array).node().get_ref<const Json::array_t&>();
}

std::int64_t integerAt(const Json& object, const char* key) {
  return StoredValue(object)[key].integer();
}

std::optional<std::int64_t> optionalInteger(const Json& object, const char* key) {
  return StoredValue(object)[key].optionalInteger();
}

std::optional<std::string> optionalText(const Json& object, const char* key) {
  return StoredValue(object)[key].optionalString();
}

}  // namespace catspec::warehouse
