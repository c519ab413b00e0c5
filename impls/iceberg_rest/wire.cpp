#include "catspec/impls/iceberg_rest/wire.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "catspec/model/contract/error.h"
#include "catspec/traces/codec/json_tree.h"

namespace catspec::iceberg_rest {
namespace {

class ReplyValue : public JsonReader<ReplyValue, NlohmannTree<Json>> {
 public:
  /// `name` is what errors call `root`.
  explicit ReplyValue(const Json& root, std::string_view name = "")
      : JsonReader(root), start_(&root), name_(name) {}

  [[noreturn]] void failExpecting(std::string_view expected) const {
    const std::string place = std::string(name_) + path();
    throw MistypedValue(fmt::format("{} is {}", place.empty() ? "a value" : "`" + place + "`",
                                    isNull() ? "missing" : "not " + std::string(expected)),
                        *start_);
  }

  [[nodiscard]] std::int64_t smallInteger() const {
    const auto whole = isNull() ? std::nullopt : NlohmannTree<Json>::integer(node());
    if (!whole || !std::in_range<std::int32_t>(*whole)) {
      failExpecting("an integer of 32 bits");
    }
    return *whole;
  }

 private:
  const Json* start_;
  std::string_view name_;
};

ReplyValue valueAt(const Json& object, const char* key) {
  return ReplyValue(object).expect(JsonKind::Object)[key];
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

MalformedReply MistypedValue::placedIn(const Json& reply) const {
  const std::string place = ReplyValue(reply).pathTo(within_);
  return MalformedReply{place.empty() ? what() : fmt::format("{}: {}", place, what())};
}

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
  const ReplyValue value = valueAt(object, key);
  return value.isNull() ? nullptr : &value.node();
}

const Json& member(const Json& object, const char* key) {
  const ReplyValue value = valueAt(object, key);
  if (value.isNull()) {
    value.failExpecting("a value");
  }
  return value.node();
}

std::string textAt(const Json& object, const char* key) {
  return std::string(valueAt(object, key).string());
}

std::optional<std::string> optionalTextAt(const Json& object, const char* key) {
  return valueAt(object, key).optionalString();
}

bool flagAt(const Json& object, const char* key) { return valueAt(object, key).boolean(); }

std::int64_t asInteger(const Json& value, const char* what) {
  return ReplyValue(value, what).smallInteger();
}

std::int64_t integerAt(const Json& object, const char* key) {
  return valueAt(object, key).smallInteger();
}

std::optional<std::int64_t> optionalIntegerAt(const Json& object, const char* key) {
  const ReplyValue value = valueAt(object, key);
  return value.isNull() ? std::nullopt : std::optional(value.smallInteger());
}

std::vector<std::string> asTexts(const Json& value, const char* what) {
  return ReplyValue(value, what).strings();
}

const Json& arrayAt(const Json& object, const char* key) {
  static const Json kEmpty = Json::array();
  const ReplyValue value = valueAt(object, key);
  return value.isNull() ? kEmpty : value.expect(JsonKind::Array).node();
}

Properties propertiesAt(const Json& object, const char* key) {
  const ReplyValue value = valueAt(object, key);
  return value.isNull() ? Properties() : value.stringMap();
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
