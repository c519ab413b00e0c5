#include "catspec/model/spec/rest_checks.h"
#include "catspec/properties/probe/scripts/scripts.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {

void namespaces(Prober& prober) {
  if (!prober.ownsNamespaces()) {
    return;
  }
  prober.enterHome();
  if (prober.ask(on(Op::CreateNamespace, {"c"}))) {
    prober.ask(on(Op::DropNamespace, {"c"}));
  }
  prober.ask(on(Op::LoadNamespaceMetadata, {"a"}));
  if (prober.ask({.op = Op::AlterNamespace, .ns = {"a"}, .changes = {setProperty("k", "v")}})) {
    prober.ask(on(Op::LoadNamespaceMetadata, {"a"}));
  }
  prober.ask({.op = Op::CreateNamespace, .ns = {"b"}, .properties = {{"k", "w"}}});
  prober.ask(on(Op::LoadNamespaceMetadata, {"b"}));
  if (prober.ask({.op = Op::AlterNamespace,
                  .ns = {"b"},
                  .changes = {{.kind = ChangeKind::RemoveProperty, .key = "k"}}})) {
    prober.ask(on(Op::LoadNamespaceMetadata, {"b"}));
  }
  prober.ask(on(Op::DropNamespace, {"b"}));
  if (prober.info().dialect == Dialect::Paimon || !prober.session().offers(Op::CreateNamespace)) {
    prober.doubt(Choice::Nesting);
  } else if (prober.ask(Choice::Nesting, on(Op::CreateNamespace, {"a", "b"}))) {
    prober.ask(on(Op::ListNamespaces, {"a"}));
  }
  if (prober.info().dialect == Dialect::IcebergRest) {
    const std::string key(spec::kUpdateAndRemoveKey);
    prober.ask(
        {.op = Op::AlterNamespace,
         .ns = {"a"},
         .changes = {setProperty(key, "v"), {.kind = ChangeKind::RemoveProperty, .key = key}}});
    return;
  }
  prober.ask(create(Op::CreateTable, home("t")));
  prober.ask({.op = Op::DropNamespace, .ns = {"a"}, .cascade = true});
  prober.ask(on(Op::NamespaceExists, {"a"}));
}

void missingNamespaces(Prober& prober) {
  const Namespace missing{"c"};
  for (const Op op :
       {Op::LoadNamespaceMetadata, Op::ListTables, Op::ListViews, Op::ListTableSummaries,
        Op::ListRelationSummaries, Op::GetDatabaseLocation, Op::DropNamespace}) {
    prober.ask(on(op, missing));
  }
  if (prober.info().dialect != Dialect::Paimon) {
    prober.ask(on(Op::ListNamespaces, missing));
  }
  prober.ask({.op = Op::AlterNamespace, .ns = missing, .changes = {setProperty("k", "v")}});
  prober.ask(on(Op::NamespaceExists, missing));
  if (prober.choices().is(Choice::Nesting, way::kYes) &&
      prober.ask(on(Op::CreateNamespace, {"d", "b"}))) {
    prober.ask(on(Op::NamespaceExists, {"d"}));
    prober.ask(on(Op::DropNamespace, {"d", "b"}));
    prober.ask(on(Op::NamespaceExists, {"d"}));
  }
}

void nonEmptyNamespaces(Prober& prober) {
  for (const Call& content :
       {create(Op::CreateTable, {{"b"}, "t"}), create(Op::CreateView, {{"c"}, "v"}),
        on(Op::CreateNamespace, {"d", "b"})}) {
    const Namespace ns{content.op == Op::CreateNamespace ? content.ns[0] : content.ident.ns[0]};
    const bool possible =
        content.op != Op::CreateNamespace || prober.choices().is(Choice::Nesting, way::kYes);
    if (possible && prober.session().offers(content.op) &&
        prober.ask(on(Op::CreateNamespace, ns)) && prober.ask(content)) {
      prober.ask(on(Op::DropNamespace, ns));
    }
  }
}

}  // namespace catspec::probing
