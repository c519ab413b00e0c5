// Bugs of catalogs that keep their metadata in files and folders, and list them.
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <string>
#include <vector>

#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

constexpr std::size_t kServerListingPageSize = 100;

Reply answerWithBirthFolders(Inner& inner, Call& call) {
  const Identifier folder = firstNameOf(inner, call.ident);
  const Reply reply = inner(call);
  if (call.op == RenameTable && !reply.error) {
    inner.notes.replies[call.to] = Reply::ok(Idents{folder});
  }
  if (call.op == PurgeTable && isTrue(reply)) {
    Idents tenants{folder};
    for (const auto& entry : inner.notes.replies) {
      tenants.push_back(entry.first);
    }
    for (const Identifier& tenant : tenants) {
      if (firstNameOf(inner, tenant) == folder) {
        inner(DropTable, tenant);
      }
    }
  }
  std::erase_if(inner.notes.replies,
                [&](const auto& entry) { return !inner.hasTable(entry.first); });
  return reply;
}

/// Of the versions from 1 to `newest`, the one that comes last as text.
std::string lastVersionAsText(const std::string& newest) {
  return std::max(newest, std::string(newest.size() - 1, '9'));
}

bool isHiddenFileName(const Identifier& ident) {
  return ident.name.starts_with('_') || ident.name.starts_with('.');
}

/// The length of the line `key=value`.
std::size_t propertyLineLength(const Properties::value_type& property) {
  return property.first.size() + property.second.size() + 2;
}

/// The lines of the file `before` that are still whole once `after` is written over its start.
std::vector<Change> propertyLinesLeftOver(const Properties& before, const Properties& after) {
  std::size_t written = 0;
  for (const auto& property : after) {
    written += propertyLineLength(property);
  }
  std::vector<Change> lines;
  std::size_t offset = 0;
  for (const auto& property : before) {
    if (offset >= written) {
      lines.push_back({.kind = SetProperty, .key = property.first, .value = property.second});
    }
    offset += propertyLineLength(property);
  }
  return lines;
}

}  // namespace

void addFileBugs(Shelf& shelf) {
  shelf.bug("purge-wipes-folder-shared-after-rename",
            "A renamed table shares its folder with its old name's heir, and a purge wipes both.",
            {"call.bystanders-untouched", "table.load", "table.exists", "table.list"},
            {RenameTable, DropTable, PurgeTable, DropNamespace}, answerWithBirthFolders);

  shelf.bug("newest-metadata-file-chosen-as-text",
            "A load takes the metadata file whose name sorts last, so v9 wins over v10.",
            {"history.commit", "alter.in-order", "table.keeps-properties", "table.keeps-columns",
             "table.load-for-write"},
            {LoadTable, LoadRelation}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              const Table* const table = reply.get<Table>();
              if (table == nullptr || !table->version || travelsInTime(call)) {
                return reply;
              }
              const std::string chosen = lastVersionAsText(*table->version);
              return chosen == table->version
                         ? reply
                         : inner({.op = LoadTable, .ident = call.ident, .version = chosen});
            });

  shelf.bug("leftover-data-files-block-namespace-drop",
            "The data files that a plain drop leaves make the namespace's folder look occupied.",
            {"namespace.drop"}, {DropTable, PurgeTable, DropNamespace},
            [](Inner& inner, Call& call) {
              if (call.op == DropTable) {
                const bool leavesFiles = hasData(inner, call.ident);
                return markIfDone(inner, call.ident, leavesFiles, inner(call));
              }
              const auto isInside = [&](const Identifier& folder) {
                return isWithin(folder.ns, call.ns);
              };
              if (call.op == DropNamespace && !call.cascade &&
                  std::ranges::any_of(inner.notes.marked, isInside)) {
                return fail(NonEmptyNamespace);
              }
              const Reply reply = inner(call);
              if (isTrue(reply) && call.op == PurgeTable) {
                inner.notes.marked.erase(call.ident);
              } else if (isTrue(reply)) {
                std::erase_if(inner.notes.marked, isInside);
              }
              return reply;
            });

  shelf.bug(
      "namespace-drop-deletes-folder-of-namesake-table",
      "A namespace and a table of one name share a folder, which the namespace's drop deletes.",
      {"call.bystanders-untouched", "table.load", "table.exists", "table.list"}, {DropNamespace},
      [](Inner& inner, Call& call) {
        const Reply reply = inner(call);
        if (isTrue(reply) && call.ns.size() > 1) {
          inner(DropTable, Identifier{parentOf(call.ns), call.ns.back()});
        }
        return reply;
      });

  shelf.bug("namespace-file-rewritten-without-truncating",
            "A shorter property file is written over the old one, whose last lines stay in force.",
            {"namespace.alter", "namespace.keeps-properties"}, {AlterNamespace},
            [](Inner& inner, Call& call) {
              const Properties before = inner.properties(call.ns);
              const Reply reply = inner(call);
              const Properties after = inner.properties(call.ns);
              // A file with nothing in it is deleted instead.
              if (!reply.error && !after.empty()) {
                call.changes = propertyLinesLeftOver(before, after);
                inner(call);
              }
              return reply;
            });

  shelf.bug(
      "listing-filters-first-page-only",
      "Tables and views are picked from the first page of 100 relations, and no more is read.",
      {"table.list", "view.list"}, {ListTables, ListViews}, [](Inner& inner, Call& call) {
        return edited<Idents>(inner(call), [&](Idents& listed) {
          std::set<Identifier> page(listed.begin(), listed.end());
          const Idents others =
              call.op == ListTables ? inner.views(call.ns) : inner.tables(call.ns);
          page.insert(others.begin(), others.end());
          while (page.size() > kServerListingPageSize) {
            page.erase(std::prev(page.end()));
          }
          std::erase_if(listed, [&](const Identifier& ident) { return !page.contains(ident); });
        });
      });

  shelf.bug("emptiness-check-skips-hidden-folders",
            "A namespace counts as empty, and is deleted, if its tables all start with _ or a dot.",
            {"namespace.drop-non-empty"}, {DropNamespace}, [](Inner& inner, Call& call) {
              // The filter is meant for _SUCCESS and checksum files.
              if (inner.children(call.ns).empty() && inner.views(call.ns).empty() &&
                  std::ranges::all_of(inner.tables(call.ns), isHiddenFileName)) {
                call.cascade = true;
              }
              return inner(call);
            });

  shelf.bug(
      "view-file-suffix-stripped-as-character-set",
      "listViews strips the characters of .json from file names, so orders is listed as order.",
      {"view.list", "listing.no-duplicates"}, {ListViews}, [](Inner& inner, Call& call) {
        return edited<Idents>(inner(call), [](Idents& views) {
          for (Identifier& view : views) {
            view.name.erase(view.name.find_last_not_of(".json") + 1);
          }
        });
      });
}

}  // namespace catspec::faulty
