// Whole definitions of tables and views.
#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/properties/generate/contents.h"
#include "catspec/properties/session/calls.h"

namespace catspec {

std::span<const Namespace> viewNamespaces() {
  static const std::vector<Namespace> kNamespaces{{"a"}, {"b"}, {"a", "b"}, {"a.b"}};
  return kNamespaces;
}

Columns Contents::markedColumns() {
  Columns columns = fields(dice_.oneOf({0, 1, 2, 2, 3}) + richness_ / 2, 0);
  for (std::size_t count = sometimes(2) ? dice_.oneOf({12, 40, 110}) : 0; count > 0; --count) {
    columns.push_back(calls::column(calls::serialName('c', count)));
  }
  columns.insert(dice_.chance(50) ? columns.begin() : columns.end(), calls::column(marker()));
  return columns;
}

void Contents::addDetails(Column& column) {
  namespace can = catalog_capabilities;
  const auto takes = [&](std::string_view capability) {
    return session_.takes(capability, features::kColumnDetails) && allow(capability);
  };
  if (dice_.chance(55)) {
    const std::optional<std::string> value = literal(column.type);
    column.defaultValue = value && takes(can::kDefaults) ? value : std::nullopt;
  } else if (column.type.name == "integer" && takes(can::kGenerated)) {
    column.generationExpression = "1 + 1";
  } else if (column.type.name == "long" && takes(can::kIdentity)) {
    column.identity = {dice_.oneOf({1, 100}), dice_.oneOf({1, 5, -1}), dice_.chance(50)};
  }
}

void Contents::addPartitioning(TableInfo& table) {
  const bool takesArguments = session_.info().hasFeature(features::kTransforms);
  const bool identityOnly = !describe(session_.info().dialect).hasTransforms;
  const Columns& columns = table.columns;
  std::size_t start = dice_.below(columns.size());
  if (const char* const type = dice_.oneOf({"date", "timestamp", "timestamp"});
      !identityOnly && dice_.chance(30) && allow("type", type)) {
    start = columns.size();
    table.columns.push_back(calls::column("ts", type));
  }
  const std::size_t wanted = std::min<std::size_t>(dice_.chance(35) ? 2 : 1, columns.size() - 1);
  for (std::size_t offset = 0; offset < columns.size() && table.partitioning.size() < wanted;
       ++offset) {
    // Backwards, so that the order of the transforms is not that of the columns.
    const Column& column = columns[(start + columns.size() - offset) % columns.size()];
    const std::string& type = column.type.name;
    Transform transform{"identity", {{column.name}}};
    if (!identityOnly && (type == "date" || type == "timestamp")) {
      transform.name = dice_.oneOf({"years", "months", type == "date" ? "days" : "hours",
                                    dice_.chance(50) && type != "date" ? "hours" : "days"});
    } else if (type != "integer" && type != "long" && type != "string") {
      continue;
    } else if (!identityOnly && takesArguments && dice_.chance(35)) {
      transform.name = dice_.oneOf({"bucket", "bucket", "truncate"});
      transform.arguments = {dice_.oneOf({4, 16, 100})};
    }
    if (allow("transform", transform.name)) {
      table.partitioning.push_back(std::move(transform));
    }
  }
}

void Contents::addPrimaryKeys(TableInfo& table) {
  if (describe(Op::GetFormatTable).isIn(session_.info().dialect) && dice_.chance(12) &&
      allow("format table")) {
    // Such a table has no keys.
    table.properties["type"] = "format-table";
    return;
  }
  if (dice_.chance(45)) {
    for (std::size_t count = dice_.oneOf({1, 1, 2, 3}); count > 0; --count) {
      const std::string& name = dice_.pick(table.columns).name;
      if (std::ranges::count(table.primaryKeys, name) == 0) {
        table.primaryKeys.push_back(name);
      }
    }
    // The usual table has its partition keys in its primary key.
    for (const Transform& transform :
         std::span(table.partitioning).first(dice_.chance(70) ? table.partitioning.size() : 0)) {
      if (const std::string& name = transform.columns[0][0];
          std::ranges::count(table.primaryKeys, name) == 0) {
        table.primaryKeys.push_back(name);
      }
    }
  }
  if (dice_.chance(12)) {
    const std::string key = dice_.chance(40) ? "nowhere" : dice_.pick(table.columns).name;
    for (std::size_t count = dice_.oneOf({1, 2}); count > 0; --count) {
      if (dice_.chance(50)) {
        table.primaryKeys.push_back(key);
      } else {
        table.partitioning.push_back({"identity", {{key}}});
      }
    }
    traits_.clear();
  }
}

std::optional<Constraint> Contents::constraint(const Columns& columns) {
  const Column& column = dice_.pick(columns);
  if ((column.type.name != "integer" && column.type.name != "long") || !isPlain(column.name)) {
    return std::nullopt;
  }
  Constraint constraint{
      .name = dice_.oneOf({"c", "c", "d", "cd"}),
      .kind = static_cast<Constraint::Kind>(dice_.oneOf({0, 0, 1, column.nullable ? 1 : 2, 3})),
      .rely = dice_.chance(35)};
  if (constraint.kind == Constraint::Kind::Check) {
    constraint.predicate = column.name + " > " + std::to_string(dice_.below(9));
    constraint.enforced = dice_.chance(75);
  } else {
    constraint.columns = {{column.name}};
  }
  if (constraint.kind == Constraint::Kind::ForeignKey) {
    constraint.referencedTable = {kWithinAlias, "other"};
    constraint.referencedColumns = {{"x"}};
  }
  return allow("constraint", std::string(1, static_cast<char>(constraint.kind)))
             ? std::optional(constraint)
             : std::nullopt;
}

TableInfo Contents::table() {
  TableInfo table{.columns = markedColumns(), .properties = properties("table")};
  for (Column& column : table.columns) {
    if (session_.info().hasFeature(features::kColumnDetails) && sometimes(16)) {
      addDetails(column);
    }
  }
  if (sometimes(35)) {
    addPartitioning(table);
  } else if (session_.profile.choices.is(Choice::ClusterBy, way::kYes) && sometimes(12) &&
             allow("transform", "cluster_by")) {
    table.partitioning = {{"cluster_by", {{dice_.pick(table.columns).name}}}};
  }
  if (describe(session_.info().dialect).hasPrimaryKeys) {
    addPrimaryKeys(table);
  }
  while (session_.takes(catalog_capabilities::kConstraints, features::kConstraints) &&
         table.constraints.size() < 3 && sometimes(22)) {
    const std::optional<Constraint> added = constraint(table.columns);
    if (!added || std::ranges::count(table.constraints, added->name, &Constraint::name) > 0) {
      break;
    }
    table.constraints.push_back(*added);
  }
  return table;
}

View Contents::view() {
  View view{.columns = markedColumns(), .properties = properties("view")};
  view.queryText = calls::queryFor(view.columns).substr(0, 120) + " -- " + marker();
  if (sometimes(15) && allow("query")) {
    view.queryText = dice_.oneOf<std::string>(
        {"  " + view.queryText + "\n", "select 'é表', \"It's\"\n\tAS x;",
         "/* a; b */ " + view.queryText, "SELECT '" + std::string(4200, 'q') + marker() + "'"});
  }
  const auto with = [this](std::string_view field) {
    return sometimes(25) && allow("view", field);
  };
  view.currentCatalog = with("catalog") ? marker() : "";
  if (with("namespace")) {
    view.currentNamespace = dice_.pick(viewNamespaces());
  }
  if (with("configs")) {
    view.sqlConfigs = {{dice_.oneOf({"spark.sql.ansi.enabled", "spark.sql.caseSensitive"}),
                        dice_.oneOf({"true", "false"})}};
  }
  view.schemaMode = with("mode") ? dice_.pick(kSchemaModes) : "";
  for (std::size_t count = with("column names") ? view.columns.size() : 0; count > 0; --count) {
    view.queryColumnNames.push_back(calls::serialName('q', count));
  }
  if (session_.info().hasFeature(features::kViewDetails) && with("dependencies")) {
    view.viewDependencies = {{Dependency::Kind::Table, {"c", "a", marker()}},
                             {Dependency::Kind::Function, {"c", "a", "f"}}};
    view.viewDependencies.resize(1 + dice_.below(2));
  }
  return view;
}

}  // namespace catspec
