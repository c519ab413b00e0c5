#include "catspec/impls/iceberg_rest/wire.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "catspec/model/contract/error.h"

namespace catspec::iceberg_rest {
namespace {

[[noreturn]] void wrongShape(const char* what, const char* expected) {
  throw MalformedReply(fmt::format("`{}` is not {}", what, expected));
}

// Done before parsing, since copying and comparing JSON recurse.
void checkJsonDepth(std::string_view body) {
  int depth = 0;
  bool inString = false;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const char c = body[i];
    if (c == '"') {
      inString = !inString;
    } else if (inString) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '{' || c == '[') {
      if (++depth > kMaxJsonDepth) {
        throw MalformedReply(fmt::format("the body nests deeper than {} levels", kMaxJsonDepth));
      }
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
}

}  // namespace

void refuse(const std::string& reason) {
  throw CatalogError(ErrorClass::IllegalArgument, "not sent: " + reason, Attribution::NotSent);
}

std::string serialize(const Json& value) {
  try {
    return value.dump(-1, ' ', /*ensure_ascii=*/true);
  } catch (const Json::type_error&) {
    refuse("the call holds text that is not UTF-8");
  }
}

Json parseObject(std::string_view body) {
  checkJsonDepth(body);
  Json value = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  // nlohmann takes a NUL for the end of the text.
  if (!value.is_object() || body.contains('\0')) {
    throw MalformedReply("the body is not a JSON object");
  }
  return value;
}

const Json* findMember(const Json& object, const char* key) {
  if (!object.is_object()) {
    throw MalformedReply(fmt::format("what should hold `{}` is not an object", key));
  }
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const Json& member(const Json& object, const char* key) {
  const Json* value = findMember(object, key);
  if (value == nullptr) {
    throw MalformedReply(fmt::format("`{}` is missing", key));
  }
  return *value;
}

std::string textAt(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (!value.is_string()) {
    wrongShape(key, "a string");
  }
  return value.get<std::string>();
}

std::optional<std::string> optionalTextAt(const Json& object, const char* key) {
  if (findMember(object, key) == nullptr) {
    return std::nullopt;
  }
  return textAt(object, key);
}

bool flagAt(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (!value.is_boolean()) {
    wrongShape(key, "a boolean");
  }
  return value.get<bool>();
}

std::int64_t asInteger(const Json& value, const char* what) {
  using Limits = std::numeric_limits<std::int32_t>;
  if (!value.is_number_integer() || value.get<double>() < Limits::min() ||
      value.get<double>() > Limits::max()) {
    wrongShape(what, "an integer of 32 bits");
  }
  return value.get<std::int64_t>();
}

std::int64_t integerAt(const Json& object, const char* key) {
  return asInteger(member(object, key), key);
}

std::optional<std::int64_t> optionalIntegerAt(const Json& object, const char* key) {
  if (findMember(object, key) == nullptr) {
    return std::nullopt;
  }
  return integerAt(object, key);
}

std::vector<std::string> asTexts(const Json& value, const char* what) {
  if (!value.is_array() ||
      !std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_string(); })) {
    wrongShape(what, "an array of strings");
  }
  return value.get<std::vector<std::string>>();
}

const Json& arrayAt(const Json& object, const char* key) {
  static const Json kEmpty = Json::array();
  const Json* value = findMember(object, key);
  if (value != nullptr && !value->is_array()) {
    wrongShape(key, "an array");
  }
  return value == nullptr ? kEmpty : *value;
}

Properties propertiesAt(const Json& object, const char* key) {
  const Json* value = findMember(object, key);
  if (value == nullptr) {
    return {};
  }
  if (!value->is_object() || !std::all_of(value->begin(), value->end(),
                                          [](const Json& item) { return item.is_string(); })) {
    wrongShape(key, "a map of strings");
  }
  return value->get<Properties>();
}

const Json& entryWithId(const Json& object, const char* key, const char* idKey, std::int64_t id) {
  for (const Json& entry : arrayAt(object, key)) {
    if (optionalIntegerAt(entry, idKey).value_or(0) == id) {
      return entry;
    }
  }
  throw MalformedReply(fmt::format("`{}` has no entry whose `{}` is {}", key, idKey, id));
}

std::int64_t highestId(const Json& object, const char* key, const char* idKey) {
  std::int64_t highest = 0;
  for (const Json& entry : arrayAt(object, key)) {
    highest = std::max(highest, optionalIntegerAt(entry, idKey).value_or(0));
  }
  return highest;
}

}  // namespace catspec::iceberg_rest
