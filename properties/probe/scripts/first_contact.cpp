#include "catspec/properties/probe/scripts/scripts.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {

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
  for (const Op op :
       {Op::LoadTable, Op::TableExists, Op::LoadRelation, Op::InvalidateTable, Op::LoadTableSchema,
        Op::GetTableLocation, Op::GetTableFileSystem, Op::ListSnapshots}) {
    prober.ask(at(op, home("t")));
  }
  for (const Op op : {Op::LoadView, Op::ViewExists, Op::InvalidateView}) {
    prober.ask(at(op, home("v")));
  }
  for (const Op op : {Op::NamespaceExists, Op::ListTables, Op::ListViews, Op::ListTableSummaries,
                      Op::ListRelationSummaries, Op::GetDatabaseLocation}) {
    prober.ask(on(op, kWithinAlias));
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
  for (const Op op : {Op::Name, Op::DefaultNamespace, Op::UseNullableQuerySchema, Op::GetRootPath,
                      Op::GetOptions, Op::GetFileSystem, Op::SupportsVersionManagement}) {
    prober.ask({.op = op});
  }
  prober.ask({.op = Op::Option, .name = asciiUpper(kProbeOption)});
  if (prober.ask({.op = Op::Capabilities})) {
    if (const auto* capabilities = prober.last().reply->get<std::vector<std::string>>()) {
      prober.session().capabilities = *capabilities;
    }
  }
  for (const Op op : {Op::Name, Op::DefaultNamespace, Op::Capabilities, Op::UseNullableQuerySchema,
                      Op::GetRootPath, Op::GetFileSystem, Op::SupportsVersionManagement}) {
    prober.ask({.op = op});
  }
}

}  // namespace catspec::probing
