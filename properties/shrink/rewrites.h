// Ways to make a script simpler other than by leaving steps out.
#pragma once

#include <vector>

#include "catspec/properties/shrink/forecast.h"

namespace catspec {

/// Scripts in which a step has become needless and is gone: a rename, whose object has one of its
/// names throughout; a namespace, whose content moves into another; a change, which its table is
/// made with; a reopen, which only served to empty a cache.
std::vector<Script> shortcuts(const Script& script);

/// Scripts in which a batch is shorter: its first change is one that the table is made with, or a
/// call of its own.
std::vector<Script> shorterBatches(const Script& script);

/// Scripts with one level of nesting less, in a table's columns and in the changes to them.
std::vector<Script> flattenings(const Script& script);

/// The script with each namespace created before its first use.
Script withNamespacesCreated(const Premises& premises, const Script& script);

/// The script with every definition plain, in one stroke.
Script withPlainDefinitions(Script script);

/// Calls a little simpler than this one, the boldest first.
std::vector<Call> simplerCalls(const Call& call);

/// Scripts with plain, short names: all of them at once, then each unusual name alone, then with
/// one unusual character less. In the last, a rename onto itself goes elsewhere.
std::vector<Script> renamings(const Script& script);

/// Scripts with short names for columns, all of them at once and then the plain ones alone, and one
/// with short keys for ordinary properties.
std::vector<Script> columnRenamings(const Script& script);

/// What is unusual in the script's names of namespaces and relations, as a short tag that is the
/// same for names of one form. Empty if all are plain.
std::string oddityOfNames(const Script& script);

}  // namespace catspec
