#include "catspec/model/spec/hidden_names.h"

#include <algorithm>
#include <array>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/parents.h"

namespace catspec::spec {
namespace {

/// Iceberg's metadata tables and selectors.
bool isMetadataTableName(std::string_view name) {
  constexpr auto kEndings =
      std::to_array<std::string_view>({"files", "snapshots", "history", "manifests", "partitions",
                                       "refs", "entries", "changes", "deletes"});
  constexpr auto kBeginnings =
      std::to_array<std::string_view>({"branch_", "tag_", "snapshot_id_", "at_timestamp_"});
  const std::string lower = asciiLower(name);
  return std::ranges::any_of(kEndings, [&](auto ending) { return lower.ends_with(ending); }) ||
         std::ranges::any_of(kBeginnings, [&](auto start) { return lower.starts_with(start); });
}

/// What may be at a name under either of the usual spellings.
Kinds possibleAt(const Ruling& ruling, const Key& key) {
  const Kinds exact = ruling.entry(key).possible;
  return exact != kind::kAbsent ? exact : ruling.entry(key.folded()).possible;
}

bool isOutsideTheTree(const Namespace& ns) {
  return ns.empty() || ns.size() > kDeepestNamespace || isSystemNamespace(ns);
}

/// Adds to the effect that a rename may have filled or freed a name, in whichever spelling the
/// catalog has it. A namespace that nobody created may have come or gone with it.
void forgetRenamed(Ruling& ruling, const Identifier& ident) {
  const Key key = ruling.locate(ident).key;
  ruling.write(key, Entry::unknown(kind::kRelation));
  for (Key ns = key.parent(); !ns.isRoot() && ruling.entry(ns).origin != Origin::Created;
       ns = ns.parent()) {
    ruling.write(ns, Entry::unknown(kind::kNamespace));
  }
}

}  // namespace

bool mayBeHidden(const Ruling& ruling, const Identifier& ident) {
  const std::string& name = ident.name;
  if (name.size() <= 2) {
    return false;
  }
  bool derived = name.starts_with('/') || name.find("://") != std::string::npos;
  const auto isMark = [](char byte) { return byte == '$' || byte == '#' || byte == '@'; };
  if (const auto mark = std::ranges::find_if(name, isMark); mark != name.end()) {
    const Key base = Key::of(Identifier{ident.ns, {name.begin(), mark}});
    derived = derived || (possibleAt(ruling, base) & kind::kTable) != 0;
  }
  if (!derived && ident.ns.size() >= 2) {
    const Key ns = Key::of(ident.ns);
    const Kinds base = possibleAt(ruling, ns.parent().child(kind::kRelation, ns.name()));
    derived = base == kind::kTable || ((base & kind::kTable) != 0 && isMetadataTableName(name));
  }
  return derived && !ruling.entry(Key::of(ident)).isPresent();
}

bool leavesToTheCatalog(Ruling& ruling, const Call& call) {
  const Operation& operation = describe(call.op);
  bool outside = false;
  bool hidden = false;
  if (operation.takes(args::kNamespace)) {
    outside = isOutsideTheTree(call.ns) && !(call.ns.empty() && call.op == Op::ListNamespaces);
  } else if (operation.takes(args::kIdent)) {
    outside = isOutsideTheTree(call.ident.ns) ||
              std::ranges::any_of(call.otherTables, isOutsideTheTree, &Identifier::ns) ||
              (operation.takes(args::kTo) && isOutsideTheTree(call.to.ns)) ||
              call.source.ns.size() > kDeepestNamespace;
    hidden =
        !outside && !operation.takes(args::kTable | args::kView) && mayBeHidden(ruling, call.ident);
  }
  if (!outside && !hidden) {
    return false;
  }
  if (operation.writes && operation.takes(args::kIdent)) {
    forEachIdentifier(call, [&](const Identifier& ident) {
      if (&ident == &call.source || isOutsideTheTree(ident.ns)) {
        return;
      }
      if (operation.role == Role::Moves) {
        forgetRenamed(ruling, ident);
      } else {
        ruling.write(Key::of(ident), Entry::unknown(kind::kRelation));
      }
    });
  }
  if (operation.takes(args::kIdent) && !isOutsideTheTree(call.ident.ns) &&
      (call.ident.ns.size() == 1 || ruling.settled(Choice::Nesting, way::kYes))) {
    adviseAgainstRefusedRead(ruling);
  }
  ruling.leaveOpen(hidden ? Leniency::KeepHiddenNames : Leniency::KeepSystemNamespaces);
  return true;
}

}  // namespace catspec::spec
