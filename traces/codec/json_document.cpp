#include "catspec/traces/codec/json_document.h"

#include <charconv>
#include <cmath>

#include "catspec/traces/codec/json_writer.h"

namespace catspec {
namespace {

template <typename Number>
bool readsWhollyAs(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

void copyJson(JsonWriter& out, JsonValue value) {
  switch (value.kind()) {
    case JsonKind::Null: out.null(); break;
    case JsonKind::Boolean:
    case JsonKind::Number: out.raw(value.text()); break;
    case JsonKind::String: out.string(value.string()); break;
    case JsonKind::Array: out.array(value.elements(), copyJson); break;
    case JsonKind::Object:
      out.beginObject();
      for (const JsonValue member : value.members()) {
        copyJson(out.key(member.key()), member);
      }
      out.endObject();
  }
}

}  // namespace

std::optional<std::int64_t> DocumentTree::integer(const Node& node) {
  if (std::int64_t whole = 0; readsWhollyAs(node.text, whole)) {
    return whole;
  }
  constexpr double kLargestExact = 0x1p53;
  if (double real = 0; readsWhollyAs(node.text, real) && std::abs(real) <= kLargestExact &&
                       std::trunc(real) == real) {
    return static_cast<std::int64_t>(real);
  }
  return std::nullopt;
}

std::string JsonValue::compact() const {
  JsonWriter out;
  copyJson(out, *this);
  return out.take();
}

}  // namespace catspec
