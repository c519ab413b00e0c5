#include "catspec/traces/codec/mark_codec.h"

#include "catspec/traces/codec/decode.h"
#include "catspec/traces/codec/encode.h"

namespace catspec {
namespace {

constexpr std::string_view kMarkOp = "mark";

}  // namespace

bool isMarkLine(JsonValue line) { return decoding::requireObject(line)["op"].string() == kMarkOp; }

void readMark(JsonValue line, Step& step) {
  Mark mark{.ns = decoding::readStrings(line["namespace"]),
            .reason = decoding::readTextOrEmpty(line["reason"])};
  if (const JsonValue name = line["changed"]; !name.isNull()) {
    const std::optional<Changed> changed = changedNamed(name.string());
    if (!changed) {
      name.fail(decoding::unknownEnumMessage<Changed>("extent", name.string(), kChangedCount));
    }
    mark.changed = *changed;
  }
  if (const JsonValue ident = line["ident"]; !ident.isNull()) {
    if (!mark.ns.empty()) {
      line.fail(R"(a mark has "ident" or "namespace", not both)");
    }
    Identifier named = decoding::readIdentifier(ident);
    mark.ns = std::move(named.ns);
    mark.name = std::move(named.name);
  }
  step.call = callFor(mark);
  step.reply =
      line["unfinished"].booleanOr(false) ? Reply::failure(ErrorClass::Unknown) : Reply::ok();
}

void addMark(JsonWriter& out, const Mark& mark, bool isUnfinished) {
  out.key("op").string(kMarkOp);
  if (mark.name) {
    encoding::writeIdentifier(out.key("ident"), {mark.ns, *mark.name});
  } else if (!mark.ns.empty()) {
    encoding::writeStrings(out.key("namespace"), mark.ns);
  }
  out.key("changed").string(nameOf(mark.changed));
  if (!mark.reason.empty()) {
    out.key("reason").string(mark.reason);
  }
  if (isUnfinished) {
    out.key("unfinished").boolean(true);
  }
}

}  // namespace catspec
