// Caches that miss an eviction, and stored values that go stale.
#include <algorithm>
#include <map>
#include <string>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// Loads of the past and loads for writing go around a table cache.
bool isCacheableTableLoad(const Call& call) {
  return call.op == LoadTable && !travelsInTime(call) && call.writePrivileges.empty();
}

/// Passes a call on, and evicts all that it may change from a cache keyed by relation name.
Reply passOnAndEvictRelations(Inner& inner, const Call& call) {
  auto& cache = inner.notes.replies;
  const Operation& operation = describe(call.op);
  if (call.op == Reopen) {
    cache.clear();
  } else if (call.op == DropNamespace) {
    std::erase_if(cache, [&](const auto& entry) { return isWithin(entry.first.ns, call.ns); });
  } else if (operation.writes || operation.role == Role::Invalidates) {
    cache.erase(call.ident);
    cache.erase(call.to);
  }
  return inner(call);
}

/// A sound table cache.
Reply viaSoundTableCache(Inner& inner, const Call& call) {
  return isCacheableTableLoad(call) ? loadViaCacheEntry(inner, call, call.ident)
                                    : passOnAndEvictRelations(inner, call);
}

/// What the keys of a table's cached versions begin with.
Namespace versionCachePrefix(const Identifier& table) {
  Namespace prefix = table.ns;
  prefix.push_back(table.name);
  return prefix;
}

void stagePropertiesOnCachedTable(Table& table, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    if (change.kind == SetProperty) {
      table.info.properties[change.key] = change.value;
    } else if (change.kind == RemoveProperty) {
      table.info.properties.erase(change.key);
    }
  }
}

/// The batch, with a move after each update that puts a column back at its index of before the
/// batch.
Changes reinsertingAtStoredIndex(const Changes& changes, const Columns& columns) {
  Texts names;
  std::map<std::string, std::size_t> stored;
  for (const Column& column : columns) {
    stored[column.name] = names.size();
    names.push_back(column.name);
  }
  Changes result;
  for (const Change& change : changes) {
    result.push_back(change);
    if (change.field.size() != 1) {
      continue;
    }
    const std::string& name = change.field.front();
    if (change.kind == RenameColumn) {
      std::ranges::replace(names, name, change.newName);
      stored.erase(name);
    } else if (change.kind == DeleteColumn) {
      std::erase(names, name);
      stored.erase(name);
    } else if (change.kind == AddColumn || change.kind == UpdateColumnPosition) {
      std::erase(names, name);
      stored.erase(name);
      auto at = change.position ? names.begin() : names.end();
      if (change.position && change.position->after) {
        at = std::ranges::next(std::ranges::find(names, *change.position->after), 1, names.end());
      }
      names.insert(at, name);
    } else if (stored.contains(name)) {
      std::erase(names, name);
      const std::size_t index = std::min(stored[name], names.size());
      const ColumnPosition position =
          index == 0 ? ColumnPosition{} : ColumnPosition{names[index - 1]};
      result.push_back({.kind = UpdateColumnPosition, .field = {name}, .position = position});
      names.insert(names.begin() + static_cast<std::ptrdiff_t>(index), name);
    }
  }
  return result;
}

}  // namespace

