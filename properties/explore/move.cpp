#include "catspec/properties/explore/move.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/roles.h"

namespace catspec::explore {
namespace {

// The plainest writes come first, so that the path to each state is a natural one.
constexpr std::array kExploredWrites{
    Op::CreateNamespace, Op::CreateTable,  Op::CreateView, Op::CreateOrReplaceView,
    Op::CreateTableLike, Op::ReplaceView,  Op::AlterTable, Op::AlterNamespace,
    Op::RenameTable,     Op::RenameView,   Op::DropTable,  Op::PurgeTable,
    Op::DropView,        Op::DropNamespace};

/// The formal specification has no free text, and none of Paimon's own forms of a table.
bool isExploredRead(Op op) {
  const Operation& operation = describe(op);
  return operation.role == Role::Invalidates ||
         (isPlainRead(op) && operation.result != ResultKind::Text && op != Op::LoadTableSchema &&
          op != Op::GetFormatTable);
}

std::vector<Move> movesWithoutFlags(Op op, const Universe& universe, Dialect dialect) {
  std::vector<Move> moves;
  if (describe(op).takes(args::kNamespace)) {
    const bool listsNamespaces = op == Op::ListNamespaces;
    const std::size_t end =
        listsNamespaces && !describe(dialect).nestsNamespaces ? 1 : universe.namespaces().size();
    for (std::size_t ns = listsNamespaces ? 0 : 1; ns < end; ++ns) {
      moves.push_back({.op = op, .ns = ns});
    }
    return moves;
  }
  const std::size_t slots = universe.slotCount();
  for (std::size_t slot = 0; slot < slots; ++slot) {
    for (std::size_t second = describe(op).takes(args::kTo) ? 0 : slots - 1; second < slots;
         ++second) {
      moves.push_back({.op = op, .ns = universe.namespaceOf(slot), .slot = slot, .second = second});
    }
  }
  return moves;
}

void addCopiesWith(bool Move::* flag, std::vector<Move>& moves) {
  for (Move move : std::vector(moves)) {
    move.*flag = true;
    moves.push_back(move);
  }
}

/// A plain name for each number.
std::string markerName(char first, std::size_t marker) {
  std::string name(1, first);
  for (const char digit : std::to_string(marker)) {
    name += static_cast<char>('a' + (digit - '0'));
  }
  return name;
}

}  // namespace

bool Move::defines() const {
  return describe(op).takes(args::kTable | args::kView) || op == Op::AlterTable;
}

bool Move::places() const {
  return describe(op).takes(args::kTable | args::kView | args::kTo) &&
         describe(op).role != Role::Alters;
}

Holds Move::kind() const {
  if (describe(op).keyspace == Keyspace::Tables) {
    return Holds::Table;
  }
  return describe(op).keyspace == Keyspace::Views ? Holds::View : Holds::Nothing;
}

std::vector<Move> movesOf(const CatalogInfo& catalog, const Universe& universe) {
  const DialectTraits& dialect = describe(catalog.dialect);
  std::vector<Op> explored(kExploredWrites.begin(), kExploredWrites.end());
  std::ranges::copy_if(kEveryOp, std::back_inserter(explored), isExploredRead);
  std::vector<Move> all;
  for (const Op op : explored) {
    const Operation& operation = describe(op);
    if (!operation.isOfferedBy(catalog)) {
      continue;
    }
    std::vector<Move> moves = movesWithoutFlags(op, universe, catalog.dialect);
    if (operation.takes(args::kCascade)) {
      addCopiesWith(&Move::cascade, moves);
    }
    if (dialect.hasIgnoreFlags &&
        operation.takes(args::kIgnoreIfExists | args::kIgnoreIfNotExists)) {
      addCopiesWith(&Move::ignore, moves);
    }
    if (dialect.hasLoadModes && operation.takes(args::kLoadMode)) {
      addCopiesWith(&Move::past, moves);
    }
    all.insert(all.end(), moves.begin(), moves.end());
  }
  return all;
}

Call callOf(const Move& move, const Universe& universe, std::size_t marker) {
  const Operation& operation = describe(move.op);
  const Columns columns{{.name = markerName('q', marker), .type = DataType::atomic("long")}};
  Call call{.op = move.op,
            .cascade = move.cascade,
            .ignoreIfExists = move.ignore && operation.takes(args::kIgnoreIfExists),
            .ignoreIfNotExists = move.ignore && operation.takes(args::kIgnoreIfNotExists)};
  if (move.namesSlot()) {
    call.ident = universe.identOf(move.slot);
  } else {
    call.ns = universe.namespaces()[move.ns];
  }
  if (operation.takes(args::kTo | args::kSource)) {
    (move.renames() ? call.to : call.source) = universe.identOf(move.second);
  }
  if (move.createsTable()) {
    call.table.columns = columns;
  } else if (operation.takes(args::kView)) {
    call.view = {.queryText = "SELECT " + std::to_string(marker), .columns = columns};
  } else if (move.op == Op::AlterTable) {
    call.changes = {{.kind = ChangeKind::AddColumn,
                     .field = {markerName('z', marker)},
                     .type = DataType::atomic("long")}};
  } else if (move.op == Op::AlterNamespace) {
    call.changes = {{.key = "k", .value = std::to_string(marker)}};
  } else if (move.past) {
    call.version = "1";
  }
  return call;
}

}  // namespace catspec::explore
