// The keyspace that tables and views share. Each interface acts as if the other kind were not
// there, except that neither kind can take a name that the other holds.
#pragma once

#include <optional>

#include "catspec/model/judge/ruling.h"

namespace catspec::spec {

/// Finds the table or view (`wanted`) that a call is aimed at. Without one, the call fails with
/// NoSuchTable or NoSuchView: by `ofOtherKind` if the other kind is there, else by `ofMissing`.
/// In a contract without `ofOtherKind`, the other kind counts as missing.
std::optional<Place> require(Ruling& ruling, const Identifier& ident, Kinds wanted, Rule ofMissing,
                             Rule ofOtherKind);

/// NoSuchTable or NoSuchView.
Errors noSuch(Kinds kind);

/// The errors with which a call says that no `wanted` is at `place`.
Errors notFound(const Ruling& ruling, const Place& place, Kinds wanted);

/// The error with which a call for that kind says that a name is taken.
Errors alreadyExists(Kinds kind);

/// An entry for a new table or view, whose details are still to be set.
Entry newRelation(Kinds kind);

}  // namespace catspec::spec
