// The types that an engine sends to a catalog whose format lacks those of the trace.
#pragma once

#include <cstdint>
#include <string>

#include "catspec/model/contract/call.h"

namespace catspec {

/// Whose types a catalog takes.
enum class TypeSystem : std::uint8_t { Spark, Paimon, Iceberg };

TypeSystem typeSystemOf(Dialect dialect);

/// Maps each type in a call's table, view and changes, at any depth. True if one has changed.
bool mapTypes(Call& call, TypeSystem target);

/// Whether some engine stores the atomic type `given` as `stored`.
bool isStoredAs(const std::string& given, const std::string& stored);

}  // namespace catspec
