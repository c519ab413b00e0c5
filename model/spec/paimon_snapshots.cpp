// Paimon's snapshots and branches.
#include <algorithm>

#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"

namespace catspec::spec {
namespace {

/// The branch's key in `TableState::branches`; nothing for a spelling that only some catalogs take
/// for the main branch.
std::optional<std::string> branchKey(const std::string& branch) {
  if (branch.empty() || branch == "main") {
    return "";
  }
  const bool doubtful =
      asciiLower(branch) == "main" || branch.find_first_not_of(" \t") == std::string::npos;
  return doubtful ? std::nullopt : std::optional(branch);
}

bool mayExpireSnapshots(const TableState& table) {
  const KnownProperties& options = table.definition().properties;
  return !options.complete || std::ranges::any_of(options.entries, [](const auto& option) {
    return option.first.starts_with("snapshot.");
  });
}

void matchSnapshots(Inspection& inspection, const Key& key) {
  const auto* const snapshots = inspection.expect<std::vector<Snapshot>>();
  if (snapshots == nullptr) {
    return;
  }
  if (snapshots->size() > 1) {
    inspection.reach(Rule::PaimonSnapshotsInOrder);
  }
  if (std::ranges::adjacent_find(*snapshots, std::greater_equal(), &Snapshot::id) !=
      snapshots->end()) {
    inspection.reject(Rule::PaimonSnapshotsInOrder, "the ids do not ascend");
    return;
  }
  Entry entry = inspection.entry(key);
  const auto branch = branchKey(inspection.given().call.branch);
  if (!entry.table || !branch ||
      (mayExpireSnapshots(*entry.table) && inspection.leanOn(Leniency::ExpireSnapshots))) {
    return;
  }
  const auto known = entry.table->branches.find(*branch);
  // A branch that no call made has none, unless a part of the table's history was not seen.
  const BranchState expected = known != entry.table->branches.end()
                                   ? known->second
                                   : BranchState{.exact = entry.table->history.isWhole()};
  const std::size_t count = snapshots->size();
  if (count < expected.atLeast || (expected.exact && count > expected.atLeast)) {
    inspection.reject(Rule::PaimonSnapshotsOfBranch,
                      "it lists " + std::to_string(count) + " snapshots, expected " +
                          (expected.exact ? "" : "at least ") + std::to_string(expected.atLeast));
  } else if (!expected.exact) {
    auto table = std::make_shared<TableState>(*entry.table);
    table->branches[*branch] = {count, true};
    entry.table = std::move(table);
    inspection.learn(key, std::move(entry));
  }
}

}  // namespace

void listSnapshots(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  const TableState table = tableStateOf(ruling.entry(place.key));
  const auto branch = branchKey(call.branch);
  if (!place.exists()) {
    // The page does not say that this fails, but a missing table has no snapshots.
    ruling.fail(Rule::PaimonSnapshotsOfBranch, Errors::any());
    ruling.answerInstead(
        Rule::PaimonSnapshotsOfBranch, Pattern::result("[]", [](Inspection& inspection) {
          const auto* const snapshots = inspection.expect<std::vector<Snapshot>>();
          if (snapshots != nullptr && !snapshots->empty()) {
            inspection.reject(inspection.rule(), "it lists snapshots of a missing table");
          }
        }));
  } else if (place.refusable) {
    ruling.mayRefuse(place.excuse, Errors::any());
  } else if (table.isFormatTable != false) {
    ruling.mayRefuse(Leniency::RefuseFormatTable, Errors::any());
  } else if (!branch || !table.branches.contains(*branch)) {
    ruling.mayRefuse(Leniency::RefuseBranch, Errors::any());
  } else if (!branch->empty()) {
    ruling.mayRefuse(Leniency::RefuseBranch, {ErrorClass::Unsupported});
  }
  ruling.succeed(Rule::PaimonSnapshotsOfBranch,
                 Pattern::result("the snapshots", [key = place.key](Inspection& inspection) {
                   matchSnapshots(inspection, key);
                 }));
}

void addToBranch(Ruling& ruling, const Call& call) {
  ruling.mayRefuse(Leniency::RefuseAuxiliaryCall, Errors::any());
  const Place place = ruling.locate(call.ident);
  if (!place.exists()) {
    ruling.leaveOpen();
    return;
  }
  Entry entry = ruling.entry(place.key);
  auto table = std::make_shared<TableState>(tableStateOf(entry));
  const auto branch = branchKey(call.branch);
  const bool known = table->branches.contains(branch.value_or(""));
  BranchState& snapshots = table->branches[branch.value_or("")];
  if (call.op == Op::CreateBranch) {
    snapshots = {.exact = !known};
  } else {
    // A commit may bring a compaction with it, and a format table has no snapshots at all.
    snapshots = {snapshots.atLeast + (branch && known && table->isFormatTable == false ? 1 : 0),
                 false};
  }
  if (!branch) {
    table->branches[call.branch] = {.exact = false};
  }
  if (call.op == Op::CommitData && branch.value_or("").empty()) {
    table->history.setRows(branch ? rowsAfterCommit(table->history.current(), call.row) : nullptr);
    table->history.setFiles(nullptr);
  }
  entry.table = std::move(table);
  ruling.write(place.key, std::move(entry));
  if (call.op == Op::CommitData) {
    ruling.succeed(Rule::HistoryCommit, Pattern::anyResult());
  } else {
    ruling.succeed(Pattern::anyResult());
  }
}

}  // namespace catspec::spec
