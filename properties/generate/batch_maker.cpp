// Which change comes next. How each kind is made is in batch_maker_changes.cpp.
#include "catspec/properties/generate/batch_maker.h"

#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/spec/column_changes.h"
#include "catspec/properties/generate/change_facts.h"
#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

constexpr std::array<unsigned, kChangeKindCount> kKindWeights{13, 8, 15, 11, 8, 6, 6,
                                                              11, 4, 11, 3,  4, 4};

}  // namespace

BatchMaker::BatchMaker(Contents& contents, Definition definition)
    : contents_(contents), dice_(contents.dice()), definition_(std::move(definition)) {
  fields_.reserve(32);
  if (!definition_.columns || definition_.columns->empty()) {
    definition_.columns = {calls::column("x")};
  }
}

Change BatchMaker::next(Role role, const Novelty& novelty, Situation& situation) {
  const bool bad = role == Role::Bad;
  // The most novel is seldom a common change, and those must meet each other too.
  const int candidates = bad || !dice_.chance(15) ? 8 : 2;
  fields_.clear();
  collectFields(*definition_.columns, {}, 0, true);
  const std::array<unsigned, kChangeKindCount> weights = kindWeights();
  const std::vector<Trait> earlier = contents_.takeTraits();
  Change best = calls::setProperty("k", "v");
  Situation bestFacts;
  std::vector<Trait> bestTraits;
  float bestAppeal = -1;
  for (int attempt = 0; attempt < candidates && !fields_.empty(); ++attempt) {
    const auto kind = static_cast<ChangeKind>(dice_.weighted(weights));
    route_ = 0;
    dependent_ = false;
    std::optional<Change> made = isOffered(kind) ? make(kind) : std::nullopt;
    const bool usable = made && (!bad || spoil(*made)) && contents_.allow("change", nameOf(kind));
    std::vector<Trait> traits = contents_.takeTraits();
    if (!usable) {
      continue;
    }
    const Situation facts = factsOf(*made, role);
    if (const float appeal = novelty.glance(facts); appeal > bestAppeal) {
      best = std::move(*made);
      bestFacts = facts;
      bestTraits = std::move(traits);
      bestAppeal = appeal;
    }
  }
  contents_.restoreTraits(earlier);
  contents_.restoreTraits(bestTraits);
  situation.add(bestFacts);
  return best;
}

void BatchMaker::collectFields(const Columns& columns, const FieldPath& parent, unsigned route,
                               bool named) {
  for (const Column& column : std::span(columns).first(std::min<std::size_t>(columns.size(), 8))) {
    Field field{.column = &column, .siblings = &columns, .named = named, .route = route};
    field.path.reserve(parent.size() + 1);
    field.path.assign(parent.begin(), parent.end());
    field.path.push_back(column.name);
    field.weight = weightOf(field);
    collectFields(column.type.fields, field.path,
                  route | 1U << static_cast<unsigned>(column.type.kind),
                  column.type.kind == DataType::Kind::Struct);
    fields_.push_back(std::move(field));
  }
}

unsigned BatchMaker::weightOf(const Field& field) const {
  const bool underTouched = !touched_.empty() && field.path.size() >= touched_.size() &&
                            std::equal(touched_.begin(), touched_.end(), field.path.begin());
  const bool besideFreed = field.path.size() == freed_.size() &&
                           std::equal(freed_.begin(), freed_.end() - 1, field.path.begin());
  const bool adorned =
      field.column->comment || field.column->defaultValue || !field.column->nullable;
  // These are rarer than they deserve.
  return (underTouched  ? 6
          : besideFreed ? 3
                        : 1) *
         (field.path.size() > 1 ? 2 : 1) * (adorned ? 2 : 1);
}

