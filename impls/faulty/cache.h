// A read-through cache, for the bugs that forget to evict from one.
#pragma once

#include <cstdint>

#include "catspec/impls/faulty/inner.h"

namespace catspec::faulty {

/// What a write wrongly leaves in the cache.
enum class Stale : std::uint8_t {
  Nothing,
  /// What was read of the call's `ident` or `ns`, or of what holds it or lies below it.
  Source,
  /// What was read of where a rename goes.
  Target,
};

/// Answers `call`, caching the replies to the operation `read`, errors included. Writes, the
/// invalidate calls and `reopen` evict all that they affect, except what `stale` names. It uses
/// `notes.replies`.
Reply throughCache(Inner& inner, const Call& call, Op read, Stale stale);

/// Answers a load from the entry of `notes.replies` under `key`, and fills that if there is none.
/// Of errors it keeps only a missing table, with `keepsMisses`. The caller evicts.
Reply loadViaCacheEntry(Inner& inner, const Call& call, const Identifier& key,
                        bool keepsMisses = false);

/// `stale` if the condition holds, and otherwise nothing.
inline Stale staleIf(bool condition, Stale stale = Stale::Source) {
  return condition ? stale : Stale::Nothing;
}

}  // namespace catspec::faulty
