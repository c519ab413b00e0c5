#include "catspec/traces/codec/json_writer.h"

#include <fmt/core.h>
#include <utf8proc.h>

namespace catspec {
namespace {

bool isPlainAscii(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte >= 0x20 && byte < 0x7F && letter != '"' && letter != '\\';
}

/// Appends the first character of `text`, which is not plain ASCII, and gives the bytes used.
/// Besides what JSON demands, it escapes whatever some line readers take for the end of a line,
/// which the writers of nlohmann and RapidJSON do only by escaping all that is not ASCII.
std::size_t appendSpecial(std::string& out, std::string_view text) {
  utf8proc_int32_t point = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &point);
  if (length < 0) {
    out += "\uFFFD";
    return 1;
  }
  if (point == '"' || point == '\\') {
    out += {'\\', text[0]};
  } else if (point == '\n' || point == '\t') {
    out += point == '\n' ? "\\n" : "\\t";
  } else if (point < 0xA0 || point == 0x2028 || point == 0x2029) {
    out += fmt::format("\\u{:04x}", point);
  } else {
    out += text.substr(0, length);
  }
  return length;
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  text_ += ':';
  needsComma_ = false;
  return *this;
}

void JsonWriter::string(std::string_view text) {
  open('"');
  while (!text.empty()) {
    std::size_t plain = 0;
    while (plain < text.size() && isPlainAscii(text[plain])) {
      ++plain;
    }
    text_.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (!text.empty()) {
      text.remove_prefix(appendSpecial(text_, text));
    }
  }
  close('"');
}

void JsonWriter::raw(std::string_view json) {
  if (std::exchange(needsComma_, true)) {
    text_ += ',';
  }
  text_.append(json);
}

void JsonWriter::open(char bracket) {
  if (std::exchange(needsComma_, false)) {
    text_ += ',';
  }
  text_ += bracket;
}

void JsonWriter::close(char bracket) {
  text_ += bracket;
  needsComma_ = true;
}

}  // namespace catspec