std::array<unsigned, kChangeKindCount> BatchMaker::kindWeights() const {
  std::array<unsigned, kChangeKindCount> weights = kKindWeights;
  const auto favour = [&](ChangeKind kind, bool worthIt) {
    weights[static_cast<std::size_t>(kind)] *= worthIt ? 3 : 1;
  };
  const auto anyField = [&](auto test) {
    return std::ranges::any_of(fields_, [&](const Field& it) { return test(*it.column); });
  };
  favour(ChangeKind::SetProperty,
         definition_.properties.entries.contains(kCommentKey) || !lastKey_.empty());
  favour(ChangeKind::RemoveProperty, !lastKey_.empty());
  favour(ChangeKind::AddColumn, !freed_.empty());
  favour(ChangeKind::UpdateColumnDefaultValue,
         anyField([](const Column& it) { return it.defaultValue.has_value(); }));
  favour(ChangeKind::ClusterBy, definition_.partitioning && !definition_.partitioning->empty() &&
                                    definition_.partitioning->front().name == "cluster_by");
  favour(ChangeKind::AddConstraint, definition_.constraints && !definition_.constraints->empty());
  favour(ChangeKind::DropConstraint, definition_.constraints && !definition_.constraints->empty());
  return weights;
}

bool BatchMaker::isOffered(ChangeKind kind) const {
  const Session& session = contents_.session();
  if (session.profile.choices.is(acceptanceOf(kind), way::kNo) && !dice_.chance(15)) {
    return false;
  }
  switch (kind) {
    case ChangeKind::UpdateColumnDefaultValue:
      return session.takes(catalog_capabilities::kDefaults, features::kColumnDetails);
    case ChangeKind::ClusterBy: return canCluster(session.info());
    case ChangeKind::AddConstraint:
    case ChangeKind::DropConstraint:
      return session.takes(catalog_capabilities::kConstraints, features::kConstraints);
    default: return true;
  }
}

Situation BatchMaker::factsOf(const Change& change, Role role) const {
  const auto kind = static_cast<unsigned>(change.kind);
  const unsigned before = lastKind_ ? static_cast<unsigned>(*lastKind_) : kChangeKindCount;
  const bool reusesName =
      !freed_.empty() && (change.field == freed_ || change.newName == freed_.back() ||
                          (change.position && change.position->after == freed_.back()));
  const auto field = std::ranges::find(fields_, change.field, &Field::path);
  const unsigned nested = change.field.size() > 1 ? 1 : 0;
  Situation facts(Op::AlterTable);
  if (role == Role::BeforeBad || role == Role::AfterBad) {
    facts.add(47, {kind, static_cast<unsigned>(role), role == Role::BeforeBad ? nested : 0U});
    return facts;
  }
  if (role == Role::Bad) {
    facts.add(40, {kind, spoilt_, route_});
    facts.add(41, {before, reusesName ? kind + 1 : 0U}, 2);
    return facts;
  }
  facts.add(42, {kind, route_, change.position ? 1U + (change.position->after ? 1U : 0U) : 0U});
  facts.add(
      46,
      {kind, changeFact(definition_, field == fields_.end() ? nullptr : field->siblings, change)},
      2);
  if (lastKind_) {
    // Less is demanded of a reserved key, so it cannot stand in for an ordinary one.
    const bool reserved =
        !change.key.empty() && !isOrdinaryKey(change.key, contents_.session().profile);
    facts.add(43, {before, kind, dependent_ && !reserved ? 1 + nested : 0U, reusesName ? 1U : 0U},
              reusesName   ? 3
              : dependent_ ? 2
                           : 0.3F);
  }
  return facts;
}

void BatchMaker::apply(const Change& change) {
  Definition after = definition_;
  if (!applyChange(after, change, [](auto, auto) { return false; }) && after.columns) {
    definition_ = std::move(after);
  }
  lastKind_ = change.kind;
  lastKey_ = change.key.empty() ? lastKey_ : change.key;
  if (!change.field.empty()) {
    touched_ = change.field;
    const bool frees =
        change.kind == ChangeKind::RenameColumn || change.kind == ChangeKind::DeleteColumn;
    freed_ = frees ? change.field : freed_;
    touched_.back() = change.kind == ChangeKind::RenameColumn ? change.newName : touched_.back();
  }
}

}  // namespace catspec
