// Plain calls must succeed; a catalog may refuse anything else, if it then changes nothing.
#pragma once

#include <span>
#include <string_view>

#include "catspec/model/contract/table.h"
#include "catspec/model/contract/view.h"

namespace catspec {

/// Words of `[a-z]` that SQL, file systems or table formats keep for themselves.
std::span<const std::string_view> reservedWords();

/// A short word of `[a-z]` that is not reserved.
bool isPlain(std::string_view name);
/// One plain level.
bool isPlain(const Namespace& ns);
/// A few nullable integers, longs or strings with plain names, and nothing more.
bool isPlain(const Columns& columns);
/// Plain columns and nothing more.
bool isPlain(const TableInfo& table);
/// A short `SELECT`, plain columns and nothing more.
bool isPlain(const View& view);

/// Whether catalogs use that top-level name for a namespace of their own, which need not be listed.
bool isSystemNamespace(const Namespace& ns);

}  // namespace catspec
