// The typed reader over nlohmann's trees, for all JSON but traces and the protocol.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <utility>

#include "catspec/traces/codec/json_reader.h"

namespace catspec {

/// What JsonReader asks of a `nlohmann::json` or a `nlohmann::ordered_json`.
template <typename Json>
struct NlohmannTree {
  using Node = Json;

  static JsonKind kind(const Json& json) {
    switch (json.type()) {
      case Json::value_t::object: return JsonKind::Object;
      case Json::value_t::array: return JsonKind::Array;
      case Json::value_t::string: return JsonKind::String;
      case Json::value_t::boolean: return JsonKind::Boolean;
      default: return json.is_number() ? JsonKind::Number : JsonKind::Null;
    }
  }
  static std::string_view string(const Json& json) {
    return json.template get_ref<const std::string&>();
  }
  static bool boolean(const Json& json) { return json.template get<bool>(); }
  /// Only a number that is spelt without a fraction or an exponent.
  static std::optional<std::int64_t> integer(const Json& json) {
    const bool fits = json.is_number_unsigned()
                          ? std::in_range<std::int64_t>(json.template get<std::uint64_t>())
                          : json.is_number_integer();
    return fits ? std::optional(json.template get<std::int64_t>()) : std::nullopt;
  }
};

}  // namespace catspec
