// Bugs in dropping namespaces.
#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply deletingPropertiesBeforeTheCheck(Inner& inner, Call& call) {
  Reply reply = inner(call);
  if (reply.error == NonEmptyNamespace) {
    for (const auto& [key, value] : inner.properties(call.ns)) {
      inner({.op = AlterNamespace, .ns = call.ns, .changes = {removal(key)}});
    }
  }
  return reply;
}

}  // namespace

void addNamespaceDropBugs(Shelf& shelf) {
  shelf.bug("drop-nested-namespace-says-false",
            "Dropping a nested namespace removes it and says false.",
            {"namespace.drop", "namespace.drop-cascade", "call.failure-changes-nothing"},
            {DropNamespace}, [](Inner& inner, Call& call) {
              return edited<bool>(inner(call),
                                  [&](bool& dropped) { dropped = dropped && call.ns.size() == 1; });
            });

  shelf.bug("emptiness-check-misses-views",
            "A namespace that holds only views is dropped without cascade.",
            {"namespace.drop-non-empty"}, {DropNamespace}, [](Inner& inner, Call& call) {
              call.cascade = call.cascade ||
                             (inner.tables(call.ns).empty() && inner.children(call.ns).empty());
              return inner(call);
            });

  shelf.bug("cascade-is-ignored", "The cascade flag is not passed on.", {"namespace.drop-cascade"},
            {DropNamespace}, [](Inner& inner, Call& call) {
              call.cascade = false;
              return inner(call);
            });

  shelf.bug("cascade-spares-views",
            "The views of a dropped namespace come back when it is created again.",
            {"namespace.drop-cascade", "namespace.create", "view.exists", "view.list",
             "view.load-missing"},
            {CreateNamespace, DropNamespace}, [](Inner& inner, Call& call) {
              const Identifier key{call.ns, ""};
              const Idents views = inner.views(call.ns);
              Reply reply = inner(call);
              if (isTrue(reply)) {
                inner.notes.replies[key] = Reply::ok(views);
              } else if (call.op == CreateNamespace && !reply.error) {
                for (const Identifier& view : recall<Idents>(inner, key).value_or(Idents())) {
                  inner({.op = CreateView, .ident = view, .view = {.queryText = "SELECT 1"}});
                }
              }
              return reply;
            });

  shelf.bug("cascade-drops-by-prefix",
            "A cascading drop also takes each sibling whose name starts the same.",
            {"call.bystanders-untouched", "namespace.drop-cascade"}, {DropNamespace},
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (call.cascade && isTrue(reply)) {
                for (const Namespace& sibling : inner.children(parentOf(call.ns))) {
                  if (sibling.back().starts_with(call.ns.back())) {
                    inner({.op = DropNamespace, .ns = sibling, .cascade = true});
                  }
                }
              }
              return reply;
            });

  shelf.bug("recreated-namespace-inherits-properties",
            "A cascading drop leaves the properties for the next namespace of that name.",
            {"namespace.keeps-properties", "namespace.create", "namespace.drop-cascade"},
            {CreateNamespace, DropNamespace}, [](Inner& inner, Call& call) {
              const Identifier key{call.ns, ""};
              if (call.op == CreateNamespace) {
                call.properties.merge(recall<Properties>(inner, key).value_or(Properties()));
              } else if (call.cascade && inner.hasNamespace(call.ns)) {
                inner.notes.replies[key] = inner(LoadNamespaceMetadata, call.ns);
              }
              return inner(call);
            });

  shelf.bug("second-namespace-drop-says-true",
            "Dropping a namespace that was dropped says true again.", {"namespace.drop-missing"},
            {DropNamespace}, [](Inner& inner, Call& call) {
              return edited<bool>(inner(call), [&](bool& dropped) {
                if (dropped) {
                  inner.notes.markedNamespaces.insert(call.ns);
                }
                dropped = inner.notes.markedNamespaces.contains(call.ns);
              });
            });

  shelf.bug("emptiness-check-misses-children",
            "A namespace that holds only namespaces is dropped without cascade.",
            {"namespace.drop-non-empty"}, {DropNamespace}, [](Inner& inner, Call& call) {
              call.cascade =
                  call.cascade || (inner.tables(call.ns).empty() && inner.views(call.ns).empty());
              return inner(call);
            });

  shelf.bug("cascade-stops-after-50-tables",
            "A cascading drop removes one page of 50 tables, and says true.",
            {"namespace.drop-cascade", "namespace.exists"}, {DropNamespace},
            [](Inner& inner, Call& call) {
              const Idents tables = inner.tables(call.ns);
              if (!call.cascade || tables.size() <= 50) {
                return inner(call);
              }
              for (std::size_t index = 0; index < 50; ++index) {
                inner(DropTable, tables[index]);
              }
              return Reply::ok(true);
            });

  shelf.bug("cascade-leaves-cached-tables",
            "A table that was looked for still exists after a cascading drop.",
            {"namespace.drop-cascade", "table.exists"}, kEveryOp, [](Inner& inner, Call& call) {
              return throughCache(inner, call, TableExists, staleIf(call.op == DropNamespace));
            });

  shelf.bug("namespace-drop-takes-table-of-its-name",
            "A nested namespace shares a folder with the table of its name, and takes it along.",
            {"call.bystanders-untouched", "namespace.drop", "namespace.drop-cascade"},
            {DropNamespace}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (isTrue(reply)) {
                inner(DropTable, Identifier{parentOf(call.ns), call.ns.back()});
              }
              return reply;
            });

  shelf.bug(
      "refused-drop-clears-namespace-properties",
      "A drop deletes a namespace's properties before it finds that it is not empty.",
      {"call.failure-changes-nothing", "namespace.drop-non-empty", "namespace.keeps-properties"},
      {DropNamespace}, deletingPropertiesBeforeTheCheck);
}

}  // namespace catspec::faulty
