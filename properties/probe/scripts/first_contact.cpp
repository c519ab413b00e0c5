#include "catspec/model/contract/roles.h"
#include "catspec/properties/probe/scripts/scripts.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {
namespace {

/// Makes each plain read of the table `t` or the view `v`, and invalidates it.
void readEachWay(Prober& prober, Keyspace keyspace) {
  const bool ofViews = keyspace == Keyspace::Views;
  const Identifier ident = home(ofViews ? "v" : "t");
  for (const Op op : plainReadsOfRelations()) {
    // The script `definitions` makes the table that getFormatTable needs.
    if ((describe(op).keyspace == Keyspace::Views) == ofViews && op != Op::GetFormatTable) {
      prober.ask(at(op, ident));
    }
  }
  prober.ask(at(opFor(Role::Invalidates, keyspace), ident));
}

}  // namespace

void firstObjects(Prober& prober) {
  std::optional<Step> failure;
  const auto creates = [&](const Call& call) {
    const bool made = prober.ask(call);
    if (!made && prober.session().offers(call.op) &&
        (prober.ownsNamespaces() || call.op != Op::CreateNamespace) &&
        (!failure || failure->reply->error == ErrorClass::Unsupported)) {
      failure = prober.last();
    }
    return made;
  };
  prober.ask({.op = Op::Initialize});
  const bool hasNamespace = creates(on(Op::CreateNamespace, kWithinAlias));
  const bool hasTable = creates(create(Op::CreateTable, home("t")));
  const bool hasView = creates(create(Op::CreateView, home("v")));
  const bool hasRelations =
      prober.session().offers(Op::CreateTable) || prober.session().offers(Op::CreateView);
  if (!hasTable && !hasView && (hasRelations || !hasNamespace)) {
    prober.failedToCreate(failure.value_or(Step{
        {.op = Op::Initialize}, Reply::failure(ErrorClass::Unsupported, "it names no interface")}));
    return;
  }
  readEachWay(prober, Keyspace::Tables);
  prober.ask(at(Op::ListSnapshots, home("t")));
  readEachWay(prober, Keyspace::Views);
  for (const Op op : plainReadsOfNamespaces()) {
    // These two are left to the script `namespaces`, which knows whether the run may make them.
    if (op != Op::LoadNamespaceMetadata && op != Op::ListNamespaces) {
      prober.ask(on(op, kWithinAlias));
    }
  }
  prober.ask(on(Op::ListNamespaces, {}));
  prober.ask(create(Op::ReplaceView, home("v"), {column("y")}));
  prober.ask(create(Op::CreateOrReplaceView, home("v"), {column("z")}));
  Call like = create(Op::CreateTableLike, home("u"));
  like.source = home("t");
  prober.ask(like);
  prober.ask({.op = Op::LoadTable, .ident = home("t"), .writePrivileges = {"INSERT"}});
  prober.ask({.op = Op::Reopen});
  prober.ask(at(Op::PurgeTable, home("t")));
  prober.ask(at(Op::DropView, home("v")));
}

void controlCalls(Prober& prober) {
  std::vector<Call> calls;
  const auto works = [&](const Call& call) {
    const bool worked = prober.ask(call);
    if (worked) {
      calls.push_back(call);
    } else if (describe(call.op).takes(args::kTable | args::kProperties) &&
               prober.session().offers(call.op) && prober.session().failures.hasWorked(call.op) &&
               (isUnanswered(*prober.last().reply) || isObstructed(*prober.last().reply))) {
      prober.failedToCreate(prober.last());
    }
    return worked;
  };
  const bool hasNamespace = works(on(Op::CreateNamespace, kWithinAlias));
  if (works(create(Op::CreateTable, home("t")))) {
    works(at(Op::TableExists, home("t")));
    if (!works(at(Op::DropTable, home("t")))) {
      works(at(Op::PurgeTable, home("t")));
    }
  } else {
    works(on(Op::NamespaceExists, kWithinAlias));
  }
  if (hasNamespace) {
    works(on(Op::DropNamespace, kWithinAlias));
  }
  prober.session().health.controlCalls = std::move(calls);
}

void whatItSaysOfItself(Prober& prober) {
  for (const Op op : questionsAboutTheCatalog()) {
    if (op != Op::Option && op != Op::Capabilities) {
      prober.ask({.op = op});
    }
  }
  prober.ask({.op = Op::Option, .name = asciiUpper(kProbeOption)});
  if (prober.ask({.op = Op::Capabilities})) {
    if (const auto* capabilities = prober.last().reply->get<std::vector<std::string>>()) {
      prober.session().capabilities = *capabilities;
    }
  }
  for (const Op op : questionsAboutTheCatalog()) {
    // The options are held against `initialize`, so a second answer would show nothing more.
    if (op != Op::Option && op != Op::GetOptions) {
      prober.ask({.op = op});
    }
  }
}

}  // namespace catspec::probing
