// A file as a stream of UTF-8 text, however it was saved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "catspec/traces/codec/format_error.h"

struct gzFile_s;

namespace catspec {

/// Undoes gzip, UTF-16 and UTF-32, drops a byte order mark, and ends each line with `\n` alone. It
/// does not check that the result is well-formed UTF-8.
class TextInput {
 public:
  /// `-` is standard input. Throws FormatError, here and in `readMore`, if it cannot be read.
  explicit TextInput(const std::filesystem::path& path);
  TextInput(const TextInput&) = delete;
  TextInput& operator=(const TextInput&) = delete;
  ~TextInput();

  /// Appends the next piece of text, which may be empty. False at the end.
  bool readMore(std::string& text);

  /// At the end: whether the file stops inside its gzip stream or a UTF-16 character.
  [[nodiscard]] bool endsEarly() const { return gzipEndsEarly_ || !raw_.empty(); }

  /// `FILE:LINE: cause`.
  [[nodiscard]] std::string describeAt(std::size_t line, std::string_view cause) const;

 private:
  bool readRaw();
  void openConverter(const std::string& encoding);
  void convert(std::string& text);
  void unifyLineEnds(std::string& text, std::size_t from);

  std::string name_;
  gzFile_s* file_ = nullptr;
  /// Bytes that are read and not yet converted.
  std::string raw_;
  /// An `iconv_t`; null for UTF-8.
  void* converter_ = nullptr;
  bool started_ = false;
  bool afterCarriageReturn_ = false;
  bool gzipEndsEarly_ = false;
};

}  // namespace catspec
