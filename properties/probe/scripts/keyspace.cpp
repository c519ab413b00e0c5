#include "catspec/model/contract/roles.h"
#include "catspec/properties/probe/scripts/scripts.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {
namespace {

/// Puts a relation into a missing namespace and, if that works, sees what becomes of the namespace.
void implyWith(Prober& prober, Keyspace keyspace, const Call& call, const Identifier& placed) {
  if (prober.ask(call)) {
    prober.ask(on(Op::NamespaceExists, placed.ns));
    prober.ask(at(opFor(Role::Drops, keyspace), placed));
    if (!prober.ask(on(Op::NamespaceExists, placed.ns))) {
      prober.ask(on(opFor(Role::Lists, keyspace), placed.ns));
    }
  }
}

void renamesAndImpliedParents(Prober& prober, Keyspace keyspace) {
  if (!prober.session().offers(opFor(Role::Creates, keyspace))) {
    return;
  }
  prober.enterHome();
  prober.ask(create(opFor(Role::Creates, keyspace), home("t")));
  prober.ask(rename(opFor(Role::Moves, keyspace), home("t"), home("u")));
  prober.ask(at(opFor(Role::Loads, keyspace), home("u")));
  prober.ask(rename(opFor(Role::Moves, keyspace), home("u"), home("u")));
  prober.ask(on(Op::CreateNamespace, {"b"}));
  const Identifier moved{{"b"}, "u"};
  const bool moves = prober.ask(rename(opFor(Role::Moves, keyspace), home("u"), moved));
  if (!prober.ownsNamespaces()) {
    return;
  }
  prober.ask(at(opFor(Role::Loads, keyspace), moves ? moved : home("u")));
  implyWith(prober, keyspace, create(opFor(Role::Creates, keyspace), {{"c"}, "t"}), {{"c"}, "t"});
  if (moves) {
    implyWith(prober, keyspace, rename(opFor(Role::Moves, keyspace), moved, {{"d"}, "w"}),
              {{"d"}, "w"});
  }
}

}  // namespace

void tableRenames(Prober& prober) { renamesAndImpliedParents(prober, Keyspace::Tables); }

void viewRenames(Prober& prober) { renamesAndImpliedParents(prober, Keyspace::Views); }

void letterCase(Prober& prober) {
  const Keyspace keyspace =
      prober.session().offers(Op::CreateTable) ? Keyspace::Tables : Keyspace::Views;
  prober.enterHome();
  prober.ask(create(opFor(Role::Creates, keyspace), home("t")));
  prober.ask(at(opFor(Role::Loads, keyspace), home("T")));
  prober.ask(create(opFor(Role::Creates, keyspace), home("Uu"), {column("Xx")}));
  prober.ask(on(opFor(Role::Lists, keyspace), kWithinAlias));
  prober.ask(at(opFor(Role::Loads, keyspace), home("Uu")));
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
  for (const Keyspace keyspace : kRelationKeyspaces) {
    prober.ask(at(opFor(Role::Loads, keyspace), home("u")));
    prober.ask(at(opFor(Role::Drops, keyspace), home("u")));
    prober.ask(rename(opFor(Role::Moves, keyspace), home("u"), home("w")));
    prober.ask(
        create(opFor(Role::Creates, keyspace), home(keyspace == Keyspace::Tables ? "t" : "v")));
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
