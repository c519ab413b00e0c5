#include "catspec/model/state/entry.h"

#include <algorithm>

#include "catspec/model/state/known_metadata.h"

namespace catspec {
namespace {

/// The details that hold for both sides, where a side that cannot be of that kind has no say.
template <typename Details>
void joinDetails(std::shared_ptr<const Details>& mine, bool mineCounts,
                 const std::shared_ptr<const Details>& theirs, bool theirsCounts) {
  if (!mineCounts) {
    mine = theirsCounts ? theirs : nullptr;
  } else if (theirsCounts && mine != theirs) {
    mine = nullptr;
  }
}

bool isSameMetadata(const KnownMetadata* one, const KnownMetadata* other) {
  return one == other || (one != nullptr && other != nullptr && one->current == other->current &&
                          one->unseen == other->unseen && one->hasMoved == other->hasMoved);
}

template <typename Details>
bool areSame(const std::shared_ptr<const Details>& one,
             const std::shared_ptr<const Details>& other) {
  return one == other || (one && other && *one == *other);
}

/// What is staged on either side, and in doubt unless it is the same on both.
std::shared_ptr<const StagedTables> eitherStaged(const StagedTables* one,
                                                 const StagedTables* other) {
  auto either = std::make_shared<StagedTables>();
  for (const auto& [side, rest] : {std::pair{one, other}, {other, one}}) {
    for (const auto& it : side != nullptr ? *side : StagedTables()) {
      either->insert(it).first->second.isInDoubt |=
          rest == nullptr || std::ranges::count(*rest, it) == 0;
    }
  }
  return either;
}

/// Whether two states of one table differ at most in what was noted on the side.
bool isSameTable(const TableState& one, const TableState& other) {
  return one.createdAt == other.createdAt && one.id == other.id && one.branches == other.branches &&
         one.tags == other.tags &&
         one.history.revisions().size() == other.history.revisions().size() &&
         one.history.revisions().size() < History::kWindow &&
         one.history.current().version == other.history.current().version &&
         one.definition() == other.definition() &&
         areSame(one.history.current().rows, other.history.current().rows) &&
         areSame(one.history.current().files, other.history.current().files) &&
         isSameMetadata(one.metadata.get(), other.metadata.get());
}

}  // namespace

void Entry::join(const Entry& other) {
  const auto may = [](const Entry& entry, Kinds kinds) { return (entry.possible & kinds) != 0; };
  if (!(table && other.table && isSameTable(*table, *other.table))) {
    joinDetails(table, may(*this, kind::kTable), other.table, may(other, kind::kTable));
  }
  if (!(view && other.view && view->view == other.view->view &&
        isSameMetadata(view->metadata.get(), other.view->metadata.get()))) {
    joinDetails(view, may(*this, kind::kView), other.view, may(other, kind::kView));
  }
  if (properties && other.properties && properties != other.properties) {
    properties = std::make_shared<const KnownProperties>(properties->common(*other.properties));
  } else {
    joinDetails(properties, may(*this, kind::kNamespace), other.properties,
                may(other, kind::kNamespace));
  }
  if (!areSame(functions, other.functions)) {
    const auto mayFill = [](const auto& it) { return it && (it->isInDoubt || !it->made.empty()); };
    functions = std::make_shared<const KnownFunctions>(
        KnownFunctions{.isInDoubt = mayFill(functions) || mayFill(other.functions)});
  }
  if (!areSame(staged, other.staged)) {
    staged = eitherStaged(staged.get(), other.staged.get());
  }
  const bool bothVacated = origin == Origin::Vacated && other.origin == Origin::Vacated;
  if (isAbsent()) {
    spelledAsGiven = other.spelledAsGiven;
    origin = other.origin;
    lifetime = other.lifetime;
  } else if (!other.isAbsent()) {
    spelledAsGiven = spelledAsGiven && other.spelledAsGiven;
    origin = origin == other.origin && lifetime == other.lifetime ? origin : Origin::Unknown;
  }
  if (origin == Origin::Vacated && !bothVacated) {
    origin = Origin::Unknown;
  }
  files = std::max(files, other.files);
  closed &= other.closed;
  possible |= other.possible;
}

}  // namespace catspec
