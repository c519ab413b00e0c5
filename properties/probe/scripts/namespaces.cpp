#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/roles.h"
#include "catspec/model/rules/rules.h"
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
  const Dialect dialect = prober.info().dialect;
  if (!describe(dialect).nestsNamespaces || !prober.session().offers(Op::CreateNamespace)) {
    prober.doubt(Choice::Nesting);
  } else if (prober.ask(Choice::Nesting, on(Op::CreateNamespace, {"a", "b"}))) {
    prober.ask(on(Op::ListNamespaces, {"a"}));
  }
  if (describe(Rule::RestUpdateAndRemove).isIn(dialect)) {
    const std::string key(spec::kUpdateAndRemoveKey);
    prober.ask(
        {.op = Op::AlterNamespace,
         .ns = {"a"},
         .changes = {setProperty(key, "v"), {.kind = ChangeKind::RemoveProperty, .key = key}}});
  }
  if (!describe(dialect).hasCascade) {
    return;
  }
  prober.ask(create(Op::CreateTable, home("t")));
  prober.ask({.op = Op::DropNamespace, .ns = {"a"}, .cascade = true});
  prober.ask(on(Op::NamespaceExists, {"a"}));
}

void missingNamespaces(Prober& prober) {
  const Namespace missing{"c"};
  for (const Op op : plainReadsOfNamespaces()) {
    if (op != Op::NamespaceExists && op != Op::ListNamespaces) {
      prober.ask(on(op, missing));
    }
  }
  prober.ask(on(Op::DropNamespace, missing));
  if (describe(prober.info().dialect).nestsNamespaces) {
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
