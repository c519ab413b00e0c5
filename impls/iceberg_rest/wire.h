// Reading and writing the JSON that travels, with errors that name the place.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/names.h"

namespace catspec::iceberg_rest {

using Json = nlohmann::json;

/// How deep the JSON of a reply may nest.
inline constexpr int kMaxJsonDepth = 256;

/// A reply does not have the shape that the specification gives it.
class MalformedReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A value of a reply is missing or of the wrong type. The message has the path from `within`.
class MistypedValue : public MalformedReply {
 public:
  MistypedValue(const std::string& message, const Json& within)
      : MalformedReply(message), within_(&within) {}

  /// The same error, which also says where that path starts in `reply`.
  [[nodiscard]] MalformedReply placedIn(const Json& reply) const;

 private:
  /// Only compared, since it may be gone.
  const Json* within_;
};

/// Refuses a call on the client's own account: throws an `IllegalArgument` whose message starts
/// with `not sent:`.
[[noreturn]] void refuse(const std::string& reason);

/// The body of a request. Refuses text that is not UTF-8.
std::string serialize(const Json& value);

// The functions below throw `MalformedReply`. To them, a member that is null is absent.

Json parseObject(std::string_view body);

/// The result of `read` on the object in `body`. An error says where in the body the fault is.
template <typename Read>
auto readObject(std::string_view body, Read read) {
  const Json reply = parseObject(body);
  try {
    return read(reply);
  } catch (const MistypedValue& error) {
    throw error.placedIn(reply);
  }
}

/// The member, or null if there is none.
const Json* findMember(const Json& object, const char* key);
const Json& member(const Json& object, const char* key);

std::string textAt(const Json& object, const char* key);
std::optional<std::string> optionalTextAt(const Json& object, const char* key);
bool flagAt(const Json& object, const char* key);

/// An integer of 32 bits, held in 64 so that counting on from it cannot overflow.
std::int64_t asInteger(const Json& value, const char* what);
std::int64_t integerAt(const Json& object, const char* key);
std::optional<std::int64_t> optionalIntegerAt(const Json& object, const char* key);

std::vector<std::string> asTexts(const Json& value, const char* what);

/// An array; empty if absent.
const Json& arrayAt(const Json& object, const char* key);

/// A string map; empty if absent.
Properties propertiesAt(const Json& object, const char* key);

/// The entry of the array `key` whose member `idKey` is `id`.
const Json& entryWithId(const Json& object, const char* key, const char* idKey, std::int64_t id);

/// The highest `idKey` among the entries of the array `key`, or 0.
std::int64_t highestId(const Json& object, const char* key, const char* idKey);

}  // namespace catspec::iceberg_rest
