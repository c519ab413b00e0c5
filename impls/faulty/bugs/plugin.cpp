// Bugs in what a catalog says of itself.
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {

void addPluginBugs(Shelf& shelf) {
  shelf.bug("name-is-fixed", "The catalog goes by a name of its own.", {"plugin.name"}, {Name},
            [](Inner&, Call&) { return Reply::ok(std::string("spark_catalog")); });

  shelf.bug("options-are-case-sensitive",
            "An option is found only under the spelling that it was given in.",
            {"plugin.options-ignore-case"}, {Initialize, Option}, [](Inner& inner, Call& call) {
              if (call.op == Initialize) {
                inner.notes.replies[{}] = Reply::ok(call.options);
              }
              const Properties given = recall<Properties>(inner, {}).value_or(Properties());
              return call.op == Option && !given.contains(call.name) ? Reply::ok() : inner(call);
            });

  shelf.bug(
      "default-namespace-follows-creates",
      "The namespace that was created last becomes the default.", {"plugin.default-namespace"},
      {CreateNamespace, DefaultNamespace}, [](Inner& inner, Call& call) {
        Reply reply = inner(call);
        if (call.op == CreateNamespace && !reply.error) {
          inner.notes.markedNamespaces = {call.ns};
        }
        const auto& latest = inner.notes.markedNamespaces;
        return call.op == DefaultNamespace && !latest.empty() ? Reply::ok(*latest.begin()) : reply;
      });

  shelf.bug("capabilities-are-read-once",
            "The capabilities are handed out once, and are empty after that.",
            {"plugin.capabilities"}, {Capabilities}, [](Inner& inner, Call& call) {
              return inner.notes.count++ == 0 ? inner(call) : Reply::ok(Texts());
            });

  shelf.bug("both-kinds-without-relation-catalog",
            "It has tables and views, and is no RelationCatalog.",
            {"relation.required-for-both-kinds"}, {Initialize}, [](Inner& inner, Call& call) {
              return without(inner(call), {interfaces::kRelationCatalog});
            });

  shelf.bug("nullable-query-schema-flips-on-reopen",
            "The answer on nullable query schemas changes with each reopen.",
            {"plugin.nullable-query-schema", "store.reopen"}, {Reopen, UseNullableQuerySchema},
            [](Inner& inner, Call& call) {
              inner.notes.count += call.op == Reopen ? 1 : 0;
              return edited<bool>(inner(call),
                                  [&](bool& nullable) { nullable = inner.notes.count % 2 == 0; });
            });
}

}  // namespace catspec::faulty
