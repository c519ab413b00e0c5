// Bugs in creating, finding, listing and altering namespaces.
#include <algorithm>
#include <iterator>
#include <utility>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/implied_parents.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply reparsingProperties(Inner& inner, Call& call) {
  Changes cuts;
  for (const auto& [key, value] : inner.properties(call.ns)) {
    cuts.push_back({.key = key, .value = value.substr(0, value.find_first_of(",="))});
  }
  call.changes.insert(call.changes.begin(), cuts.begin(), cuts.end());
  return inner(call);
}

}  // namespace

void addNamespaceBugs(Shelf& shelf) {
  shelf.bug(
      "namespace-exists-by-prefix",
      "A namespace seems to exist if its name starts that of one with a table.",
      {"namespace.exists", "namespace.drop"}, {NamespaceExists}, [](Inner& inner, Call& call) {
        for (const Namespace& sibling : inner.children(parentOf(call.ns))) {
          if (dotted(sibling).starts_with(dotted(call.ns)) && !inner.tables(sibling).empty()) {
            return Reply::ok(true);
          }
        }
        return inner(call);
      });

  shelf.bug("underscore-matches-separator",
            "A listing reads the parent's name as a pattern, so a_b lists a.b.", {"namespace.list"},
            {ListNamespaces}, [](Inner& inner, Call& call) {
              if (call.ns.empty()) {
                return inner(call);
              }
              return edited<Namespaces>(inner(call), [&](Namespaces& listed) {
                for (const Namespace& sibling : inner.children(parentOf(call.ns))) {
                  for (const Namespace& nephew : inner.children(sibling)) {
                    if (sibling != call.ns && isLike(dotted(nephew), dotted(call.ns))) {
                      listed.push_back(nephew);
                    }
                  }
                }
              });
            });

  shelf.bug("implied-parent-does-not-exist",
            "A parent that was never created holds things and yet does not exist.",
            {"namespace.parents-exist", "namespace.create-missing-parent", "namespace.exists",
             "table.create-missing-namespace", "view.create-missing-namespace"},
            kEveryOp, [](Inner& inner, Call& call) {
              if (call.op == NamespaceExists && inner.notes.markedNamespaces.contains(call.ns)) {
                return Reply::ok(false);
              }
              return withImpliedParents(inner, call);
            });

  shelf.bug("orphan-namespace-is-lost",
            "Creating a namespace under a missing parent succeeds and makes nothing.",
            {"namespace.create-missing-parent", "namespace.create", "namespace.exists",
             "namespace.parents-exist"},
            {CreateNamespace}, [](Inner& inner, Call& call) {
              return onError(inner(call), NoSuchNamespace, Reply::ok());
            });

  shelf.bug("children-by-last-level", "A child namespace is listed without its parent's levels.",
            {"namespace.list", "namespace.parents-listed"}, {ListNamespaces},
            [](Inner& inner, Call& call) {
              return edited<Namespaces>(inner(call), [](Namespaces& listed) {
                for (Namespace& child : listed) {
                  child = Namespace{child.back()};
                }
              });
            });

  shelf.bug("missing-namespace-lists-siblings",
            "A missing nested namespace lists the children of its parent.",
            {"namespace.list-missing", "namespace.list"}, {ListNamespaces},
            [](Inner& inner, Call& call) {
              const Namespaces siblings =
                  call.ns.size() > 1 ? inner.children(parentOf(call.ns)) : Namespaces();
              return siblings.empty() ? inner(call)
                                      : onError(inner(call), NoSuchNamespace, Reply::ok(siblings));
            });

  shelf.bug("dropped-nested-name-stays-taken",
            "A nested namespace cannot be created again once it was dropped.",
            {"namespace.create", "namespace.drop"}, {CreateNamespace, DropNamespace},
            [](Inner& inner, Call& call) {
              if (call.op == CreateNamespace && inner.notes.markedNamespaces.contains(call.ns)) {
                return fail(NamespaceAlreadyExists);
              }
              Reply reply = inner(call);
              if (isTrue(reply) && call.ns.size() > 1) {
                inner.notes.markedNamespaces.insert(call.ns);
              }
              return reply;
            });

  shelf.bug("create-namespace-twice-with-properties",
            "Creating a namespace again succeeds if properties are given.",
            {"namespace.create-existing"}, {CreateNamespace}, [](Inner& inner, Call& call) {
              return call.properties.empty()
                         ? inner(call)
                         : onError(inner(call), NamespaceAlreadyExists, Reply::ok());
            });

  shelf.bug("child-inherits-properties",
            "A nested namespace shows its parent's properties among its own.",
            {"namespace.keeps-properties", "namespace.load", "namespace.alter",
             "call.bystanders-untouched"},
            {LoadNamespaceMetadata}, [](Inner& inner, Call& call) {
              return edited<Properties>(inner(call), [&](Properties& own) {
                own.merge(inner.properties(parentOf(call.ns)));
              });
            });

  shelf.bug(
      "dropped-namespace-metadata-is-cached", "Metadata that was read outlives its namespace.",
      {"namespace.load-missing", "namespace.drop", "namespace.drop-cascade"}, kEveryOp,
      [](Inner& inner, Call& call) {
        return throughCache(inner, call, LoadNamespaceMetadata, staleIf(call.op == DropNamespace));
      });

  shelf.bug("last-property-takes-namespace-along",
            "Removing the last property of an empty namespace deletes it.",
            {"namespace.alter", "namespace.exists", "namespace.load", "namespace.list"},
            {AlterNamespace}, [](Inner& inner, Call& call) {
              const bool hadProperties = !inner.properties(call.ns).empty();
              Reply reply = inner(call);
              if (hadProperties && inner.properties(call.ns).empty()) {
                inner(DropNamespace, call.ns);
              }
              return reply;
            });

  shelf.bug("alter-missing-namespace-crashes",
            "Altering a missing namespace ends in an error of no known class.",
            {"namespace.alter-missing"}, {AlterNamespace}, [](Inner& inner, Call& call) {
              return onError(inner(call), NoSuchNamespace, fail(Other));
            });

  shelf.bug(
      "namespace-alter-lost-on-reopen", "What alterNamespace adds is never written to the store.",
      {"store.reopen", "namespace.alter", "namespace.keeps-properties"},
      {AlterNamespace, DropNamespace, Reopen}, [](Inner& inner, Call& call) {
        if (call.op == AlterNamespace) {
          inner.notes.replies.try_emplace({call.ns, ""}, inner(LoadNamespaceMetadata, call.ns));
        }
        if (call.op == Reopen) {
          for (const auto& [key, stored] : std::exchange(inner.notes.replies, {})) {
            for (const auto& [name, value] : inner.properties(key.ns)) {
              if (!stored.error && !stored.get<Properties>()->contains(name)) {
                inner({.op = AlterNamespace, .ns = key.ns, .changes = {removal(name)}});
              }
            }
          }
        }
        Reply reply = inner(call);
        if (isTrue(reply)) {
          std::erase_if(inner.notes.replies,
                        [&](const auto& entry) { return isWithin(entry.first.ns, call.ns); });
        }
        return reply;
      });

  shelf.bug("namespace-listing-stops-at-25",
            "Below the root, only the first page of 25 namespaces is listed.",
            {"namespace.list", "namespace.parents-listed"}, {ListNamespaces},
            [](Inner& inner, Call& call) {
              return edited<Namespaces>(inner(call), [&](Namespaces& listed) {
                if (!call.ns.empty() && listed.size() > 25) {
                  listed.resize(25);
                }
              });
            });

  shelf.bug("implied-parent-is-not-listed",
            "A parent that was never created exists and is not listed.",
            {"namespace.parents-listed", "namespace.list", "namespace.create-missing-parent"},
            kEveryOp, [](Inner& inner, Call& call) {
              return edited<Namespaces>(withImpliedParents(inner, call), [&](Namespaces& listed) {
                std::erase_if(listed, [&](const Namespace& child) {
                  return inner.notes.markedNamespaces.contains(child);
                });
              });
            });

  shelf.bug("listing-includes-grandchildren",
            "Below the root, listNamespaces goes one level too deep.", {"namespace.list"},
            {ListNamespaces}, [](Inner& inner, Call& call) {
              return edited<Namespaces>(inner(call), [&](Namespaces& listed) {
                for (const Namespace& child : call.ns.empty() ? Namespaces() : listed) {
                  std::ranges::copy(inner.children(child), std::back_inserter(listed));
                }
              });
            });

  shelf.bug("child-listed-once-per-property",
            "A nested namespace is listed once for each of its properties.",
            {"listing.no-duplicates", "namespace.list"}, {ListNamespaces},
            [](Inner& inner, Call& call) {
              return edited<Namespaces>(inner(call), [&](Namespaces& listed) {
                for (const Namespace& child : call.ns.empty() ? Namespaces() : listed) {
                  const std::size_t rows = inner.properties(child).size();
                  listed.insert(listed.end(), rows > 1 ? rows - 1 : 0, child);
                }
              });
            });

  shelf.bug("child-named-like-parent-is-not-listed",
            "A listing leaves out the parent by its last level, and so a child of that name too.",
            {"namespace.list", "namespace.parents-listed", "namespace.create"}, {ListNamespaces},
            [](Inner& inner, Call& call) {
              return edited<Namespaces>(inner(call), [&](Namespaces& children) {
                std::erase_if(children, [&](const Namespace& child) {
                  return !call.ns.empty() && child.back() == call.ns.back();
                });
              });
            });

  shelf.bug("dotted-name-finds-nested-namespace",
            "The one level a.b exists if the two levels a and b do.", {"namespace.exists"},
            {NamespaceExists}, [](Inner& inner, Call& call) {
              const std::size_t dot =
                  call.ns.empty() ? std::string::npos : call.ns.back().rfind('.');
              if (dot != std::string::npos && !inner.hasNamespace(call.ns)) {
                call.ns.push_back(call.ns.back().substr(dot + 1));
                call.ns.end()[-2].resize(dot);
              }
              return inner(call);
            });

  shelf.bug("bare-nested-namespace-cannot-be-loaded",
            "A nested namespace without properties has no metadata to load.", {"namespace.load"},
            {LoadNamespaceMetadata}, [](Inner& inner, Call& call) {
              return call.ns.size() > 1 && inner.properties(call.ns).empty() ? fail(NoSuchNamespace)
                                                                             : inner(call);
            });

  shelf.bug("namespace-alter-cuts-other-values",
            "alterNamespace parses the stored properties, and ends each value at a comma or an =.",
            {"namespace.alter", "namespace.keeps-properties"}, {AlterNamespace},
            reparsingProperties);

  addNamespaceDropBugs(shelf);
}

}  // namespace catspec::faulty
