#include "catspec/cli/proxy/http_message.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <set>

#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/traces/codec/format_error.h"
#include "catspec/traces/codec/json_writer.h"

namespace catspec::proxy {
namespace {

std::optional<std::string> inflated(std::string_view packed) {
  constexpr int kGzipOrZlibHeader = MAX_WBITS + 32;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  std::string content;
  int result = inflateInit2(&stream, kGzipOrZlibHeader);
  while (result == Z_OK && content.size() <= kMaxLineBytes) {
    std::array<char, 16384> piece{};
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    result = inflate(&stream, Z_NO_FLUSH);
    content.append(piece.data(), piece.size() - stream.avail_out);
  }
  const bool isWhole = result == Z_STREAM_END && stream.avail_in == 0;
  inflateEnd(&stream);
  return isWhole ? std::optional(std::move(content)) : std::nullopt;
}

}  // namespace

std::optional<std::string> Message::header(std::string_view name) const {
  const auto found =
      std::ranges::find(headers, name, [](const Header& it) { return asciiLower(it.name); });
  return found != headers.end() ? std::optional(found->value) : std::nullopt;
}

void Message::removeHeader(std::string_view name) {
  std::erase_if(headers, [name](const Header& it) { return asciiLower(it.name) == name; });
}

std::vector<Header> Message::endToEndHeaders() const {
  std::set<std::string> hopByHop{"connection", "keep-alive",        "proxy-connection", "te",
                                 "trailer",    "transfer-encoding", "upgrade"};
  for (const auto& [name, value] : headers) {
    if (asciiLower(name) == "connection") {
      for (std::string& option : iceberg_rest::split(asciiLower(value), ",")) {
        std::erase(option, ' ');
        hopByHop.insert(std::move(option));
      }
    }
  }
  std::vector<Header> passed = headers;
  std::erase_if(passed, [&](const Header& it) { return hopByHop.contains(asciiLower(it.name)); });
  return passed;
}

std::optional<std::string> Message::content() const {
  const std::string encoding = asciiLower(header("content-encoding").value_or("identity"));
  if (body.empty() || encoding == "identity") {
    return body.size() <= kMaxLineBytes ? std::optional(body) : std::nullopt;
  }
  std::optional<std::string> plain =
      encoding == "gzip" || encoding == "deflate" ? inflated(body) : std::nullopt;
  return plain && plain->size() <= kMaxLineBytes ? plain : std::nullopt;
}

Response errorResponse(int status, std::string_view message) {
  JsonWriter out;
  out.beginObject();
  out.key("error").beginObject();
  out.key("message").string("catspec record: " + std::string(message));
  out.key("type").string("ProxyException");
  out.key("code").integer(status);
  out.endObject();
  out.endObject();
  return {{.headers = {{"Content-Type", "application/json"}}, .body = out.take()}, status};
}

}  // namespace catspec::proxy
