#include "catspec/model/contract/dialect.h"
#include "catspec/properties/generate/inquiries.h"
#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/generate/roll_call/turn_steps.h"
#include "catspec/properties/session/calls.h"

namespace catspec::roll_call {
namespace {

/// What a column has, as bits. A change to anything else about it must leave these alone.
enum Adornment : std::uint8_t {
  kRequired = 1U << 0U,
  kCommented = 1U << 1U,
  kWithDefault = 1U << 2U,
  kGenerated = 1U << 3U,
  kCounted = 1U << 4U,
  kPartitions = 1U << 5U,
  kInKey = 1U << 6U,
};

/// Where in its table the column stands.
enum class Setting : std::uint8_t { Top, InStruct, InArray, InMapKey, InMapValue };

bool takesDetail(const SequenceBuilder& builder, std::string_view capability) {
  return builder.session().takes(capability, features::kColumnDetails);
}

std::optional<Column> adornedColumn(const SequenceBuilder& builder, unsigned has) {
  namespace can = catalog_capabilities;
  Column column = calls::column("y", (has & kCounted) != 0 ? "long" : "integer");
  column.nullable = (has & kRequired) == 0;
  column.comment = (has & kCommented) != 0 ? std::optional("c") : std::nullopt;
  column.defaultValue = (has & kWithDefault) != 0 ? std::optional("7") : std::nullopt;
  column.generationExpression = (has & kGenerated) != 0 ? std::optional("1 + 1") : std::nullopt;
  column.identity =
      (has & kCounted) != 0 ? std::optional(IdentitySpec{100, 5, true}) : std::nullopt;
  const bool taken = (!column.defaultValue || takesDetail(builder, can::kDefaults)) &&
                     (!column.generationExpression || takesDetail(builder, can::kGenerated)) &&
                     (!column.identity || takesDetail(builder, can::kIdentity));
  return taken ? std::optional(column) : std::nullopt;
}

DataType holderOf(const DataType& fields, Setting setting) {
  switch (setting) {
    case Setting::InArray: return DataType::arrayOf(fields);
    case Setting::InMapKey: return DataType::mapOf(fields, DataType::atomic("string"));
    case Setting::InMapValue: return DataType::mapOf(DataType::atomic("string"), fields);
    default: return fields;
  }
}

/// Makes `x` and `y` the primary key. False if the catalog has none.
bool addKey(const Session& session, TableInfo& table) {
  table.columns.front().nullable = false;
  if (describe(session.info().dialect).hasPrimaryKeys) {
    table.primaryKeys = {"y", "x"};
    return true;
  }
  table.constraints = {
      {.name = "c", .kind = Constraint::Kind::PrimaryKey, .columns = {{"y"}, {"x"}}}};
  return session.takes(catalog_capabilities::kConstraints, features::kConstraints);
}

/// A change that schema evolution makes, which Spark asks about first.
void askAndChange(SequenceBuilder& builder, const Change& change) {
  if (builder.session().profile.choices.is(Choice::Evolution, way::kYes)) {
    builder.perform(
        Call{.op = Op::SupportsColumnChange, .ident = changedTable(), .changes = {change}});
  }
  changeAndLoad(builder, {change});
}

void tryEachChangeOn(SequenceBuilder& builder, unsigned has, Setting setting) {
  const std::optional<Column> column = adornedColumn(builder, has);
  if (!column) {
    return;
  }
  Columns columns{calls::column("x"), *column, calls::column("z")};
  FieldPath path{"y"};
  if (setting != Setting::Top) {
    const DataType holder = holderOf(DataType::structOf(std::move(columns)), setting);
    columns = {calls::column("x"), {.name = "s", .type = holder}};
    path = {"s", "y"};
    if (setting != Setting::InStruct) {
      path.insert(path.begin() + 1, holder.fields[setting == Setting::InMapValue ? 1 : 0].name);
    }
  }
  TableInfo table{.columns = std::move(columns)};
  if ((has & kPartitions) != 0) {
    table.partitioning = {{"identity", {path}}};
  }
  if (((has & kInKey) != 0 && !addKey(builder.session(), table)) ||
      !startWith(builder, std::move(table))) {
    return;
  }
  // Those that overwrite an adornment come last.
  const bool ordinary = (has & (kGenerated | kCounted)) == 0;
  if (ordinary) {
    changeAndLoad(
        builder,
        {{.kind = ChangeKind::UpdateColumnType, .field = path, .type = DataType::atomic("long")}});
  }
  changeAndLoad(
      builder,
      {{.kind = ChangeKind::UpdateColumnPosition, .field = path, .position = ColumnPosition{"z"}}});
  if (changeAndLoad(builder, {{.kind = ChangeKind::RenameColumn, .field = path, .newName = "f"}})) {
    path.back() = "f";
  }
  if (ordinary && setting == Setting::Top &&
      takesDetail(builder, catalog_capabilities::kDefaults)) {
    changeAndLoad(
        builder,
        {{.kind = ChangeKind::UpdateColumnDefaultValue, .field = path, .defaultValue = "8"}});
  }
  changeAndLoad(builder,
                {{.kind = ChangeKind::UpdateColumnComment, .field = path, .comment = "d"}});
  changeAndLoad(builder, {{.kind = ChangeKind::UpdateColumnNullability, .field = path}});
  if (changeAndLoad(builder, {{.kind = ChangeKind::DeleteColumn, .field = path}})) {
    askAndChange(builder, calls::addColumn(path));
  }
}

/// Two columns with related names. Each is changed, which must leave the other alone.
void tryAsColumns(SequenceBuilder& builder, const NamePair& names) {
  if (areTwins(names[0], names[1]) &&
      !builder.session().profile.choices.mayBe(Choice::ColumnCase, way::kSensitive)) {
    return;
  }
  if (startWith(builder, {.columns = {calls::column(names[0]), calls::column(names[1]),
                                      calls::column("z")}})) {
    for (const std::string& name : names) {
      changeAndLoad(builder, {{.kind = ChangeKind::UpdateColumnComment,
                               .field = {name},
                               .comment = builder.contents().marker()}});
    }
    changeAndLoad(builder, {{.kind = ChangeKind::DeleteColumn, .field = {names[1]}}});
  }
}

/// A data column with the name of each metadata column, and scans that ask for both.
void tryMetadataNames(SequenceBuilder& builder) {
  if (!builder.session().profile.choices.is(Choice::MetadataColumns, way::kYes) ||
      !startWith(builder, {.columns = {calls::column("x")}})) {
    return;
  }
  const Table* const shown = builder.sequence().steps().back().reply->get<Table>();
  const std::size_t slot = builder.pool().slot(0, 1);
  for (const Column& metadata : shown != nullptr ? shown->metadataColumns : Columns()) {
    builder.perform(calls::create(Op::CreateTable, builder.pool()[slot].ident,
                                  {calls::column("x"), calls::column(metadata.name)}));
    builder.perform(builder.aim(Op::LoadTable, slot));
    builder.focus = slot;
    inquire(builder, Op::PruneColumns);
    builder.perform(builder.aim(Op::DropTable, slot));
  }
}

}  // namespace

std::vector<Turn> turnsOfColumns() {
  std::vector<Turn> turns;
  for (const Kinship kinship :
       {Kinship::Prefix, Kinship::Case, Kinship::CaseBeyondAscii, Kinship::Space, Kinship::Dot,
        Kinship::Long, Kinship::Punctuation, Kinship::Quote}) {
    turns.emplace_back([names = kinPairs(kinship, "x").front()](SequenceBuilder& builder) {
      tryAsColumns(builder, names);
    });
  }
  for (const unsigned detail :
       {0U, unsigned{kWithDefault}, unsigned{kGenerated}, unsigned{kCounted}}) {
    for (const unsigned has : {detail, detail | kRequired | kCommented}) {
      turns.emplace_back(
          [has](SequenceBuilder& builder) { tryEachChangeOn(builder, has, Setting::Top); });
    }
  }
  for (const Setting setting :
       {Setting::InStruct, Setting::InArray, Setting::InMapKey, Setting::InMapValue}) {
    turns.emplace_back([setting](SequenceBuilder& builder) {
      tryEachChangeOn(builder, kRequired | kCommented, setting);
    });
  }
  for (const unsigned has : std::to_array<unsigned>(
           {kPartitions, kPartitions | kInKey | kRequired, kInKey | kRequired})) {
    turns.emplace_back(
        [has](SequenceBuilder& builder) { tryEachChangeOn(builder, has, Setting::Top); });
  }
  turns.emplace_back(tryMetadataNames);
  return turns;
}

}  // namespace catspec::roll_call
