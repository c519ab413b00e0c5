// What a recorder writes where something happened that no call can express.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "catspec/model/contract/call.h"

namespace catspec {

/// How much may have changed. Each includes those before it.
enum class Changed : std::uint8_t {
  Nothing,
  /// A table's versions, snapshots, tags, rows and files.
  History,
  /// Definitions, properties and ids, but not what exists.
  Content,
  Anything,
};
inline constexpr std::size_t kChangedCount = 4;

/// The name in a trace, such as `history`.
std::string_view nameOf(Changed changed);
std::optional<Changed> changedNamed(std::string_view name);

struct Mark {
  Changed changed = Changed::Anything;
  /// The namespace that is marked with all below it, or that of the table or view. Empty is the
  /// whole catalog.
  Namespace ns;
  /// The table or view, if the mark is for one.
  std::optional<std::string> name;
  /// Free text for the reader.
  std::string reason;

  bool operator==(const Mark&) const = default;
};

/// The call that stands for a mark in a history, so that whatever orders calls takes it for a write
/// at that name. It is never sent to a catalog. A mark that changed nothing keeps no name.
Call callFor(const Mark& mark);

/// The mark that a call stands for, if it does.
std::optional<Mark> markIn(const Call& call);

}  // namespace catspec
