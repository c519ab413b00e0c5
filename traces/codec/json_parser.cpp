// Fills a JsonDocument from the events of RapidJSON's parser.
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/json_document.h"

namespace catspec {
namespace {

using Nodes = std::vector<DocumentTree::Node>;

bool isWellFormedUtf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const bool isAscii = static_cast<unsigned char>(text[at]) < 0x80;
    const std::size_t length = isAscii ? 1 : utf8Length(text.substr(at));
    if (length == 0) {
      return false;
    }
    at += length;
  }
  return true;
}

/// The method names are those of RapidJSON's Handler concept. False stops the parser.
class NodeBuilder : public rapidjson::BaseReaderHandler<> {
 public:
  explicit NodeBuilder(Nodes& nodes) : nodes_(nodes) { nodes_.clear(); }

  bool Null() { return add(JsonKind::Null, {}); }
  bool Bool(bool value) { return add(JsonKind::Boolean, value ? "true" : "false"); }
  bool RawNumber(const char* spelling, std::size_t size, bool /*copy*/) {
    // The parser lets some numbers through that no double holds, and nlohmann would refuse them.
    constexpr std::size_t kLongestWhole = 20;
    const std::string_view number(spelling, size);
    const bool mayOverflow = size > kLongestWhole || number.contains('e') || number.contains('E');
    return mayOverflow && std::isinf(std::strtod(spelling, nullptr))
               ? refuse(rapidjson::kParseErrorNumberTooBig)
               : add(JsonKind::Number, number);
  }
  bool String(const char* content, std::size_t size, bool /*copy*/) {
    return checkEncoding({content, size}) && add(JsonKind::String, {content, size});
  }
  bool Key(const char* name, std::size_t size, bool /*copy*/) {
    key_ = {name, size};
    return checkEncoding(key_);
  }
  bool StartObject() { return open(JsonKind::Object); }
  bool StartArray() { return open(JsonKind::Array); }
  bool EndObject(std::size_t /*members*/) { return close(); }
  bool EndArray(std::size_t /*elements*/) { return close(); }

  [[nodiscard]] bool isTooDeep() const { return depth_ > kMaxJsonDepth; }
  /// Why a number or a string was refused, if one was.
  [[nodiscard]] std::optional<rapidjson::ParseErrorCode> refusal() const { return refusal_; }

 private:
  bool refuse(rapidjson::ParseErrorCode cause) {
    refusal_ = cause;
    return false;
  }

  /// The parser's own check would pass the escape of a lone low surrogate.
  bool checkEncoding(std::string_view text) {
    return isWellFormedUtf8(text) || refuse(rapidjson::kParseErrorStringInvalidEncoding);
  }

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(nodes_.size()); }

  bool add(JsonKind kind, std::string_view text) {
    nodes_.emplace_back(kind, 1U, key_, text);
    return true;
  }

  /// While a container is open, its `size` holds the index of the container around it.
  bool open(JsonKind kind) {
    nodes_.emplace_back(kind, std::exchange(innermost_, count()), key_);
    return ++depth_ <= kMaxJsonDepth;
  }

  bool close() {
    --depth_;
    innermost_ = std::exchange(nodes_[innermost_].size, count() - innermost_);
    return true;
  }

  Nodes& nodes_;
  std::string_view key_;
  std::uint32_t innermost_ = 0;
  std::size_t depth_ = 0;
  std::optional<rapidjson::ParseErrorCode> refusal_;
};

FormatError lengthError() {
  return FormatError("longer than the limit of " + std::to_string(kMaxLineBytes >> 20U) + " MiB");
}

/// It quotes nothing of `text`, which may be huge or secret.
FormatError syntaxError(std::string_view text, std::size_t offset, rapidjson::ParseErrorCode code) {
  std::string cause = rapidjson::GetParseError_En(code);
  // The parser takes a NUL for the end, and any other control character for a bad escape.
  if (offset < text.size() && text[offset] == '\0') {
    cause = "A NUL character.";
  } else if (offset < text.size() && static_cast<unsigned char>(text[offset]) < ' ' &&
             code == rapidjson::kParseErrorStringEscapeInvalid) {
    cause = "A line end or another control character in a string.";
  }
  return FormatError("not JSON at byte " + std::to_string(offset + 1) + ": " + cause, offset);
}

}  // namespace

std::expected<JsonValue, FormatError> JsonDocument::parseFirst(std::string_view& text) {
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseStopWhenDoneFlag |
                              rapidjson::kParseNumbersAsStringsFlag;
  characters_ = text.substr(0, kMaxLineBytes + 1);
  rapidjson::InsituStringStream stream(characters_.data());
  NodeBuilder builder(nodes_);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (stream.Tell() > kMaxLineBytes) {
    return std::unexpected(lengthError());
  }
  if (builder.isTooDeep()) {
    return std::unexpected(FormatError("JSON is nested deeper than the limit of " +
                                       std::to_string(kMaxJsonDepth) + " levels"));
  }
  if (result.IsError()) {
    return std::unexpected(
        syntaxError(text, stream.Tell(), builder.refusal().value_or(result.Code())));
  }
  text = text.substr(0, stream.Tell());
  return JsonValue(nodes_.front());
}

JsonValue JsonDocument::parse(std::string_view text) {
  if (text.size() > kMaxLineBytes) {
    throw lengthError();
  }
  // An adapter may start its output with a byte order mark.
  if (constexpr std::string_view kMark = "\uFEFF"; text.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
  }
  std::string_view first = text;
  const std::expected<JsonValue, FormatError> root = parseFirst(first);
  if (!root) {
    throw FormatError(root.error());
  }
  if (const std::size_t rest = text.find_first_not_of(" \t\r\n", first.size());
      rest != std::string_view::npos) {
    throw syntaxError(text, rest, rapidjson::kParseErrorDocumentRootNotSingular);
  }
  return *root;
}

std::optional<JsonValue> JsonDocument::parsePlain(std::string_view& text) {
  std::string_view first = text;
  const std::expected<JsonValue, FormatError> root = parseFirst(first);
  const auto isOtherNumber = [](const DocumentTree::Node& node) {
    return node.kind == JsonKind::Number && node.text.find_first_of("-.eE") != std::string::npos;
  };
  if (!root || first.find_first_of("\\\r\n") != std::string_view::npos ||
      std::ranges::any_of(nodes_, isOtherNumber)) {
    return std::nullopt;
  }
  text = first;
  return *root;
}

}  // namespace catspec
