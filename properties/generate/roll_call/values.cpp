#include <algorithm>

#include "catspec/properties/generate/batch_maker.h"
#include "catspec/properties/generate/inquiries.h"
#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/generate/roll_call/turn_steps.h"
#include "catspec/properties/session/calls.h"

namespace catspec::roll_call {
namespace {

/// Each object gets the property once from its creation, to keep through a change, and once from a
/// change.
void tryProperty(SequenceBuilder& builder, const std::string& key, const std::string& value) {
  const Properties properties{{key, value}};
  const Change change = calls::setProperty(key, value);
  const Change unrelated = calls::setProperty("j", "v");
  if (makesNamespaces(builder)) {
    builder.perform(Call{.op = Op::CreateNamespace, .ns = {"b"}, .properties = properties});
    builder.perform(Call{.op = Op::AlterNamespace, .ns = {"b"}, .changes = {unrelated}});
    builder.perform(calls::on(Op::LoadNamespaceMetadata, {"b"}));
    builder.perform(calls::on(Op::CreateNamespace, kWithinAlias));
    builder.perform(Call{.op = Op::AlterNamespace, .ns = kWithinAlias, .changes = {change}});
    builder.perform(calls::on(Op::LoadNamespaceMetadata, kWithinAlias));
  }
  Call table = calls::create(Op::CreateTable, {kWithinAlias, "t"});
  table.table.properties = properties;
  builder.perform(table);
  builder.perform(calls::alter(table.ident, {unrelated}));
  builder.perform(calls::at(Op::LoadTable, table.ident));

  const Identifier altered{kWithinAlias, "u"};
  builder.perform(calls::create(Op::CreateTable, altered));
  builder.perform(calls::alter(altered, {change}));
  builder.perform(calls::at(Op::LoadTable, altered));

  Call view = calls::create(Op::CreateView, {kWithinAlias, "v"});
  view.view.properties = properties;
  builder.perform(view);
  builder.perform(calls::at(Op::LoadView, view.ident));
}

void tryType(SequenceBuilder& builder, const std::string& type) {
  makeRoom(builder, builder.offers(Op::CreateTable) ? Op::CreateTable : Op::CreateView);
  const Columns columns{calls::column("x"), calls::column("y", type)};
  const Identifier table{kWithinAlias, "t"};
  builder.perform(calls::create(Op::CreateTable, table, columns));
  Change nested = calls::addColumn({"s"});
  nested.type = DataType::arrayOf(DataType::structOf(columns));
  builder.perform(calls::alter(table, {calls::addColumn({"z"}, type)}));
  builder.perform(calls::alter(table, {nested}));
  builder.perform(calls::alter(table, {{.kind = ChangeKind::UpdateColumnType,
                                        .field = {"y"},
                                        .type = widened(builder.contents(), columns[1].type)}}));
  builder.perform(calls::at(Op::LoadTable, table));
  const Identifier view{kWithinAlias, "v"};
  builder.perform(calls::create(Op::CreateView, view, columns));
  builder.perform(calls::at(Op::LoadView, view));
}

/// Views that each have one optional part.
std::vector<View> viewsWithOnePart(const Session& session) {
  std::vector<View> views{{.currentCatalog = "c"},
                          {.sqlConfigs = {{"spark.sql.ansi.enabled", "true"}}},
                          {.queryColumnNames = {"q"}}};
  for (const Namespace& ns : viewNamespaces()) {
    views.push_back({.currentNamespace = ns});
  }
  for (const std::string_view mode : kSchemaModes) {
    views.push_back({.schemaMode = std::string(mode)});
  }
  if (session.info().hasFeature(features::kViewDetails)) {
    views.push_back({.viewDependencies = {{Dependency::Kind::Table, {"c", "a", "t"}},
                                          {Dependency::Kind::Function, {"c", "a", "f"}}}});
  }
  return views;
}

/// Each part comes with a view's creation, and goes with its replacement by the next.
void tryViewParts(SequenceBuilder& builder) {
  if (!makeRoom(builder, Op::CreateView)) {
    return;
  }
  std::optional<Identifier> previous;
  for (const View& part : viewsWithOnePart(builder.session())) {
    Call call = calls::create(Op::CreateView, {kWithinAlias, builder.contents().marker()});
    View view = part;
    view.columns = std::move(call.view.columns);
    view.queryText = std::move(call.view.queryText);
    call.view = std::move(view);
    builder.perform(call);
    builder.perform(calls::at(Op::LoadView, call.ident));
    if (const auto replaced = std::exchange(previous, call.ident)) {
      builder.perform(Call{.op = Op::ReplaceView, .ident = *replaced, .view = call.view});
      builder.perform(calls::at(Op::LoadView, *replaced));
    }
  }
}

/// What the catalog says of itself, before it holds anything, after, and after each of two reopens.
void tryItsOwnAnswers(SequenceBuilder& builder) {
  inquire(builder, Op::Name);
  startWith(builder, {.columns = {calls::column("x")}});
  builder.perform(calls::at(Op::CommitData, changedTable()));
  inquire(builder, Op::Name);
  for (int count = 0; count < 2 && works(builder, {.op = Op::Reopen}); ++count) {
    inquire(builder, Op::Name);
  }
}

template <typename Text>
std::vector<std::string> distinct(std::span<const Text> texts) {
  std::vector<std::string> all(texts.begin(), texts.end());
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

}  // namespace

std::vector<Turn> turnsOfValues() {
  std::vector<Turn> turns{tryItsOwnAnswers, tryViewParts};
  for (const std::string& value : distinct(awkwardValues())) {
    turns.emplace_back([value](SequenceBuilder& builder) { tryProperty(builder, "k", value); });
  }
  for (const std::string& key : distinct(awkwardKeys())) {
    turns.emplace_back([key](SequenceBuilder& builder) { tryProperty(builder, key, "v"); });
  }
  for (const std::string& type : distinct(unusualTypes())) {
    turns.emplace_back([type](SequenceBuilder& builder) { tryType(builder, type); });
  }
  return turns;
}

}  // namespace catspec::roll_call
