// The bodies of the calls that carry Iceberg's own requirements and updates.
#pragma once

#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/model/contract/call.h"
#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/traces/codec/json_document.h"

namespace catspec::iceberg_rest {

Json writeIdentifier(const Identifier& ident);

/// The body of a call that takes a commit or a metadata file.
Json icebergBody(const Call& call);

/// The definition in a request that creates a table or a view. Throws FormatError.
iceberg::Commit readDefinition(JsonValue request, bool isView);

/// A new UUID of version 7, for `Idempotency-Key`.
std::string newIdempotencyKey();

}  // namespace catspec::iceberg_rest
