// Names about which the contract says nothing: the root namespace, system namespaces, and the
// metadata tables that load without being listed.
#pragma once

#include "catspec/model/judge/ruling.h"

namespace catspec::spec {

/// A call that names a namespace of more levels than this is left open.
inline constexpr std::size_t kDeepestNamespace = 64;

/// Whether a table that nobody created may yet answer to this name, as `t$files` and `t.files` do
/// for a table `t`.
bool mayBeHidden(const Ruling& ruling, const Identifier& ident);

/// Leaves a call open, and gives true, if its subject is such a name. Creating a table under a
/// name that may be hidden is still specified.
bool leavesToTheCatalog(Ruling& ruling, const Call& call);

}  // namespace catspec::spec
