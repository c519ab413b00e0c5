// Bugs in the Paimon dialect.
#include <algorithm>
#include <utility>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {

void addPaimonBugs(Shelf& shelf) {
  shelf.bug("paimon-ignore-flag-always-on",
            "dropTable acts as if ignoreIfNotExists were always set.", {"table.drop-missing"},
            {DropTable}, [](Inner& inner, Call& call) {
              call.ignoreIfNotExists = true;
              return inner(call);
            });

  shelf.bug("paimon-ignore-if-exists-overwrites",
            "With ignoreIfExists, createTable replaces the table.",
            {"paimon.ignore-if-exists", "table.keeps-columns", "table.keeps-properties"},
            {CreateTable}, [](Inner& inner, Call& call) {
              if (call.ignoreIfExists) {
                inner(DropTable, call.ident);
              }
              return inner(call);
            });

  shelf.bug("paimon-rename-drops-ignore-flag", "renameTable does not pass ignoreIfNotExists on.",
            {"paimon.ignore-if-not-exists"}, {RenameTable}, [](Inner& inner, Call& call) {
              call.ignoreIfNotExists = false;
              return inner(call);
            });

  shelf.bug("paimon-unknown-primary-key-is-accepted",
            "A primary key that is no column is passed over.", {"paimon.keys-are-columns"},
            {CreateTable}, [](Inner& inner, Call& call) {
              std::erase_if(call.table.primaryKeys, [&](const std::string& key) {
                return fieldAt(call.table.columns, {key}) == nullptr;
              });
              return inner(call);
            });

  shelf.bug("paimon-nested-key-is-accepted", "A column of a nested type is taken as a primary key.",
            {"paimon.nested-key"}, {CreateTable, LoadTable, LoadTableSchema},
            [](Inner& inner, Call& call) {
              // The catalog beneath refuses such a key, so it is shown the column as an atomic one.
              for (Column& column : call.table.columns) {
                if (!column.type.fields.empty() &&
                    std::ranges::count(call.table.primaryKeys, column.name) > 0) {
                  column.type = {.name = "disguised", .fields = {{.type = column.type}}};
                }
              }
              return edited<Table>(inner(call), [](Table& table) {
                for (Column& column : table.info.columns) {
                  if (column.type.name == "disguised") {
                    column.type = DataType(column.type.fields[0].type);
                  }
                }
              });
            });

  shelf.bug("paimon-system-name-is-not-recognised",
            "Creating t$snapshots succeeds, since only a leading $ is looked for.",
            {"paimon.system-table-not-created", "table.create"}, {CreateTable},
            [](Inner& inner, Call& call) {
              const bool missed =
                  call.ident.name.contains('$') && !call.ident.name.starts_with('$');
              return missed && inner.hasNamespace(call.ident.ns) ? Reply::ok() : inner(call);
            });

  shelf.bug("paimon-branches-are-listed", "A branch is listed as a table.",
            {"paimon.system-table-not-listed", "table.list"}, {CreateBranch, ListTables},
            [](Inner& inner, Call& call) {
              const Identifier branch{call.ident.ns, call.ident.name + "$branch_" + call.branch};
              return edited<Idents>(
                  markIfDone(inner, branch, call.op == CreateBranch, inner(call)),
                  [&](Idents& listed) {
                    for (auto next = inner.notes.marked.lower_bound({call.ns, ""});
                         next != inner.notes.marked.end() && next->ns == call.ns; ++next) {
                      if (inner.hasTable(*next)) {
                        listed.push_back(*next);
                      }
                    }
                  });
            });

  shelf.bug("paimon-schema-outlives-table",
            "A schema that was loaded still loads after its table is dropped.",
            {"paimon.load-schema", "table.drop"}, kEveryOp, [](Inner& inner, Call& call) {
              return call.op == LoadTableSchema && call.ident.name.contains('$')
                         ? inner(call)
                         : throughCache(inner, call, LoadTableSchema,
                                        staleIf(call.op == DropTable));
            });

  shelf.bug("paimon-any-table-is-a-format-table",
            "getFormatTable does not look at the table's type.", {"paimon.format-table"},
            {GetFormatTable},
            [](Inner& inner, Call& call) { return inner.as(LoadTableSchema, call); });

  shelf.bug("paimon-snapshots-sort-as-text",
            "Snapshots are ordered by their file names, so 10 comes before 2.",
            {"paimon.snapshots-in-order"}, {ListSnapshots}, [](Inner& inner, Call& call) {
              return edited<Snapshots>(inner(call), [](Snapshots& listed) {
                std::ranges::sort(listed, {},
                                  [](Snapshot snapshot) { return std::to_string(snapshot.id); });
              });
            });

  shelf.bug("paimon-empty-branch-shows-main",
            "A branch without snapshots lists those of the main branch.",
            {"paimon.snapshots-of-branch"}, {ListSnapshots}, [](Inner& inner, Call& call) {
              const Reply reply = inner(call);
              return reply == Reply::ok(Snapshots()) ? inner(ListSnapshots, call.ident) : reply;
            });

  shelf.bug("paimon-root-path-is-empty", "The root path is empty.", {"paimon.root-path"},
            {GetRootPath}, [](Inner&, Call&) { return Reply::ok(std::string()); });

  shelf.bug("paimon-options-lost-on-reopen", "The options are gone after a reopen.",
            {"paimon.options", "store.reopen"}, {Reopen}, [](Inner& inner, Call& call) {
              inner({.op = Initialize});
              return inner(call);
            });

  shelf.bug("paimon-partitioned-table-has-no-file-system",
            "A partitioned table has no file system.", {"paimon.file-system"}, {GetTableFileSystem},
            [](Inner& inner, Call& call) {
              return isPartitioned(inner, call.ident) ? Reply::ok() : inner(call);
            });

  shelf.bug("paimon-drop-flags-are-swapped",
            "dropDatabase takes ignoreIfNotExists for cascade, and the other way round.",
            {"namespace.drop-missing", "paimon.ignore-if-not-exists", "namespace.drop-non-empty",
             "namespace.drop-cascade"},
            {DropNamespace}, [](Inner& inner, Call& call) {
              std::swap(call.cascade, call.ignoreIfNotExists);
              return inner(call);
            });

  shelf.bug("paimon-table-location-is-sanitised",
            "Punctuation in a name becomes an underscore, so two tables can share a location.",
            {"paimon.table-location"}, {GetTableLocation}, [](Inner& inner, Call& call) {
              std::ranges::replace_if(
                  call.ident.name,
                  [](char letter) { return std::string_view("%.-+ ").contains(letter); }, '_');
              return inner(call);
            });

  shelf.bug("paimon-primary-keys-are-sorted", "The primary keys are stored as a sorted set.",
            {"paimon.keeps-primary-keys"}, {CreateTable}, [](Inner& inner, Call& call) {
              std::ranges::sort(call.table.primaryKeys);
              return inner(call);
            });

  shelf.bug("paimon-system-table-of-missing-table",
            "A system table exists in any database that does, whether or not its table does.",
            {"paimon.system-table-of-missing", "table.exists"}, {TableExists},
            [](Inner& inner, Call& call) {
              return call.ident.name.contains('$') && !call.ident.name.contains("$branch_") &&
                             !inner.hasTable(dataTableOf(call.ident))
                         ? inner(NamespaceExists, call.ident.ns)
                         : inner(call);
            });

  shelf.bug("paimon-ignore-flag-hides-taken-target",
            "With ignoreIfNotExists, a rename onto a table succeeds and does nothing.",
            {"table.rename-onto-existing", "paimon.ignore-if-not-exists"}, {RenameTable},
            [](Inner& inner, Call& call) {
              return call.ignoreIfNotExists && call.ident != call.to
                         ? onError(inner(call), TableAlreadyExists, Reply::ok())
                         : inner(call);
            });

  shelf.bug("paimon-create-database-again-empties-it",
            "With ignoreIfExists, createDatabase starts the database afresh.",
            {"paimon.ignore-if-exists", "call.bystanders-untouched"}, {CreateNamespace},
            [](Inner& inner, Call& call) {
              if (call.ignoreIfExists) {
                inner({.op = DropNamespace, .ns = call.ns, .cascade = true});
              }
              return inner(call);
            });

  shelf.bug("paimon-rename-loses-snapshots", "A renamed table has no snapshots.",
            {"table.rename", "paimon.snapshots-of-branch", "table.rename-across-namespaces"},
            {RenameTable}, [](Inner& inner, Call& call) {
              const Reply schema = inner(LoadTableSchema, call.ident);
              Reply reply = inner(call);
              if (!reply.error && !schema.error) {
                inner(DropTable, call.to);
                inner.create(call.to, schema.get<Table>()->info);
              }
              return reply;
            });

  shelf.bug("paimon-branch-commit-reaches-main",
            "A commit to a branch adds a snapshot to the main branch too.",
            {"paimon.snapshots-of-branch", "history.commit"}, {CommitData},
            [](Inner& inner, Call& call) {
              const Reply before = inner(ListSnapshots, call.ident);
              Reply reply = inner(call);
              if (!reply.error && inner(ListSnapshots, call.ident) == before) {
                inner(CommitData, call.ident);
              }
              return reply;
            });

  shelf.bug("paimon-database-location-folds-case",
            "Databases whose names differ only in case share a location.",
            {"paimon.database-location"}, {GetDatabaseLocation}, [](Inner& inner, Call& call) {
              forEachName(call, [](std::string& name) { name = lowered(name); });
              return inner(call);
            });

  shelf.bug("paimon-version-management-starts-late",
            "Version management is reported only once something was committed.",
            {"paimon.version-management"}, {CommitData, SupportsVersionManagement, Reopen},
            [](Inner& inner, Call& call) {
              const Reply reply = inner(call);
              if (call.op != SupportsVersionManagement && !reply.error) {
                inner.notes.count = call.op == CommitData ? 1 : 0;
              }
              return call.op == SupportsVersionManagement ? Reply::ok(inner.notes.count > 0)
                                                          : reply;
            });

  shelf.bug("paimon-format-tables-are-not-listed", "A format table is not listed.", {"table.list"},
            {ListTables}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [&](Idents& listed) {
                std::erase_if(listed, [&](const Identifier& table) {
                  return !inner(GetFormatTable, table).error;
                });
              });
            });
}

}  // namespace catspec::faulty
