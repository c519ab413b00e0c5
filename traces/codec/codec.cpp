#include "catspec/traces/codec/codec.h"

#include "catspec/traces/codec/decode.h"
#include "catspec/traces/codec/encode.h"
#include "catspec/traces/codec/mark_codec.h"

namespace catspec {
namespace {

/// The root of `text`, which lives until this thread parses again.
JsonValue parseInScratch(std::string_view text) {
  thread_local JsonDocument scratch;
  return scratch.parse(text);
}

}  // namespace

std::string encodeStep(const Step& step) {
  JsonWriter out;
  out.beginObject();
  if (const std::optional<Mark> mark = markIn(step.call)) {
    addMark(out, *mark, step.reply && step.reply->hasUnknownEffect());
  } else {
    encoding::addCall(out, step.call, encoding::Defaults::LeaveOut);
    if (step.reply) {
      encoding::addReply(out, step.call.op, *step.reply);
    }
  }
  if (step.timing) {
    out.key("client").integer(step.timing->client);
    out.key("start").integer(step.timing->start);
    out.key("end").integer(step.timing->end);
  }
  out.endObject();
  return out.take();
}

Step decodeStep(std::string_view line) {
  Step step;
  decoding::readStep(parseInScratch(line), step);
  return step;
}

std::string encodeCall(const Call& call, Envelope envelope) {
  JsonWriter out;
  out.beginObject();
  out.key("seq").integer(envelope.seq);
  if (envelope.client != 0) {
    out.key("client").integer(envelope.client);
  }
  encoding::addCall(out, call, encoding::Defaults::SpellOut);
  out.endObject();
  return out.take();
}

WireCall decodeCall(std::string_view line) {
  const JsonValue root = decoding::requireObject(parseInScratch(line));
  WireCall wire{.envelope = {.seq = root["seq"].integer(), .client = decoding::readClient(root)}};
  decoding::readCall(root, wire.call);
  return wire;
}

std::optional<std::int64_t> decodeSeq(std::string_view line) {
  try {
    return parseInScratch(line)["seq"].integer();
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

std::string encodeReply(const Reply& reply, Op op, std::optional<std::int64_t> seq) {
  JsonWriter out;
  out.beginObject();
  out.key("seq").raw(seq ? std::to_string(*seq) : "null");
  encoding::addReply(out, op, reply);
  out.endObject();
  return out.take();
}

WireReply decodeReply(std::string_view line, Op op) {
  return decodeReply(line, [op](std::int64_t /*seq*/) { return op; });
}

WireReply decodeReply(std::string_view line, const std::function<Op(std::int64_t seq)>& opOf) {
  const JsonValue root = decoding::requireObject(parseInScratch(line));
  const std::int64_t seq = root["seq"].integer();
  std::optional<Reply> reply = decoding::readReply(root, opOf(seq));
  if (!reply) {
    root.fail(R"(a reply needs "ok" or "error")");
  }
  return {.seq = seq, .reply = std::move(*reply)};
}

std::string encodeTable(const Table& table) {
  JsonWriter out;
  encoding::writeTable(out, table);
  return out.take();
}

Table decodeTable(std::string_view json) { return decoding::readTable(parseInScratch(json)); }

std::string encodeView(const View& view) {
  JsonWriter out;
  encoding::writeView(out, view, encoding::Defaults::SpellOut);
  return out.take();
}

View decodeView(std::string_view json) { return decoding::readView(parseInScratch(json)); }

std::string encodeDataType(const DataType& type) {
  JsonWriter out;
  encoding::writeType(out, type);
  return out.take();
}

DataType decodeDataType(std::string_view json) { return decoding::readType(parseInScratch(json)); }

}  // namespace catspec
