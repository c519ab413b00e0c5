// Bugs in creating, finding, listing and dropping tables.
#include <algorithm>
#include <charconv>
#include <iterator>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply stoppingAtPageWithoutTables(Inner& inner, Call& call) {
  constexpr std::size_t kRelationsInAPage = 10;
  Reply reply = inner.as(ListRelationSummaries, call);
  const auto* const relations = reply.get<Summaries>();
  if (relations == nullptr) {
    return reply;
  }
  Idents tables;
  std::size_t nextPage = 0;
  for (std::size_t index = 0; index < relations->size(); ++index) {
    const Identifier& ident = (*relations)[index].ident;
    const std::size_t page = index / kRelationsInAPage;
    if (page <= nextPage && inner.hasTable(ident)) {
      tables.push_back(ident);
      nextPage = page + 1;
    }
  }
  return Reply::ok(std::move(tables));
}

}  // namespace

void addTableBugs(Shelf& shelf) {
  shelf.bug("purged-name-stays-taken", "No table can be created where one was purged.",
            {"table.create", "table.purge"}, {CreateTable, PurgeTable},
            [](Inner& inner, Call& call) {
              if (call.op == CreateTable && isMarked(inner, call.ident)) {
                return fail(TableAlreadyExists);
              }
              return markIfDone(inner, call.ident, call.op == PurgeTable, inner(call));
            });

  shelf.bug("create-table-twice-succeeds",
            "Creating a table again succeeds, and gives the old one.", {"table.create-existing"},
            {CreateTable}, [](Inner& inner, Call& call) {
              return inner.hasTable(call.ident) ? inner(LoadTable, call.ident) : inner(call);
            });

  shelf.bug("create-in-missing-namespace-says-no-table",
            "A missing namespace is reported as a missing table.",
            {"table.create-missing-namespace"}, {CreateTable}, [](Inner& inner, Call& call) {
              return onError(inner(call), NoSuchNamespace, fail(NoSuchTable));
            });

  shelf.bug("create-like-ignores-given-properties",
            "createTableLike takes the source's properties in place of those given.",
            {"table.create-like", "table.keeps-properties"}, {CreateTableLike},
            [](Inner& inner, Call& call) {
              call.table.properties = inner.table(call.source).info.properties;
              return inner(call);
            });

  shelf.bug("failed-create-sets-properties",
            "A create that finds its name taken has already stored its properties.",
            {"call.failure-changes-nothing", "table.create-existing", "table.keeps-properties"},
            {CreateTable}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (reply.error == TableAlreadyExists) {
                for (const auto& [key, value] : call.table.properties) {
                  inner.alter(call.ident, {{.key = key, .value = value}});
                }
              }
              return reply;
            });

  shelf.bug("absence-is-cached",
            "A table that was looked for before its creation still seems absent.",
            {"table.create", "table.exists"}, kEveryOp, [](Inner& inner, Call& call) {
              return throughCache(inner, call, TableExists, staleIf(call.op == CreateTable));
            });

  shelf.bug("recreated-table-is-served-from-cache",
            "Once loaded, a table is served in place of its successor of the same name.",
            {"table.id-unique", "table.load", "table.create", "table.keeps-properties",
             "table.keeps-columns", "table.id-stable"},
            {LoadTable, InvalidateTable}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              const auto cached = recall<Table>(inner, call.ident);
              if (call.op == InvalidateTable) {
                inner.notes.replies.erase(call.ident);
              } else if (!reply.error && !travelsInTime(call)) {
                if (cached && cached->id != reply.get<Table>()->id) {
                  return Reply::ok(*cached);
                }
                inner.notes.replies[call.ident] = reply;
              }
              return reply;
            });

  shelf.bug("space-travels-as-plus",
            "A table with a space in its name can be created and not loaded.",
            {"table.load", "table.create"}, {LoadTable}, [](Inner& inner, Call& call) {
              std::ranges::replace(call.ident.name, ' ', '+');
              return inner(call);
            });

  shelf.bug("look-up-folds-ascii-only",
            "New names are folded in full, and names to look up only in ASCII.",
            {"table.exists", "table.load", "table.create", "table.list", "table.rename"}, kEveryOp,
            [](Inner& inner, Call& call) {
              forEachName(call, [](std::string& name) { name = lowered(name); });
              if (call.op == CreateTable) {
                call.ident.name = loweredLatin1(call.ident.name);
              }
              return inner(call);
            });

  shelf.bug("load-in-missing-namespace-wrong-error",
            "loadTable reports the missing namespace in place of the missing table.",
            {"table.load-missing"}, {LoadTable}, [](Inner& inner, Call& call) {
              return travelsInTime(call) || inner.hasNamespace(call.ident.ns)
                         ? inner(call)
                         : fail(NoSuchNamespace);
            });

  shelf.bug("load-for-write-is-never-refreshed",
            "A load with write privileges gives the table as it was created.",
            {"table.load-for-write"}, {LoadTable}, [](Inner& inner, Call& call) {
              if (!call.writePrivileges.empty()) {
                call.version = "1";
              }
              return inner(call);
            });

  shelf.bug("table-lost-at-page-boundary", "The table after a full page of 100 is not listed.",
            {"table.list"}, {ListTables}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [](Idents& listed) {
                if (listed.size() > 100) {
                  listed.erase(listed.begin() + 100);
                }
              });
            });

  shelf.bug("nested-tables-listed-under-top-level",
            "Tables two levels down are listed under the top-level namespace.", {"table.list"},
            {ListTables}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [](Idents& listed) {
                for (Identifier& table : listed) {
                  table.ns.resize(std::min<std::size_t>(table.ns.size(), 1));
                }
              });
            });

  shelf.bug("list-tables-of-missing-namespace-crashes",
            "Listing the tables of a missing namespace ends in an error of no known class.",
            {"table.list-missing-namespace"}, {ListTables}, [](Inner& inner, Call& call) {
              return onError(inner(call), NoSuchNamespace, fail(Other));
            });

  shelf.bug("summaries-miss-renamed-table", "Summaries that were read do not follow a rename.",
            {"table.summaries", "table.rename", "table.rename-across-namespaces"}, kEveryOp,
            [](Inner& inner, Call& call) {
              return call.op == RenameTable
                         ? inner(call)
                         : throughCache(inner, call, ListTableSummaries, Stale::Nothing);
            });

  shelf.bug(
      "drop-partitioned-table-says-false",
      "Dropping a partitioned table removes it and says false.",
      {"table.drop", "call.failure-changes-nothing"}, {DropTable}, [](Inner& inner, Call& call) {
        const bool partitioned = isPartitioned(inner, call.ident);
        return edited<bool>(inner(call), [&](bool& dropped) { dropped = dropped && !partitioned; });
      });

  shelf.bug("drop-missing-table-throws",
            "Dropping a missing table throws in place of saying false.", {"table.drop-missing"},
            {DropTable}, [](Inner& inner, Call& call) {
              return inner.hasRelation(call.ident) ? inner(call) : fail(NoSuchTable);
            });

  shelf.bug(
      "purge-of-old-name-says-true", "Purging the name that a table was renamed from says true.",
      {"table.purge-missing"}, {RenameTable, PurgeTable}, [](Inner& inner, Call& call) {
        const Reply reply = markIfDone(inner, call.ident, call.op == RenameTable, inner(call));
        return call.op == PurgeTable && !inner.hasView(call.ident) &&
                       inner.notes.marked.erase(call.ident) > 0
                   ? Reply::ok(true)
                   : reply;
      });

  shelf.bug("invalidate-missing-table-throws",
            "invalidateTable reloads, and so fails for a missing table.", {"table.invalidate"},
            {InvalidateTable}, [](Inner& inner, Call& call) {
              return inner.hasTable(call.ident) ? inner(call) : fail(NoSuchTable);
            });

  shelf.bug("drop-reaches-namesake-below",
            "Dropping a table also drops those of its name one namespace down.",
            {"call.bystanders-untouched", "table.drop"}, {DropTable}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (isTrue(reply)) {
                for (const Namespace& child : inner.children(call.ident.ns)) {
                  inner(DropTable, Identifier{child, call.ident.name});
                }
              }
              return reply;
            });

  shelf.bug(
      "drop-takes-wildcard-twins",
      "Dropping a table also drops those that match its name as a pattern.",
      {"call.bystanders-untouched", "table.drop"}, {DropTable}, [](Inner& inner, Call& call) {
        Reply reply = inner(call);
        for (const Identifier& other : isTrue(reply) ? inner.tables(call.ident.ns) : Idents()) {
          if (isLike(other.name, call.ident.name)) {
            inner(DropTable, other);
          }
        }
        return reply;
      });

  shelf.bug("purge-keeps-table-with-data",
            "Purging a table that has data says true and leaves it there.",
            {"table.purge", "table.exists", "table.load-missing", "table.list"}, {PurgeTable},
            [](Inner& inner, Call& call) {
              return hasData(inner, call.ident) ? Reply::ok(true) : inner(call);
            });

  shelf.bug("table-name-is-decoded-twice", "tableExists reads an escape such as %20 in a name.",
            {"table.exists", "table.create"}, {TableExists}, [](Inner& inner, Call& call) {
              std::string& name = call.ident.name;
              for (auto at = name.find('%'); at != std::string::npos && at + 2 < name.size();
                   at = name.find('%', at + 1)) {
                unsigned byte = 0;
                const char* const digits = name.data() + at + 1;
                if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
                  name.replace(at, 3, 1, static_cast<char>(byte));
                }
              }
              return inner(call);
            });

  shelf.bug("table-listing-reads-namespace-as-pattern",
            "listTables also gives the tables of siblings that match the name as a pattern.",
            {"table.list"}, {ListTables}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [&](Idents& listed) {
                for (const Namespace& sibling : inner.children(parentOf(call.ns))) {
                  if (sibling != call.ns && isLike(dotted(sibling), dotted(call.ns))) {
                    std::ranges::copy(inner.tables(sibling), std::back_inserter(listed));
                  }
                }
              });
            });

  shelf.bug("long-table-name-is-cut-in-listing", "A name is listed with its first 64 bytes only.",
            {"table.list", "listing.no-duplicates"}, {ListTables}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [](Idents& listed) {
                for (Identifier& table : listed) {
                  if (isAscii(table.name)) {
                    table.name = table.name.substr(0, 64);
                  }
                }
              });
            });

  shelf.bug("page-of-views-ends-table-listing",
            "listTables filters pages of 10 relations, and takes an empty one for the end.",
            {"table.list"}, {ListTables}, stoppingAtPageWithoutTables);

  shelf.bug(
      "summaries-skip-partitioned-tables", "listTableSummaries leaves out partitioned tables.",
      {"table.summaries"}, {ListTableSummaries}, [](Inner& inner, Call& call) {
        return edited<Summaries>(inner(call), [&](Summaries& listed) {
          std::erase_if(
              listed, [&](const TableSummary& entry) { return isPartitioned(inner, entry.ident); });
        });
      });
}

}  // namespace catspec::faulty
