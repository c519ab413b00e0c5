// Bugs in views.
#include <algorithm>
#include <iterator>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply committingUnderOldNameToo(Inner& inner, Call& call) {
  const bool existed = inner.hasView(call.ident);
  Reply reply = inner(call);
  if (reply.error) {
    return reply;
  }
  if (call.op == RenameView) {
    inner.notes.replies[call.to] = Reply::ok(Idents{call.ident});
  } else if (!existed) {
    inner.notes.replies.erase(call.ident);
  } else if (const auto oldName = recall<Idents>(inner, call.ident)) {
    call.ident = oldName->front();
    inner.as(CreateView, call);
  }
  return reply;
}

}  // namespace

void addViewBugs(Shelf& shelf) {
  shelf.bug("view-in-place-of-dropped-table-is-lost",
            "A view created where a table was dropped is not stored.",
            {"view.create", "view.exists", "view.load", "view.list"}, {DropTable, CreateView},
            [](Inner& inner, Call& call) {
              Reply reply = markIfDone(inner, call.ident, call.op == DropTable, inner(call));
              if (call.op == CreateView && !reply.error && isMarked(inner, call.ident)) {
                inner(DropView, call.ident);
              }
              return reply;
            });

  shelf.bug("replace-view-merges-properties",
            "replaceView keeps the old properties that the new view lacks.",
            {"view.replace", "view.keeps-properties"}, {ReplaceView}, [](Inner& inner, Call& call) {
              call.view.properties.merge(inner.view(call.ident).properties);
              return inner(call);
            });

  shelf.bug("replace-creates-missing-view", "replaceView creates a view that is missing.",
            {"view.replace-missing"}, {ReplaceView}, [](Inner& inner, Call& call) {
              const Reply reply = inner.as(CreateOrReplaceView, call);
              return reply.error ? inner(call) : reply;
            });

  shelf.bug("create-or-replace-keeps-old-columns",
            "createOrReplaceView replaces all of a view but its columns.",
            {"view.create-or-replace", "view.keeps-definition"}, {CreateOrReplaceView},
            [](Inner& inner, Call& call) {
              if (inner.hasView(call.ident)) {
                call.view.columns = inner.view(call.ident).columns;
              }
              return inner(call);
            });

  shelf.bug("view-name-is-split-at-dot",
            "A view with a dot in its name can be created and not loaded.",
            {"view.load", "view.create"}, {LoadView}, [](Inner& inner, Call& call) {
              return call.ident.name.contains('.') ? fail(NoSuchView) : inner(call);
            });

  shelf.bug("missing-view-says-no-such-table", "loadView passes on the error of loadRelation.",
            {"view.load-missing"}, {LoadView}, [](Inner& inner, Call& call) {
              return inner.hasRelation(call.ident) ? inner(call) : fail(NoSuchTable);
            });

  shelf.bug("view-listing-reaches-down", "listViews also gives the views one namespace down.",
            {"view.list"}, {ListViews}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [&](Idents& listed) {
                for (const Namespace& child : inner.children(call.ns)) {
                  std::ranges::copy(inner.views(child), std::back_inserter(listed));
                }
              });
            });

  shelf.bug("view-repeats-at-page-boundary",
            "The last view of a full page of 10 starts the next page too.",
            {"listing.no-duplicates", "view.list"}, {ListViews}, [](Inner& inner, Call& call) {
              return edited<Idents>(inner(call), [](Idents& listed) {
                if (listed.size() > 10) {
                  listed.push_back(listed[9]);
                }
              });
            });

  shelf.bug("rename-view-loses-sql-configs", "A renamed view loses its SQL settings.",
            {"view.rename", "view.rename-across-namespaces", "view.keeps-definition"}, {RenameView},
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (!reply.error) {
                View renamed = inner.view(call.to);
                renamed.sqlConfigs.clear();
                inner({.op = ReplaceView, .ident = call.to, .view = renamed});
              }
              return reply;
            });

  shelf.bug("moved-view-replaces-target",
            "A view that moves to another namespace replaces the view of that name.",
            {"view.rename-onto-existing"}, {RenameView}, [](Inner& inner, Call& call) {
              if (movesAcross(call) && inner.hasView(call.ident)) {
                inner(DropView, call.to);
              }
              return inner(call);
            });

  shelf.bug("failed-view-rename-loses-view",
            "A rename into a missing namespace fails after it has deleted the view.",
            {"call.failure-changes-nothing", "view.rename-missing-namespace"}, {RenameView},
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (reply.error == NoSuchNamespace) {
                inner(DropView, call.ident);
              }
              return reply;
            });

  shelf.bug("replaced-view-survives-a-drop",
            "Dropping a view that was replaced says true and leaves it there.",
            {"view.drop", "view.exists", "view.load-missing", "view.list"}, {ReplaceView, DropView},
            [](Inner& inner, Call& call) {
              if (call.op == DropView && inner.notes.marked.erase(call.ident) > 0) {
                return inner(ViewExists, call.ident);
              }
              return markIfDone(inner, call.ident, call.op == ReplaceView, inner(call));
            });

  shelf.bug("view-column-comments-are-lost", "A view's columns lose their comments.",
            {"view.keeps-definition"}, {CreateView}, [](Inner& inner, Call& call) {
              for (Column& column : call.view.columns) {
                column.comment.reset();
              }
              return inner(call);
            });

  shelf.bug("view-shows-namespace-properties",
            "A loaded view shows its namespace's properties among its own.",
            {"view.keeps-properties", "view.load"}, {LoadView}, [](Inner& inner, Call& call) {
              return edited<View>(inner(call), [&](View& view) {
                view.properties.merge(inner.properties(call.ident.ns));
              });
            });

  shelf.bug("moved-view-stays-listed",
            "A listing that was read keeps a view that has moved to another namespace.",
            {"view.rename-across-namespaces", "view.list", "view.rename"}, kEveryOp,
            [](Inner& inner, Call& call) {
              return throughCache(inner, call, ListViews,
                                  staleIf(call.op == RenameView && movesAcross(call)));
            });

  shelf.bug("nested-create-view-replaces", "Two levels down, createView replaces a view.",
            {"view.create-existing"}, {CreateView}, [](Inner& inner, Call& call) {
              return call.ident.ns.size() > 1 ? inner.as(CreateOrReplaceView, call) : inner(call);
            });

  shelf.bug(
      "view-in-missing-namespace-is-lost",
      "Creating a view in a missing namespace succeeds and makes nothing.",
      {"view.create-missing-namespace", "view.create", "view.exists", "namespace.parents-exist"},
      {CreateView}, [](Inner& inner, Call& call) {
        return onError(inner(call), NoSuchNamespace, Reply::ok(call.view));
      });

  shelf.bug(
      "create-or-replace-leaves-cached-view",
      "A view that was loaded is still served after createOrReplaceView.",
      {"view.create-or-replace", "view.load", "view.keeps-definition", "view.keeps-properties"},
      kEveryOp, [](Inner& inner, Call& call) {
        return throughCache(inner, call, LoadView,
                            staleIf(call.op == CreateOrReplaceView && inner.hasView(call.ident)));
      });

  shelf.bug("view-exists-ignores-case", "viewExists alone ignores the case of a name.",
            {"view.exists"}, {ViewExists}, [](Inner& inner, Call& call) {
              return Reply::ok(
                  std::ranges::any_of(inner.views(call.ident.ns), [&](const Identifier& view) {
                    return lowered(view.name) == lowered(call.ident.name);
                  }));
            });

  shelf.bug("views-of-missing-namespace-wrong-error",
            "A missing namespace is reported as a missing view.", {"view.list-missing-namespace"},
            {ListViews}, [](Inner& inner, Call& call) {
              return onError(inner(call), NoSuchNamespace, fail(NoSuchView));
            });

  shelf.bug(
      "view-rename-can-be-repeated", "Renaming a missing view succeeds if a view has the new name.",
      {"view.rename-missing"}, {RenameView}, [](Inner& inner, Call& call) {
        return !inner.hasRelation(call.ident) && inner.hasView(call.to) ? Reply::ok() : inner(call);
      });

  shelf.bug("self-rename-drops-view", "Renaming a view to its own name succeeds and deletes it.",
            {"view.rename-onto-itself", "view.exists", "view.load"}, {RenameView},
            [](Inner& inner, Call& call) {
              return call.ident == call.to && isTrue(inner(DropView, call.ident)) ? Reply::ok()
                                                                                  : inner(call);
            });

  shelf.bug("view-rename-falls-back-to-own-namespace",
            "A view that is renamed into a missing namespace stays in its own.",
            {"view.rename-missing-namespace", "namespace.parents-exist",
             "view.rename-across-namespaces", "view.rename"},
            {RenameView}, [](Inner& inner, Call& call) {
              if (!inner.hasNamespace(call.to.ns)) {
                call.to.ns = call.ident.ns;
              }
              return inner(call);
            });

  shelf.bug("drop-of-old-view-name-says-true",
            "Dropping the name that a view was renamed from says true.", {"view.drop-missing"},
            {RenameView, DropView}, [](Inner& inner, Call& call) {
              const Reply reply = markIfDone(inner, call.ident, call.op == RenameView, inner(call));
              return call.op == DropView && !inner.hasTable(call.ident) &&
                             inner.notes.marked.erase(call.ident) > 0
                         ? Reply::ok(true)
                         : reply;
            });

  shelf.bug("invalidate-undoes-replace",
            "invalidateView goes back to the view as it was before replaceView.",
            {"view.invalidate", "view.replace", "view.keeps-definition", "view.keeps-properties"},
            {ReplaceView, InvalidateView}, [](Inner& inner, Call& call) {
              if (call.op == ReplaceView) {
                inner.notes.replies[call.ident] = inner(LoadView, call.ident);
              } else if (const auto old = recall<View>(inner, call.ident)) {
                inner({.op = ReplaceView, .ident = call.ident, .view = *old});
              }
              return inner(call);
            });

  shelf.bug("view-namespace-is-cut-to-one-level",
            "A view keeps only the first level of its current namespace.",
            {"view.keeps-definition"}, {CreateView}, [](Inner& inner, Call& call) {
              if (call.view.currentNamespace.size() > 1) {
                call.view.currentNamespace.resize(1);
              }
              return inner(call);
            });

  shelf.bug(
      "replace-with-same-query-is-skipped",
      "A new view with the query text of the old is taken for no change, and is not stored.",
      {"view.replace", "view.create-or-replace", "view.keeps-definition", "view.keeps-properties"},
      {ReplaceView, CreateOrReplaceView}, [](Inner& inner, Call& call) {
        const bool same =
            inner.hasView(call.ident) && inner.view(call.ident).queryText == call.view.queryText;
        return same ? Reply::ok(call.view) : inner(call);
      });

  shelf.bug("replace-revives-old-view-name",
            "Replacing a view that was renamed also stores it under its old name, if that is free.",
            {"call.bystanders-untouched", "view.rename", "view.rename-across-namespaces",
             "view.replace", "view.create-or-replace"},
            {CreateView, RenameView, ReplaceView, CreateOrReplaceView}, committingUnderOldNameToo);
}

}  // namespace catspec::faulty
