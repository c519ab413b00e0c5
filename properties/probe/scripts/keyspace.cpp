#include "catspec/properties/probe/scripts/scripts.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {
namespace {

/// The operations of one kind of relation.
struct Verbs {
  Op create, exists, load, list, rename, drop;
};
constexpr Verbs kTableVerbs{Op::CreateTable, Op::TableExists, Op::LoadTable,
                            Op::ListTables,  Op::RenameTable, Op::DropTable};
constexpr Verbs kViewVerbs{Op::CreateView, Op::ViewExists, Op::LoadView,
                           Op::ListViews,  Op::RenameView, Op::DropView};

/// Puts a relation into a missing namespace and, if that works, sees what becomes of the namespace.
void implyWith(Prober& prober, const Verbs& verbs, const Call& call, const Identifier& placed) {
  if (prober.ask(call)) {
    prober.ask(on(Op::NamespaceExists, placed.ns));
    prober.ask(at(verbs.drop, placed));
    if (!prober.ask(on(Op::NamespaceExists, placed.ns))) {
      prober.ask(on(verbs.list, placed.ns));
    }
  }
}

void renamesAndImpliedParents(Prober& prober, const Verbs& verbs) {
  if (!prober.session().offers(verbs.create)) {
    return;
  }
  prober.enterHome();
  prober.ask(create(verbs.create, home("t")));
  prober.ask(rename(verbs.rename, home("t"), home("u")));
  prober.ask(at(verbs.load, home("u")));
  prober.ask(rename(verbs.rename, home("u"), home("u")));
  prober.ask(on(Op::CreateNamespace, {"b"}));
  const Identifier moved{{"b"}, "u"};
  const bool moves = prober.ask(rename(verbs.rename, home("u"), moved));
  if (!prober.ownsNamespaces()) {
    return;
  }
  prober.ask(at(verbs.load, moves ? moved : home("u")));
  implyWith(prober, verbs, create(verbs.create, {{"c"}, "t"}), {{"c"}, "t"});
  if (moves) {
    implyWith(prober, verbs, rename(verbs.rename, moved, {{"d"}, "w"}), {{"d"}, "w"});
  }
}

}  // namespace

void tableRenames(Prober& prober) { renamesAndImpliedParents(prober, kTableVerbs); }

void viewRenames(Prober& prober) { renamesAndImpliedParents(prober, kViewVerbs); }

void letterCase(Prober& prober) {
  const Verbs& verbs = prober.session().offers(Op::CreateTable) ? kTableVerbs : kViewVerbs;
  prober.enterHome();
  prober.ask(create(verbs.create, home("t")));
  prober.ask(at(verbs.load, home("T")));
  prober.ask(create(verbs.create, home("Uu"), {column("Xx")}));
  prober.ask(on(verbs.list, kWithinAlias));
  prober.ask(at(verbs.load, home("Uu")));
  prober.ask(alter(home("t"), {addColumn({"X"})}));
  prober.ask(on(Op::NamespaceExists, {"A"}));
  prober.ask(on(Op::CreateNamespace, {"Bb"}));
  prober.ask(on(Op::ListNamespaces, {}));
}

void preconditions(Prober& prober) {
  prober.enterHome();
  prober.ask(create(Op::CreateTable, home("t"), {column("x"), column("y")}));
  prober.ask(create(Op::CreateView, home("v")));
  prober.enterHome();
  for (const Verbs& verbs : {kTableVerbs, kViewVerbs}) {
    prober.ask(at(verbs.load, home("u")));
    prober.ask(at(verbs.drop, home("u")));
    prober.ask(rename(verbs.rename, home("u"), home("w")));
    prober.ask(create(verbs.create, home(verbs.create == Op::CreateTable ? "t" : "v")));
  }
  prober.ask(at(Op::PurgeTable, home("u")));
  prober.ask(alter(home("u"), {setProperty("k", "v")}));
  for (const Change& forbidden :
       {addColumn({"x"}), addColumn({"x", "f"}),
        Change{.kind = ChangeKind::DeleteColumn, .field = {"z"}},
        Change{.kind = ChangeKind::RenameColumn, .field = {"x"}, .newName = "y"},
        Change{.kind = ChangeKind::UpdateColumnPosition,
               .field = {"x"},
               .position = ColumnPosition{"z"}}}) {
    prober.ask(alter(home("t"), {forbidden}));
  }
  prober.ask(at(Op::LoadTable, home("t")));
}

}  // namespace catspec::probing
