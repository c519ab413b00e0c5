// Orthogonality: one sequence run side by side, with and without the other kind of relation.
#include <algorithm>

#include "catspec/model/state/known_properties.h"
#include "catspec/model/text.h"
#include "catspec/properties/invariants/call_sequences.h"
#include "catspec/properties/invariants/invariants.h"
#include "catspec/properties/invariants/observer.h"

namespace catspec {
namespace {

/// The kind whose calls are compared, and the kind that is erased.
struct Direction {
  std::string_view interface;
  Op exists;
  std::string_view erased;
  Op erasedExists;
};
constexpr Direction kWithoutViews{interfaces::kTableCatalog, Op::TableExists, "views",
                                  Op::ViewExists};
constexpr Direction kWithoutTables{interfaces::kViewCatalog, Op::ViewExists, "tables",
                                   Op::TableExists};

void keepOrdinary(Properties& properties) {
  static const Profile kNoReservations;
  std::erase_if(properties,
                [](const auto& it) { return !isOrdinaryKey(it.first, kNoReservations); });
}

void dropIds(Columns& columns) {
  for (Column& column : columns) {
    column.id.reset();
    dropIds(column.type.fields);
  }
}

/// A reply less what two runs need not share: order, ids, versions, times and added properties.
Reply essenceOf(Reply reply) {
  reply.message.clear();
  if (auto* const table = reply.get<Table>()) {
    *table = Table{.info = table->info};
    dropIds(table->info.columns);
    keepOrdinary(table->info.properties);
  } else if (auto* const view = reply.get<View>()) {
    dropIds(view->columns);
    keepOrdinary(view->properties);
  } else if (auto* const identifiers = reply.get<std::vector<Identifier>>()) {
    std::ranges::sort(*identifiers);
  } else if (auto* const summaries = reply.get<std::vector<TableSummary>>()) {
    std::ranges::sort(*summaries, {}, &TableSummary::ident);
  }
  return reply;
}

/// Where a call would put a relation, if anywhere.
const Identifier* destinationOf(const Call& call) {
  const Operation& operation = describe(call.op);
  if (operation.takes(args::kTo)) {
    return &call.to;
  }
  const bool creates = operation.takes(args::kTable | args::kView) && call.op != Op::ReplaceView;
  return creates ? &call.ident : nullptr;
}

/// Two catalogs that get the same calls, but for the writes of the erased kind.
class SideBySide {
 public:
  SideBySide(const CatalogFactory& open, const Direction& direction)
      : whole_(open), erased_(open), direction_(direction) {}

  Breach run(const CallSequence& sequence) {
    for (const Step& step : sequence.steps) {
      const Operation& operation = describe(step.call.op);
      if (operation.interface == direction_.interface) {
        if (!haveTheSameNamespaces(step.call)) {
          // The erased kind has implied a namespace, so the premise is gone.
          return std::nullopt;
        }
        if (Breach breach = compare(step)) {
          return std::string(operation.name) + " " + showArguments(step.call) + " " + *breach;
        }
      } else if (isAffirmative(whole_.play(step)) &&
                 (operation.interface == interfaces::kSupportsNamespaces ||
                  operation.op == Op::Reopen)) {
        erased_.play(step);
      }
    }
    return std::nullopt;
  }

 private:
  bool haveTheSameNamespaces(const Call& call) {
    const auto agree = [this](const Namespace& ns) {
      return ns.empty() || whole_.hasNamespace(ns) == erased_.hasNamespace(ns);
    };
    return agree(call.ns) && std::ranges::all_of(identifiersOf(call), agree, &Identifier::ns);
  }

  Breach compare(const Step& step) {
    const Call& call = step.call;
    const Identifier* const destination = destinationOf(call);
    if (destination != nullptr && whole_.affirms(direction_.erasedExists, *destination)) {
      return whole_.play(step).error ? std::nullopt
                                     : Breach("succeeds where the other kind of relation sits");
    }
    const Reply with = essenceOf(whole_.play(step));
    const Reply without = essenceOf(erased_.play(step));
    // What a table's past holds depends on the catalog's clock.
    const bool readsThePast = call.version || call.timestamp || call.context;
    if (with == without || (readsThePast && erased_.affirms(direction_.exists, call.ident))) {
      return std::nullopt;
    }
    return "gives " + show(with) + ", and without " + std::string(direction_.erased) + " " +
           show(without);
  }

  Observer whole_;
  Observer erased_;
  const Direction& direction_;
};

}  // namespace

Breach orthogonality(const CatalogFactory& open, const CallSequence& sequence) {
  const Breach breach = SideBySide(open, kWithoutViews).run(sequence);
  return breach ? breach : SideBySide(open, kWithoutTables).run(sequence);
}

}  // namespace catspec
