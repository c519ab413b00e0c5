// Bugs in versions, time travel and changelogs.
#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply skippingFirstCommit(Inner& inner, Call& call) {
  if (!call.context || call.context->range.kind == ChangelogRange::Kind::Unbounded ||
      call.context->range.startInclusive) {
    return inner(call);
  }
  call.context->range.startInclusive = true;
  return edited<Changelog>(inner(call), [](Changelog& log) {
    if (!log.versions->empty()) {
      log.versions->erase(log.versions->begin());
    }
  });
}

}  // namespace

void addHistoryBugs(Shelf& shelf) {
  shelf.bug("second-commit-is-lost", "A table that has data takes a commit and keeps its version.",
            {"history.commit", "changelog.range"}, {CommitData}, [](Inner& inner, Call& call) {
              return hasData(inner, call.ident) ? inner(LoadTable, call.ident) : inner(call);
            });

  shelf.bug("old-version-shows-current-columns",
            "An old version comes with the columns of the latest.", {"history.load-version"},
            {LoadTable}, [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [&](Table& table) {
                if (call.version) {
                  table.info.columns = inner.table(call.ident).info.columns;
                }
              });
            });

  shelf.bug("timestamp-is-exclusive", "The very time of a commit gives the version before it.",
            {"history.load-timestamp"}, {LoadTable}, [](Inner& inner, Call& call) {
              if (!call.timestamp || *call.timestamp <= 0) {
                return inner(call);
              }
              const Reply earlier =
                  inner({.op = LoadTable, .ident = call.ident, .timestamp = *call.timestamp - 1});
              return earlier.error ? inner(call) : earlier;
            });

  shelf.bug("time-travel-finds-dropped-table", "A dropped table still loads by version or by time.",
            {"history.missing-table", "table.drop"}, {DropTable, LoadTable},
            [](Inner& inner, Call& call) {
              if (call.op == DropTable) {
                rememberTable(inner, call.ident);
              }
              const auto dropped = recall<Table>(inner, call.ident);
              return travelsInTime(call) && dropped && !inner.hasRelation(call.ident)
                         ? Reply::ok(*dropped)
                         : inner(call);
            });

  shelf.bug("held-table-refreshes", "A loaded table follows the catalog to its latest version.",
            {"history.held-table"}, {HoldTable, HeldTable}, [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [&](Table& held) {
                if (call.op == HoldTable) {
                  inner.notes.marked = {call.ident};
                }
                const Table latest = inner.table(*inner.notes.marked.begin());
                if (latest.id == held.id) {
                  held = latest;
                }
              });
            });

  shelf.bug("changelog-of-missing-table-crashes",
            "The changelog of a missing table ends in an error of no known class.",
            {"changelog.missing-table"}, {LoadChangelog}, [](Inner& inner, Call& call) {
              return inner.hasRelation(call.ident) ? inner(call) : fail(Other);
            });

  shelf.bug("changelog-end-is-always-inclusive",
            "A changelog holds the commit at an exclusive end.", {"changelog.range"},
            {LoadChangelog}, [](Inner& inner, Call& call) {
              if (call.context) {
                call.context->range.endInclusive = true;
              }
              return inner(call);
            });

  shelf.bug("commit-restores-first-properties",
            "A data commit puts back the properties that the table was created with.",
            {"history.commit", "table.keeps-properties"}, {CommitData},
            [](Inner& inner, Call& call) {
              const Reply first = inner({.op = LoadTable, .ident = call.ident, .version = "1"});
              Properties current = inner.table(call.ident).info.properties;
              for (const auto& [key, value] :
                   first.error ? Properties() : first.get<Table>()->info.properties) {
                if (current[key] != value) {
                  inner.alter(call.ident, {{.key = key, .value = value}});
                }
              }
              return inner(call);
            });

  shelf.bug("rename-forgets-old-versions", "After a rename, each version loads as the latest.",
            {"history.load-version"}, {RenameTable, LoadTable}, [](Inner& inner, Call& call) {
              const Reply reply = markIfDone(inner, call.to, call.op == RenameTable, inner(call));
              return call.version && !reply.error && isMarked(inner, call.ident)
                         ? inner(LoadTable, call.ident)
                         : reply;
            });

  shelf.bug("past-time-shows-current-properties",
            "A load by time comes with the properties of the latest version.",
            {"history.load-timestamp"}, {LoadTable}, [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [&](Table& table) {
                if (call.timestamp) {
                  table.info.properties = inner.table(call.ident).info.properties;
                }
              });
            });

  shelf.bug("changelog-lacks-row-id",
            "With two commits or more, a changelog claims intermediate changes and has no row id.",
            {"changelog.shape"}, {LoadChangelog}, [](Inner& inner, Call& call) {
              return edited<Changelog>(inner(call), [](Changelog& log) {
                log.containsIntermediateChanges = log.versions->size() > 1;
              });
            });

  shelf.bug("changelog-ignores-end-time", "A range of times runs on to the latest commit.",
            {"changelog.range"}, {LoadChangelog}, [](Inner& inner, Call& call) {
              if (call.context && call.context->range.endTimestamp) {
                call.context->range.endTimestamp.reset();
              }
              return inner(call);
            });

  shelf.bug("exclusive-start-skips-next-commit",
            "An exclusive start drops a changelog's first commit, even if that is after the start.",
            {"changelog.range"}, {LoadChangelog}, skippingFirstCommit);
}

}  // namespace catspec::faulty
