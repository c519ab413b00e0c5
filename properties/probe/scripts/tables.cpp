#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/rules.h"
#include "catspec/properties/probe/scripts/scripts.h"
#include "catspec/properties/session/calls.h"

namespace catspec::probing {

void changes(Prober& prober) {
  const Identifier table = home("t");
  prober.enterHome();
  prober.ask(create(Op::CreateTable, table, {column("x"), column("y"), column("z")}));
  const auto tryChange = [&](const Change& change, bool offered = true) {
    if (!offered) {
      prober.doubt(acceptanceOf(change.kind));
    } else if (prober.ask(acceptanceOf(change.kind), alter(table, {change})) &&
               prober.last().reply->get<Table>() == nullptr) {
      prober.ask(at(Op::LoadTable, table));
    }
  };
  prober.ask(at(Op::LoadTable, table));
  tryChange(addColumn({"w"}));
  tryChange(setProperty("k", "v"));
  tryChange({.kind = ChangeKind::RemoveProperty, .key = "k"});
  tryChange(
      {.kind = ChangeKind::UpdateColumnType, .field = {"x"}, .type = DataType::atomic("long")});
  tryChange({.kind = ChangeKind::UpdateColumnNullability, .field = {"x"}});
  tryChange({.kind = ChangeKind::UpdateColumnComment, .field = {"x"}, .comment = "note"});
  tryChange(
      {.kind = ChangeKind::UpdateColumnPosition, .field = {"z"}, .position = ColumnPosition{}});
  tryChange({.kind = ChangeKind::RenameColumn, .field = {"y"}, .newName = "q"});
  tryChange({.kind = ChangeKind::DeleteColumn, .field = {"z"}});
  prober.ask(alter(table, {setProperty("k", "")}));
  prober.ask(
      alter(table, {{.kind = ChangeKind::DeleteColumn, .field = {"gone"}, .ifExists = true}}));
  prober.ask(Choice::Batches, alter(table, {addColumn({"f"}), addColumn({"g"})}));
  const auto has = [&](std::string_view capability, std::string_view feature) {
    return prober.session().takes(capability, feature);
  };
  tryChange({.kind = ChangeKind::UpdateColumnDefaultValue, .field = {"x"}, .defaultValue = "1"},
            has(catalog_capabilities::kDefaults, features::kColumnDetails));
  const bool constraints = has(catalog_capabilities::kConstraints, features::kConstraints);
  tryChange({.kind = ChangeKind::AddConstraint,
             .constraint = Constraint{.name = "c", .predicate = "x > 0", .enforced = true}},
            constraints);
  tryChange({.kind = ChangeKind::DropConstraint, .name = "c"}, constraints);
  tryChange({.kind = ChangeKind::ClusterBy, .columns = {{"x"}}}, canCluster(prober.info()));
  if (prober.session().offers(Op::ReloadTable)) {
    prober.ask(Choice::EntityTags, calls::at(Op::LoadTable, table));
  }
}

void batches(Prober& prober) {
  const auto goes = [&](ChangeKind kind, Ways way) {
    return prober.choices().is(acceptanceOf(kind), way);
  };
  if (!prober.choices().is(Choice::Batches, way::kYes) ||
      !goes(ChangeKind::SetProperty, way::kYes)) {
    return;
  }
  // A change that only this catalog refuses may get further than one that none can take.
  const std::vector<Change> valid{
      {.kind = ChangeKind::DeleteColumn, .field = {"y"}},
      {.kind = ChangeKind::RenameColumn, .field = {"y"}, .newName = "z"},
      {.kind = ChangeKind::UpdateColumnType, .field = {"y"}, .type = DataType::atomic("long")}};
  const auto lacking =
      std::ranges::find_if(valid, [&](const Change& it) { return goes(it.kind, way::kNo); });
  const Change refused = lacking != valid.end() ? *lacking : addColumn({"y"});
  // These come first, since they need all of the properties to be known.
  std::vector<std::vector<Change>> tried{{setProperty("m", "v"), refused},
                                         {refused, setProperty("n", "v")}};
  if (goes(ChangeKind::RemoveProperty, way::kYes)) {
    const Change remove{.kind = ChangeKind::RemoveProperty, .key = "k"};
    tried.insert(tried.end(), {{remove, setProperty("k", "v")}, {setProperty("k", "w"), remove}});
  }
  prober.enterHome();
  prober.ask(create(Op::CreateTable, home("t"), {column("x"), column("y")}));
  for (const std::vector<Change>& batch : tried) {
    prober.ask(alter(home("t"), batch));
    prober.ask(at(Op::LoadTable, home("t")));
  }
}

void returns(Prober& prober) {
  const Change remove{.kind = ChangeKind::DeleteColumn, .field = {"y"}};
  const Change there{.kind = ChangeKind::RenameColumn, .field = {"x"}, .newName = "z"};
  const Change back{.kind = ChangeKind::RenameColumn, .field = {"z"}, .newName = "x"};
  const auto isTaken = [&](const Change& change) {
    return prober.choices().is(acceptanceOf(change.kind), way::kYes);
  };
  if (!isTaken(remove) && !isTaken(there)) {
    return;
  }
  prober.enterHome();
  prober.ask(create(Op::CreateTable, home("t")));
  for (const std::vector<Change>& trip :
       {std::vector{addColumn({"y"}), remove, addColumn({"y"})}, std::vector{there, back}}) {
    for (const Change& change : trip) {
      if (!std::ranges::all_of(trip, isTaken) || !prober.ask(alter(home("t"), {change}))) {
        break;
      }
    }
  }
  prober.ask(at(Op::LoadTable, home("t")));
}

void definitions(Prober& prober) {
  prober.enterHome();
  std::size_t made = 0;
  const auto tryTable = [&](Choice observed, bool offered, const auto& enrich) {
    Call call = create(Op::CreateTable, home(serialName('t', made++)), {column("x"), column("y")});
    enrich(call.table);
    if (!offered) {
      prober.doubt(observed);
    } else if (prober.ask(observed, call)) {
      prober.ask(at(call.table.properties.contains("type") ? Op::GetFormatTable : Op::LoadTable,
                    call.ident));
    }
  };
  const Session& session = prober.session();
  tryTable(Choice::TableProperties, true, [](TableInfo& it) { it.properties["k"] = "v"; });
  tryTable(Choice::TableComments, true, [](TableInfo& it) { it.properties["comment"] = "note"; });
  tryTable(Choice::Partitioning, true,
           [](TableInfo& it) { it.partitioning = {{"identity", {{"y"}}}}; });
  tryTable(Choice::ColumnDetails,
           session.takes(catalog_capabilities::kDefaults, features::kColumnDetails),
           [](TableInfo& it) { it.columns[1].defaultValue = "1"; });
  tryTable(Choice::Constraints,
           session.takes(catalog_capabilities::kConstraints, features::kConstraints),
           [](TableInfo& it) {
             it.constraints = {{.name = "c", .predicate = "x > 0", .enforced = true}};
           });
  tryTable(Choice::Nothing, describe(Op::GetFormatTable).isIn(prober.info().dialect),
           [](TableInfo& it) { it.properties["type"] = "format-table"; });
  Call view = create(Op::CreateView, home("v"));
  view.view.properties["k"] = "v";
  if (prober.ask(Choice::ViewProperties, view)) {
    prober.ask(at(Op::LoadView, view.ident));
  }
}

void history(Prober& prober) {
  const Identifier table = home("t");
  prober.enterHome();
  prober.ask(create(Op::CreateTable, table));
  prober.ask(at(Op::CommitData, table));
  prober.ask({.op = Op::CreateBranch, .ident = table, .branch = "b"});
  Table loaded;
  if (prober.ask(at(Op::LoadTable, table)) && prober.last().reply->get<Table>() != nullptr) {
    loaded = *prober.last().reply->get<Table>();
  }
  for (const Choice observed : {Choice::TableIds, Choice::ColumnIds, Choice::TableVersions,
                                Choice::MetadataColumns, Choice::Locations}) {
    if (!prober.session().withdrawn().contains(Op::LoadTable)) {
      prober.doubt(observed);
    }
  }
  if (!describe(prober.info().dialect).hasLoadModes) {
    return;
  }
  constexpr Micros kFarFuture = 4'000'000'000'000'000;
  prober.ask(Choice::TravelByVersion,
             {.op = Op::LoadTable, .ident = table, .version = loaded.version.value_or("1")});
  prober.ask(
      Choice::TravelByTimestamp,
      {.op = Op::LoadTable, .ident = table, .timestamp = loaded.timestamp.value_or(kFarFuture)});
  prober.ask(Choice::ChangelogVersions,
             {.op = Op::LoadChangelog, .ident = table, .context = ChangelogContext{}});
  prober.ask(Choice::Evolution,
             {.op = Op::SupportsColumnChange, .ident = table, .changes = {addColumn({"y"})}});
  if (!loaded.metadataColumns.empty()) {
    const std::string& name = loaded.metadataColumns.front().name;
    prober.ask({.op = Op::PruneColumns, .ident = table, .projection = {{"x"}, {{name, name}}}});
  }
  if (!prober.session().offers(Op::CreateFunction)) {
    prober.doubt(Choice::Functions);
    prober.ask(calls::on(Op::ListFunctions, {}));
    prober.ask(calls::on(Op::ListFunctions, {"system"}));
  }
  if (prober.ask(at(Op::HoldTable, table))) {
    prober.ask({.op = Op::HeldTable});
  }
  prober.ask(at(Op::DropTable, table));
  prober.ask({.op = Op::LoadTable, .ident = table, .version = loaded.version.value_or("1")});
  prober.ask(
      {.op = Op::LoadTable, .ident = table, .timestamp = loaded.timestamp.value_or(kFarFuture)});
  prober.ask({.op = Op::LoadChangelog, .ident = table, .context = ChangelogContext{}});
}

}  // namespace catspec::probing
