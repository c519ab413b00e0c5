// Each script of the probe. probe_scripts.cpp puts them in order.
#pragma once

#include <string>
#include <utility>

#include "catspec/properties/probe/prober.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {

using namespace calls;

/// A name in the namespace that even a confined run has.
inline Identifier home(std::string name) { return {kWithinAlias, std::move(name)}; }

/// Whether anything can be created, and which operations are there.
void firstObjects(Prober& prober);
/// Which plain calls work, and so can later show whether the catalog is still there.
void controlCalls(Prober& prober);
/// The catalog's name, options and capabilities, each asked twice.
void whatItSaysOfItself(Prober& prober);

/// Properties, nesting and the cascade.
void namespaces(Prober& prober);
/// What each operation does about a namespace that is not there.
void missingNamespaces(Prober& prober);
/// Settles nothing, but drops a namespace that holds nothing but one kind of thing.
void nonEmptyNamespaces(Prober& prober);

/// Where a rename may go, and whether it or a create implies a namespace.
void tableRenames(Prober& prober);
void viewRenames(Prober& prober);
/// How relations, columns and namespaces are folded.
void letterCase(Prober& prober);
/// Settles nothing, but lets even a short run reach each precondition once.
void preconditions(Prober& prober);

/// Which kinds of change are accepted.
void changes(Prober& prober);
/// Whether a batch keeps its order, and is all or nothing beside a change that the catalog refuses.
void batches(Prober& prober);
/// Settles nothing, but takes a table back to columns that it had before.
void returns(Prober& prober);
/// Which parts of a definition are accepted.
void definitions(Prober& prober);
/// Ids, versions, time travel, changelogs and metadata columns.
void history(Prober& prober);

}  // namespace catspec::probing
