// alterTable, and the question that Spark asks before it evolves a schema.
#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/column_changes.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/rest_checks.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"

namespace catspec::spec {
namespace {

constexpr std::size_t kMostPromises = 32;

Errors rejection(const Ruling& ruling) {
  // Only Spark names a class for it. A REST commit that loses a race is Other.
  return ruling.binds(Rule::AlterRejectionClass)
             ? Errors{ErrorClass::IllegalArgument, ErrorClass::Unsupported}
             : Errors::generic();
}

/// Whether the batch is one that this catalog is known to take, so that rejecting it is no answer
/// for a missing table.
bool isKnownToPass(const Ruling& ruling, const std::vector<Change>& changes) {
  return ruling.settled(Choice::SetProperty, way::kYes) && changes.size() == 1 &&
         changes[0].kind == ChangeKind::SetProperty && isPlain(changes[0].key) &&
         isOrdinaryKey(changes[0].key, ruling.given().profile) && isPlain(changes[0].value);
}

bool hasPlainDefinition(const Definition& table) {
  return table.columns && isPlain(*table.columns) && table.partitioning &&
         table.partitioning->empty() && table.constraints && table.constraints->empty();
}

/// Whether nothing in the change, nor in the table before or after it, is a reason to refuse it.
bool isPlainChange(const Ruling& ruling, const Change& change, const Definition& before,
                   const Definition& after) {
  if (!hasPlainDefinition(before) || !hasPlainDefinition(after)) {
    return false;
  }
  switch (change.kind) {
    case ChangeKind::SetProperty:
    case ChangeKind::RemoveProperty:
      return isPlain(change.key) && isOrdinaryKey(change.key, ruling.given().profile) &&
             (change.kind == ChangeKind::SetProperty
                  ? isPlain(change.value)
                  : before.properties.entries.contains(change.key) &&
                        before.properties.entries.at(change.key).has_value());
    case ChangeKind::AddColumn:
    case ChangeKind::RenameColumn:
    case ChangeKind::DeleteColumn:
      return !change.position && isPlain(change.field.front()) && after.columns != before.columns;
    default: return false;
  }
}

bool restoresEarlierColumns(const TableState& before, const Definition& after) {
  const auto areTheSame = [&](const Revision& revision) {
    const std::optional<Columns>& columns = revision.definition->columns;
    return columns &&
           std::ranges::equal(*columns, *after.columns, [](const Column& one, const Column& other) {
             return one.name == other.name && one.type == other.type;
           });
  };
  return after.columns != before.definition().columns &&
         std::ranges::any_of(before.history.revisions(), areTheSame);
}

/// Advises against refusing a plain change that the catalog has given reason to expect it to take.
void adviseOnPlainChange(Ruling& ruling, const Call& call, const TableState& before,
                         const Definition& after) {
  if (call.changes.size() != 1 || !isPlain(call.ident.ns) || !isPlain(call.ident.name) ||
      !ruling.given().state.lookup(Key::of(call.ident)).isPresent() ||
      !isPlainChange(ruling, call.changes[0], before.definition(), after)) {
    return;
  }
  const Choice taken = acceptanceOf(call.changes[0].kind);
  if (ruling.settled(taken, way::kYes)) {
    ruling.mayRefuse(Leniency::RejectChange, rejection(ruling)).advice =
        Rule::AlterPlainChangeRefused;
  } else if (!ruling.settled(taken, way::kNo) && restoresEarlierColumns(before, after)) {
    ruling.mayRefuse(Leniency::RejectChange, rejection(ruling) - Errors{ErrorClass::Unsupported})
        .advice = Rule::AlterPlainChangeRefused;
  }
}

/// The recommendation under which a catalog should accept this valid batch, if there is one.
std::optional<Rule> recommendation(const Ruling& ruling, const std::vector<Change>& changes,
                                   const TableState& before, const Definition& after) {
  const auto isPromised = [&](const Change& it) {
    return std::ranges::count(before.promised, it) > 0;
  };
  if (!changes.empty() && std::ranges::all_of(changes, isPromised)) {
    return Rule::EvolutionSupportedChangeRefused;
  }
  if (changes.size() != 1 || !ruling.settled(acceptanceOf(changes[0].kind), way::kYes)) {
    return std::nullopt;
  }
  const Change& change = changes[0];
  if (change.kind == ChangeKind::SetProperty && isPlain(change.key) &&
      isOrdinaryKey(change.key, ruling.given().profile) &&
      change.value.find_first_not_of(" \t") == std::string::npos) {
    return Rule::AlterBlankValueRefused;
  }
  if (change.kind == ChangeKind::DeleteColumn && change.field.size() == 1 &&
      isPlain(change.field[0]) && after.columns && after.columns == before.definition().columns) {
    return Rule::AlterIfExistsRefused;
  }
  return std::nullopt;
}

/// Lets the catalog reject the changes, in the class of error that is meant for that.
Outcome& mayReject(Ruling& ruling) {
  Outcome& refusal = ruling.mayRefuse(Leniency::RejectChange, rejection(ruling));
  refusal.rule = Rule::AlterRejectionClass;
  refusal.alsoReached.insert(Rule::AlterRejectionClass);
  return refusal;
}

/// Lets the catalog reject a valid batch, which is remembered in case its changes then pass singly.
void allowRejection(Ruling& ruling, const Call& call, const Key& key, std::optional<Rule> advice) {
  Outcome& refusal = mayReject(ruling);
  refusal.advice = advice;
  Entry entry = ruling.entry(key);
  if (call.changes.size() > 1 && entry.table) {
    auto table = std::make_shared<TableState>(*entry.table);
    table->refusedBatch = call.changes;
    entry.table = std::move(table);
    refusal.writes.push_back({key, std::move(entry)});
  }
}

void applyAlteration(Ruling& ruling, const Call& call, const Key& key, TableState table,
                     Definition after, std::shared_ptr<const KnownRows> rows,
                     std::optional<Rule> recommended) {
  const bool single = call.changes.size() == 1;
  const bool continuesBatch =
      single && !table.refusedBatch.empty() && table.refusedBatch.front() == call.changes[0];
  const bool completesBatch = continuesBatch && table.refusedBatch.size() == 1;
  table.refusedBatch.erase(table.refusedBatch.begin(), continuesBatch
                                                           ? table.refusedBatch.begin() + 1
                                                           : table.refusedBatch.end());
  table.promised.clear();
  table.metadata = nullptr;
  if (std::ranges::any_of(call.changes, isLocationKey, &Change::key)) {
    table.uris.clear();
    table.hasChosenLocation = false;
    table.location.clear();
  }
  if (!after.columns) {
    table.columnIds.clear();
  }
  table.history.append(Revision::Cause::Change,
                       std::make_shared<const Definition>(std::move(after)));
  table.history.setRows(std::move(rows));
  Entry entry = ruling.entry(key);
  entry.table = std::make_shared<const TableState>(std::move(table));
  ruling.write(key, std::move(entry));

  RuleSet reached;
  for (const Change& change : call.changes) {
    // Removing what is not there shows nothing of what the catalog can do.
    if (!change.ifExists && (change.kind != ChangeKind::SetProperty ||
                             isOrdinaryKey(change.key, ruling.given().profile))) {
      ruling.shows(acceptanceOf(change.kind));
    }
    reached.insert(ruleFor(change.kind));
  }
  if (call.changes.size() > 1) {
    ruling.shows(Choice::Batches);
    reached.insert(Rule::AlterBatchRefused);
  }
  if (recommended) {
    reached.insert(*recommended);
  }
  Outcome& outcome = ruling.succeed(single ? ruleFor(call.changes[0].kind) : Rule::AlterInOrder,
                                    currentTableOrNothing(key));
  outcome.alsoReached = reached;
  outcome.advice = completesBatch ? std::optional(Rule::AlterBatchRefused) : std::nullopt;
}

}  // namespace

void alterTable(Ruling& ruling, const Call& call) {
  const auto place = require(ruling, call.ident, kind::kTable, Rule::AlterMissingTable,
                             Rule::RelationAlterTableOnView);
  if (!place) {
    if (!isKnownToPass(ruling, call.changes)) {
      ruling.mayRefuse(Leniency::CheckArgumentsFirst, rejection(ruling));
    }
    return;
  }
  TableState table = tableStateOf(ruling.entry(place->key));
  Definition after = table.definition();
  auto rows = table.history.current().rows;
  const SameField sameField = [&ruling](std::string_view one, std::string_view other) {
    return ruling.sameName(kColumnCase, one, other);
  };
  for (const Change& change : call.changes) {
    if (describe(ruling.dialect()).errorsAreStatuses && change.kind == ChangeKind::SetProperty &&
        change.key == kStaleRequirementKey) {
      mayReject(ruling);
      ruling.answerInstead(Rule::RestCommitRequirement,
                           {.errors = {ErrorClass::Other}, .status = 409});
      return;
    }
    rows = rowsAfterChange(rows, after, change);
    if (const auto forbidden = applyChange(after, change, sameField)) {
      mayReject(ruling);
      ruling.fail(*forbidden, rejection(ruling));
      return;
    }
  }
  const auto recommended = recommendation(ruling, call.changes, table, after);
  allowRejection(ruling, call, place->key, recommended);
  adviseOnPlainChange(ruling, call, table, after);
  applyAlteration(ruling, call, place->key, std::move(table), std::move(after), std::move(rows),
                  recommended);
}

void supportsColumnChange(Ruling& ruling, const Call& call) {
  ruling.mayRefuse(Leniency::OmitMixIn, {ErrorClass::Unsupported, ErrorClass::IllegalArgument});
  const auto place = require(ruling, call.ident, kind::kTable, Rule::EvolutionAnswers,
                             Rule::RelationAlterTableOnView);
  if (!place) {
    return;
  }
  const auto remember = [&call, key = place->key](Inspection& inspection) {
    const bool* const supported = inspection.expect<bool>();
    Entry entry = inspection.entry(key);
    if (supported != nullptr && *supported && entry.table && entry.table->evolvesAutomatically &&
        entry.table->promised.size() < kMostPromises) {
      inspection.shows(Choice::Evolution);
      auto table = std::make_shared<TableState>(*entry.table);
      table->promised.insert(table->promised.end(), call.changes.begin(), call.changes.end());
      entry.table = std::move(table);
      inspection.learn(key, std::move(entry));
    }
  };
  ruling.succeed(Rule::EvolutionAnswers, Pattern::result("true or false", remember));
}

}  // namespace catspec::spec
