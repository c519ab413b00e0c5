#include "catspec/impls/iceberg_rest/commit_requests.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <random>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/traces/codec/iceberg_codec.h"

namespace catspec::iceberg_rest {
namespace {

std::int64_t nowInMillis() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

Json commitBody(const Identifier& ident, const iceberg::Commit& commit) {
  JsonWriter out;
  out.beginObject();
  encoding::addCommit(out, commit);
  out.endObject();
  Json body = parseObject(out.take());
  body["identifier"] = writeIdentifier(ident);
  for (Json& update : body["updates"]) {
    for (const char* timed : {"snapshot", "view-version"}) {
      if (update.contains(timed)) {
        update[timed].emplace("timestamp-ms", nowInMillis());
      }
    }
  }
  return body;
}

/// An update of a definition, and the member of a creation's request that it gives.
struct DefinitionPart {
  std::string_view action;
  const char* inUpdate;
  const char* inRequest;
};

constexpr auto kDefinitionParts =
    std::to_array<DefinitionPart>({{"add-schema", "schema", "schema"},
                                   {"add-spec", "spec", "partition-spec"},
                                   {"add-sort-order", "sort-order", "write-order"},
                                   {"add-view-version", "view-version", "view-version"},
                                   {"set-location", "location", "location"},
                                   {"set-properties", "updates", "properties"}});

Json creationBody(const Call& call) {
  const Json commit = commitBody(call.ident, iceberg::commitOf(call));
  Json body = {{"name", call.ident.name}};
  for (const Json& update : commit["updates"]) {
    const std::string action = textAt(update, "action");
    const auto* const part = std::ranges::find(kDefinitionParts, action, &DefinitionPart::action);
    if (part == kDefinitionParts.end() || body.contains(part->inRequest)) {
      refuse(fmt::format("a definition has no place for this `{}`", action));
    }
    body[part->inRequest] = update[part->inUpdate];
  }
  const bool isView = call.op == Op::CreateIcebergView;
  if (!body.contains("schema") || isView != body.contains("view-version")) {
    refuse("a definition needs a schema, and a version if and only if it is a view's");
  }
  const bool spellsOut = !iceberg::requestOf(call).omitOptional;
  if (isView || spellsOut) {
    body.emplace("properties", Json::object());
  }
  if (call.op == Op::StageIcebergTable || (!isView && spellsOut)) {
    body["stage-create"] = call.op == Op::StageIcebergTable;
  }
  return body;
}

}  // namespace

Json writeIdentifier(const Identifier& ident) {
  return {{"namespace", ident.ns}, {"name", ident.name}};
}

Json icebergBody(const Call& call) {
  switch (call.op) {
    case Op::CreateIcebergTable:
    case Op::StageIcebergTable:
    case Op::CreateIcebergView: return creationBody(call);
    case Op::RegisterTable:
    case Op::RegisterView: {
      const iceberg::Request& request = iceberg::requestOf(call);
      Json body = {{"name", call.ident.name}, {"metadata-location", request.metadataLocation}};
      if (request.overwrite) {
        body["overwrite"] = true;
      }
      return body;
    }
    case Op::CommitTransaction: {
      Json changes = Json::array();
      forEachIdentifier(call, [&](const Identifier& ident) {
        changes.push_back(commitBody(ident, iceberg::commitOf(call, changes.size())));
      });
      return {{"table-changes", changes}};
    }
    default: {
      Json body = commitBody(call.ident, iceberg::commitOf(call));
      if (iceberg::requestOf(call).omitOptional) {
        // The path names the table or the view.
        body.erase("identifier");
      }
      return body;
    }
  }
}

iceberg::Commit readDefinition(JsonValue request, bool isView) {
  if (request["schema"].isNull() || isView == request["view-version"].isNull()) {
    throw FormatError("a definition needs a schema, and a version if and only if it is a view's");
  }
  JsonWriter out;
  out.beginObject();
  out.key("updates").array(kDefinitionParts, [&](JsonWriter& list, const DefinitionPart& part) {
    if (const JsonValue value = request[part.inRequest]; !value.isNull()) {
      list.beginObject();
      list.key("action").string(part.action);
      list.key(part.inUpdate).raw(value.compact());
      list.endObject();
    }
  });
  out.endObject();
  JsonDocument document;
  return decoding::readCommit(document.parse(out.take()));
}

std::string newIdempotencyKey() {
  std::random_device random;
  const std::int64_t now = nowInMillis();
  return fmt::format("{:08x}-{:04x}-7{:03x}-{:04x}-{:04x}{:08x}", now >> 16U, now & 0xFFFF,
                     random() & 0xFFFU, (random() & 0x3FFFU) | 0x8000U, random() & 0xFFFFU,
                     random());
}

}  // namespace catspec::iceberg_rest
