// Replies, and whole steps, from JSON.
#include <algorithm>
#include <limits>

#include "catspec/traces/codec/decode.h"
#include "catspec/traces/codec/mark_codec.h"
#include "catspec/traces/codec/row_codec.h"

namespace catspec::decoding {
namespace {

int saturated(std::int64_t number) {
  return static_cast<int>(std::clamp<std::int64_t>(number, 0, std::numeric_limits<int>::max()));
}

TableSummary readSummary(JsonValue value) {
  return {.ident = readIdentifier(value["ident"]),
          .tableType = readTextOrEmpty(value["tableType"])};
}

Snapshot readSnapshot(JsonValue value) { return {.id = value["id"].integer()}; }

Changelog readChangelog(JsonValue value) {
  Changelog changelog{
      .columns = readColumns(value["columns"]),
      .containsCarryoverRows = value["containsCarryoverRows"].booleanOr(false),
      .containsIntermediateChanges = value["containsIntermediateChanges"].booleanOr(false),
      .representsUpdateAsDeleteAndInsert =
          value["representsUpdateAsDeleteAndInsert"].booleanOr(false),
      .rowId = readList(value["rowId"], readStrings),
      .rowVersion = readStrings(value["rowVersion"])};
  if (const JsonValue versions = value["versions"]; !versions.isNull()) {
    changelog.versions =
        readList(versions, [](JsonValue item) { return std::string(item.text()); });
  }
  return changelog;
}

Value readRelation(JsonValue value) {
  const JsonValue table = value["table"];
  const JsonValue view = value["view"];
  if (table.isNull() == view.isNull()) {
    value.fail(R"(a relation has either "table" or "view")");
  }
  return view.isNull() ? Value(readTable(table)) : Value(readView(view));
}

/// A null in place of a table, view or changelog is kept as nothing: the catalog may really have
/// answered so, and that is for the judge.
Value readResult(JsonValue value, ResultKind kind) {
  const bool isNull = value.isNull();
  switch (kind) {
    case ResultKind::RowList:
    case ResultKind::Nothing: return {};
    case ResultKind::Boolean: return value.boolean();
    case ResultKind::Dropped: return isNull ? Value() : Value(value.boolean());
    case ResultKind::Text: return isNull ? Value() : Value(std::string(value.text()));
    case ResultKind::Texts: return readStrings(value);
    case ResultKind::StringMap: return readStringMap(value);
    case ResultKind::Namespaces: return readList(value, readStrings);
    case ResultKind::Identifiers: return readList(value, readIdentifier);
    case ResultKind::Summaries: return readList(value, readSummary);
    case ResultKind::Table:
    case ResultKind::TableOrNothing: return isNull ? Value() : Value(readTable(value));
    case ResultKind::View: return isNull ? Value() : Value(readView(value));
    case ResultKind::TableOrView: return isNull ? Value() : readRelation(value);
    case ResultKind::Changelog: return isNull ? Value() : Value(readChangelog(value));
    case ResultKind::Snapshots: return readList(value, readSnapshot);
    case ResultKind::CatalogInfo: return readCatalogInfo(value);
  }
  return {};
}

std::optional<Timing> readTiming(JsonValue line) {
  const JsonValue start = line["start"];
  const JsonValue end = line["end"];
  if (start.isNull() && end.isNull()) {
    return line["client"].isNull() ? std::nullopt
                                   : std::optional(Timing{.client = readClient(line)});
  }
  const Timing timing{.client = readClient(line), .start = start.integer(), .end = end.integer()};
  if (timing.end < timing.start) {
    end.fail("the call ends before it starts");
  }
  return timing;
}

Attribution readAttribution(JsonValue name) {
  if (name.isNull()) {
    return Attribution::None;
  }
  const std::optional<Attribution> attribution = attributionNamed(name.string());
  if (!attribution) {
    name.fail(unknownEnumMessage<Attribution>("attribution", name.string(), kAttributionCount));
  }
  return *attribution;
}

SharedValue<HttpFacts> readHttpFacts(JsonValue value) {
  if (value.isNull()) {
    return {};
  }
  const auto readCode = [](JsonValue code) {
    return code.isNull() ? std::nullopt : std::optional(saturated(code.integer()));
  };
  HttpFacts facts{.status = saturated(value["status"].integer()),
                  .errorCode = readCode(value["errorCode"]),
                  .lacks = readStrings(value["lacks"]),
                  .retryStatus = readCode(value["retryStatus"])};
  if (!value["namespace"].isNull()) {
    facts.ns = readStrings(value["namespace"]);
  }
  if (!value["updated"].isNull()) {
    facts.properties.emplace();
    facts.properties->updated = readStrings(value["updated"]);
    facts.properties->removed = readStrings(value["removed"]);
    facts.properties->missing = readStrings(value["missing"]);
  }
  return SharedValue<HttpFacts>::of(std::move(facts));
}

}  // namespace

CatalogInfo readCatalogInfo(JsonValue value) {
  requireObject(value);
  CatalogInfo info{.interfaces = readStrings(value["interfaces"]),
                   .features = readStrings(value["features"]),
                   .product = readTextOrEmpty(value["product"])};
  if (const JsonValue protocol = value["protocol"]; !protocol.isNull()) {
    info.protocol = saturated(protocol.integer());
  }
  if (const JsonValue name = value["dialect"]; !name.isNull()) {
    const std::optional<Dialect> dialect = dialectNamed(name.string());
    constexpr auto kDialectCount = static_cast<std::size_t>(Dialect::IcebergRest) + 1;
    if (!dialect) {
      name.fail(unknownEnumMessage<Dialect>("dialect", name.string(), kDialectCount));
    }
    info.dialect = *dialect;
  }
  if (const JsonValue contract = value["contract"]; !contract.isNull()) {
    info.contract = contract.text();
  }
  return info;
}

std::optional<Reply> readReply(JsonValue line, Op op) {
  const JsonValue result = line["ok"];
  const JsonValue error = line["error"];
  if (error.isNull()) {
    if (!result.exists()) {
      return std::nullopt;
    }
    Reply reply = Reply::ok(readResult(result, describe(op).result));
    if (describe(op).result == ResultKind::RowList) {
      reply.rows = readList(result, readRow);
    }
    reply.http = readHttpFacts(line["http"]);
    return reply;
  }
  if (!result.isNull()) {
    line.fail(R"(a reply has "ok" or "error", not both)");
  }
  const std::optional<ErrorClass> errorClass = errorClassNamed(error.string());
  if (!errorClass) {
    error.fail(unknownEnumMessage<ErrorClass>("error class", error.string(), kErrorClassCount));
  }
  Reply reply = Reply::failure(*errorClass, readTextOrEmpty(line["message"]),
                               readAttribution(line["attribution"]));
  reply.http = readHttpFacts(line["http"]);
  return reply;
}

void readStep(JsonValue line, Step& step) {
  if (isMarkLine(line)) {
    readMark(line, step);
  } else {
    readCall(line, step.call);
    step.reply = readReply(line, step.call.op);
  }
  step.timing = readTiming(line);
}

}  // namespace catspec::decoding
