#include "catspec/traces/files/text_input.h"

#include <fcntl.h>
#include <iconv.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <new>
#include <system_error>
#include <utility>

#include "catspec/model/contract/printable.h"

namespace catspec {
namespace {

constexpr unsigned kPieceBytes = 64U << 10U;

/// iconv's name for the encoding of a file that starts with `bytes`. RapidJSON tells it from the
/// byte order mark, or else as RFC 4627 says.
const char* encodingOf(std::string_view bytes) {
  // In the order of rapidjson::UTFType.
  constexpr std::array kNames{"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  std::string start(bytes.substr(0, 4));
  start.resize(4, ' ');
  rapidjson::MemoryStream stream(start.data(), start.size());
  return kNames.at(rapidjson::AutoUTFInputStream<unsigned, decltype(stream)>(stream).GetType());
}

}  // namespace

TextInput::TextInput(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : printable(path.string(), std::string::npos)) {
  const int fd = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                             : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) {
    const std::string cause = std::generic_category().message(errno);
    throw FormatError(name_ + ": cannot be opened: " + cause);
  }
  // zlib passes through what is not gzip.
  file_ = gzdopen(fd, "rb");
  if (file_ == nullptr) {
    close(fd);
    throw std::bad_alloc();
  }
}

TextInput::~TextInput() {
  gzclose(file_);
  if (converter_ != nullptr) {
    iconv_close(converter_);
  }
}

std::string TextInput::describeAt(std::size_t line, std::string_view cause) const {
  return name_ + ":" + std::to_string(line) + ": " + std::string(cause);
}

bool TextInput::readMore(std::string& text) {
  if (!readRaw()) {
    return false;
  }
  const bool isFirstPiece = !std::exchange(started_, true);
  if (isFirstPiece) {
    openConverter(encodingOf(raw_));
  }
  const std::size_t from = text.size();
  if (converter_ == nullptr) {
    text += raw_;
    raw_.clear();
  } else {
    convert(text);
  }
  if (constexpr std::string_view kMark = "\uFEFF";
      isFirstPiece && std::string_view(text).substr(from).starts_with(kMark)) {
    text.erase(from, kMark.size());
  }
  unifyLineEnds(text, from);
  return true;
}

bool TextInput::readRaw() {
  const std::size_t kept = raw_.size();
  raw_.resize(kept + kPieceBytes);
  const int count = gzread(file_, raw_.data() + kept, kPieceBytes);
  int status = Z_OK;
  std::string_view cause = gzerror(file_, &status);
  if (count < 0 || (status != Z_OK && status != Z_BUF_ERROR)) {
    cause.remove_prefix(cause.find(' ') + 1);  // zlib starts with its own name for the file.
    throw FormatError(name_ + (status == Z_ERRNO ? ": cannot be read: " : ": damaged gzip data: ") +
                      std::string(cause));
  }
  gzipEndsEarly_ = gzipEndsEarly_ || status == Z_BUF_ERROR;
  raw_.resize(kept + count);
  return count > 0;
}

void TextInput::openConverter(const std::string& encoding) {
  if (encoding == "UTF-8") {
    return;
  }
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw FormatError(describeAt(1, "this system cannot read " + encoding + "; save it as UTF-8"));
  }
  converter_ = converter;
}

void TextInput::convert(std::string& text) {
  char* in = raw_.data();
  std::size_t inLeft = raw_.size();
  std::string converted(2 * inLeft, '\0');
  char* out = converted.data();
  std::size_t outLeft = converted.size();
  // What is no character comes out as ill-formed UTF-8, which is refused later, with its line.
  while (iconv(converter_, &in, &inLeft, &out, &outLeft) != 0 && errno == EILSEQ) {
    *out++ = '\xFF';
    --outLeft;
    in += 2;
    inLeft -= 2;
  }
  text.append(converted.data(), out);
  raw_.erase(0, raw_.size() - inLeft);
}

void TextInput::unifyLineEnds(std::string& text, std::size_t from) {
  if (!afterCarriageReturn_ && text.find('\r', from) == std::string::npos) {
    return;
  }
  std::size_t size = from;
  for (std::size_t at = from; at < text.size(); ++at) {
    const char letter = text[at];
    const bool afterReturn = std::exchange(afterCarriageReturn_, letter == '\r');
    if (letter != '\n' || !afterReturn) {
      text[size++] = letter == '\r' ? '\n' : letter;
    }
  }
  text.resize(size);
}

}  // namespace catspec