void addStaleCacheBugs(Shelf& shelf) {
  shelf.bug("cascade-leaves-nested-tables-cached",
            "A cascading drop evicts its own tables, but not those of namespaces below it.",
            {"namespace.drop-cascade", "table.load-missing"}, kEveryOp,
            [](Inner& inner, Call& call) {
              if (call.op != DropNamespace) {
                return viaSoundTableCache(inner, call);
              }
              std::erase_if(inner.notes.replies,
                            [&](const auto& entry) { return entry.first.ns == call.ns; });
              return inner(call);
            });

  shelf.bug(
      "move-leaves-target-miss-cached",
      "A rename evicts the new name in the old namespace, so a cached miss hides a moved table.",
      {"table.rename-across-namespaces", "table.load", "table.rename"}, kEveryOp,
      [](Inner& inner, Call& call) {
        if (isCacheableTableLoad(call)) {
          return loadViaCacheEntry(inner, call, call.ident, /*keepsMisses=*/true);
        }
        if (call.op != RenameTable) {
          return passOnAndEvictRelations(inner, call);
        }
        inner.notes.replies.erase(call.ident);
        inner.notes.replies.erase(Identifier{call.ident.ns, call.to.name});
        return inner(call);
      });

  shelf.bug("purge-goes-around-table-cache",
            "purgeTable goes straight to the store, so a table loaded before it still loads.",
            {"table.purge", "table.load-missing"}, kEveryOp, [](Inner& inner, Call& call) {
              return call.op == PurgeTable ? inner(call) : viaSoundTableCache(inner, call);
            });

  shelf.bug("version-cache-outlives-table",
            "Versions are cached by name and number, so a new table shows its predecessor's past.",
            {"history.load-version"}, {LoadTable, InvalidateTable, Reopen},
            [](Inner& inner, Call& call) {
              const Namespace prefix = versionCachePrefix(call.ident);
              if (call.op == Reopen) {
                inner.notes.replies.clear();
              } else if (call.op == InvalidateTable) {
                std::erase_if(inner.notes.replies,
                              [&](const auto& entry) { return entry.first.ns == prefix; });
              } else if (call.version && inner.hasTable(call.ident)) {
                return loadViaCacheEntry(inner, call, {prefix, *call.version});
              }
              return inner(call);
            });

  shelf.bug("view-replace-leaves-relation-cached",
            "Replacing a view does not evict it from the cache that loadRelation reads.",
            {"view.replace", "view.create-or-replace", "relation.load", "view.keeps-definition",
             "view.keeps-properties"},
            kEveryOp, [](Inner& inner, Call& call) {
              if (call.op == LoadRelation) {
                return loadViaCacheEntry(inner, call, call.ident);
              }
              const bool replaces = call.op == ReplaceView || call.op == CreateOrReplaceView;
              return replaces ? inner(call) : passOnAndEvictRelations(inner, call);
            });

  shelf.bug(
      "failed-alter-dirties-cached-table",
      "Property changes are staged on the cached table, which a rejected batch does not evict.",
      {"alter.all-or-nothing", "call.failure-changes-nothing", "table.keeps-properties"}, kEveryOp,
      [](Inner& inner, Call& call) {
        const auto entry = inner.notes.replies.find(call.ident);
        if (call.op != AlterTable || entry == inner.notes.replies.end()) {
          return viaSoundTableCache(inner, call);
        }
        if (Table* const cached = entry->second.get<Table>()) {
          stagePropertiesOnCachedTable(*cached, call.changes);
        }
        Reply reply = inner(call);
        if (!reply.error) {
          inner.notes.replies.erase(entry);
        }
        return reply;
      });

  shelf.bug(
      "commit-leaves-full-changelog-cached",
      "The commit list of an unbounded changelog is evicted by DDL, but not by a data commit.",
      {"changelog.range"}, kEveryOp, [](Inner& inner, Call& call) {
        if (call.op == CommitData) {
          return inner(call);
        }
        if (call.op != LoadChangelog || !call.context ||
            call.context->range.kind != ChangelogRange::Kind::Unbounded) {
          return passOnAndEvictRelations(inner, call);
        }
        return edited<Changelog>(inner(call), [&](Changelog& changelog) {
          if (const auto cached = recall<Changelog>(inner, call.ident)) {
            changelog.versions = cached->versions;
          } else {
            inner.notes.replies[call.ident] = Reply::ok(changelog);
          }
        });
      });

  shelf.bug(
      "update-reinserts-at-stale-index",
      "An updated column goes back to its old index, though the batch has shifted its siblings.",
      {"alter.in-order", "alter.add-column", "alter.update-column-position", "table.keeps-columns"},
      {AlterTable}, [](Inner& inner, Call& call) {
        call.changes = reinsertingAtStoredIndex(call.changes, inner.table(call.ident).info.columns);
        return inner(call);
      });
}

}  // namespace catspec::faulty
