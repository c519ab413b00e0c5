// Finds the JSON objects of a file, however they are laid out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/traces/codec/json_document.h"
#include "catspec/traces/files/text_input.h"

namespace catspec {

/// Streams objects that stand one to a line, are spread over lines, or fill one array. It holds
/// one object at a time.
class ObjectSplitter {
 public:
  explicit ObjectSplitter(const std::filesystem::path& path) : input_(path) {}

  /// The next object, which lives until the next call; none at the end. An object that the end of
  /// the file tears is a warning. Throws FormatError as `FILE:LINE: cause`.
  std::optional<JsonValue> next();

  /// The line on which the last object starts.
  [[nodiscard]] std::size_t line() const { return objectLine_; }
  /// The text of the last object, which lives as long as the object.
  [[nodiscard]] std::string_view text() const { return objectText_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Throws FormatError that blames the last object.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  /// Whether `count` unread bytes are in the buffer, after reading more if need be.
  bool has(std::size_t count);
  [[nodiscard]] std::string_view unread() const { return std::string_view(buffer_).substr(at_); }
  /// Skips to the next `{`; false at the end.
  bool seekObject();
  /// Whether nothing but blanks is left. It skips them.
  bool onlyBlanksLeft();
  /// Warns if the object that starts here is the torn end of the file, and otherwise throws.
  void explainMalformed(const FormatError& error);
  /// Ends the stream, with a warning if the file is incomplete.
  void finish(bool tornObject);

  TextInput input_;
  JsonDocument document_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t currentLine_ = 1;
  std::size_t objectLine_ = 0;
  std::string_view objectText_;
  bool inArray_ = false;
  bool finished_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace catspec
