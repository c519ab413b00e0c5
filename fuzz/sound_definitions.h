// Which definitions and changes an engine could send to a catalog. They need not be valid: a change
// to a missing column is sound, since the contract says what must come of it.
#pragma once

#include <vector>

#include "catspec/model/state/definition.h"
#include "catspec/properties/session/session.h"

namespace catspec::fuzz {

/// Whether no key is a setting that a catalog acts on, as it would on `location`.
bool areHarmless(const Properties& properties);
bool isHarmlessPropertyChange(const Change& change);

bool isSound(const TableInfo& table, const Session& session);
bool isSound(const View& view, const Session& session);

/// Whether each change is sound for `definition` as those before it leave that.
bool areSound(const std::vector<Change>& changes, Definition definition, const Session& session);

}  // namespace catspec::fuzz
