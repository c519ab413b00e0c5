// The JSON of traces and the protocol, for which nlohmann's parser and tree are too slow. RapidJSON
// parses it into one array of nodes, which is used again for each text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/traces/codec/format_error.h"
#include "catspec/traces/codec/json_reader.h"

namespace catspec {

/// What JsonReader asks of a JsonDocument. RapidJSON's own tree will not do: it does not keep the
/// spelling of a number, and that of release 1.1.0 does not compile with clang 19.
struct DocumentTree {
  /// A value. Its descendants follow it directly.
  struct Node {
    struct Position {
      const Node* at;

      const Node& operator*() const { return *at; }
      void operator++() { at += at->size; }
      bool operator==(const Position&) const = default;
      [[nodiscard]] std::string_view key() const { return at->key; }
    };

    [[nodiscard]] Position begin() const { return {this + 1}; }
    [[nodiscard]] Position end() const { return {this + size}; }
    [[nodiscard]] Position find(std::string_view name) const {
      Position member = begin();
      while (member != end() && member.key() != name) {
        ++member;
      }
      return member;
    }

    JsonKind kind = JsonKind::Null;
    /// The number of nodes, with its descendants.
    std::uint32_t size = 1;
    std::string_view key;
    /// A string's content, or the spelling of a number or a boolean.
    std::string_view text;
  };

  static JsonKind kind(const Node& node) { return node.kind; }
  static std::string_view string(const Node& node) { return node.text; }
  static bool boolean(const Node& node) { return node.text == "true"; }
  /// A whole number may also be spelt as a string or with a fraction of zero.
  static std::optional<std::int64_t> integer(const Node& node);
};

/// A value in a JsonDocument, or a key that an object lacks.
class JsonValue : public JsonReader<JsonValue, DocumentTree> {
 public:
  explicit JsonValue(const Node& root) : JsonReader(root) {}

  /// A string, or the spelling of a number or a boolean.
  [[nodiscard]] std::string_view text() const {
    return is(JsonKind::Number) || is(JsonKind::Boolean) ? node().text : string();
  }
  /// The value as JSON without whitespace.
  [[nodiscard]] std::string compact() const;
};

/// One JSON text. Each way to parse replaces the content, which ends the life of earlier values,
/// and gives the root.
class JsonDocument {
 public:
  /// Throws FormatError for bad syntax and past `kMaxLineBytes` or `kMaxJsonDepth`.
  JsonValue parse(std::string_view text);

  /// Parses the value at the start of `text`, and cuts `text` down to it. If `text` ends inside the
  /// value, the error's offset is the size of `text`.
  std::expected<JsonValue, FormatError> parseFirst(std::string_view& text);

  /// As `parseFirst`, but gives nothing unless the value is well formed, on one line, without
  /// escapes, and has only whole numbers.
  std::optional<JsonValue> parsePlain(std::string_view& text);

 private:
  std::vector<DocumentTree::Node> nodes_;
  /// A copy of the text, in which the parser undoes the escapes.
  std::string characters_;
};

}  // namespace catspec
