// The arguments of Iceberg's operations. Their values are in iceberg_values.cpp.
#include "catspec/traces/codec/iceberg_codec.h"

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/traces/codec/decode.h"
#include "catspec/traces/codec/encode.h"

namespace catspec {

void encoding::addIcebergArguments(JsonWriter& out, const Call& call) {
  const Operation& operation = describe(call.op);
  const iceberg::Request& request = iceberg::requestOf(call);
  if (operation.takes(args::kCommit)) {
    addCommit(out, iceberg::commitOf(call));
    addFlag(out, "omitOptional", request.omitOptional, false, Defaults::LeaveOut);
  }
  if (operation.takes(args::kOtherTables)) {
    std::size_t index = 0;
    out.key("otherTables").array(call.otherTables, [&](JsonWriter& list, const Identifier& ident) {
      list.beginObject();
      writeIdentifier(list.key("ident"), ident);
      addCommit(list, iceberg::commitOf(call, ++index));
      list.endObject();
    });
  }
  if (operation.takes(args::kMetadataFile)) {
    out.key("metadataLocation").string(request.metadataLocation);
    addFlag(out, "overwrite", request.overwrite, false, Defaults::LeaveOut);
  }
  if (operation.takes(args::kLoadConditions)) {
    addFlag(out, "refsOnly", request.refsOnly, false, Defaults::LeaveOut);
    if (!request.ifNoneMatch.empty()) {
      out.key("ifNoneMatch").string(request.ifNoneMatch);
    }
  }
}

void decoding::readIcebergArguments(JsonValue line, Call& call) {
  const Operation& operation = describe(call.op);
  iceberg::Request request;
  if (operation.takes(args::kCommit)) {
    request.commits.push_back(readCommit(line));
    request.omitOptional = line["omitOptional"].booleanOr(false);
  }
  if (operation.takes(args::kOtherTables)) {
    for (const JsonValue other : line["otherTables"].elements()) {
      call.otherTables.push_back(readIdentifier(other["ident"]));
      request.commits.push_back(readCommit(other));
    }
  }
  if (operation.takes(args::kMetadataFile)) {
    request.metadataLocation = line["metadataLocation"].string();
    request.overwrite = line["overwrite"].booleanOr(false);
  }
  if (operation.takes(args::kLoadConditions)) {
    request.refsOnly = line["refsOnly"].booleanOr(false);
    request.ifNoneMatch = readTextOrEmpty(line["ifNoneMatch"]);
  }
  call.request = SharedValue<iceberg::Request>::of(std::move(request));
}

}  // namespace catspec
