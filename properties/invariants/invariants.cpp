#include "catspec/properties/invariants/invariants.h"

#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <deque>

#include "catspec/properties/generate/rapidcheck_dice.h"
#include "catspec/properties/invariants/call_sequences.h"
#include "catspec/properties/invariants/properties.h"

namespace catspec {
namespace {

Breach onNewCatalogs(property::Property holds, const CatalogFactory& open,
                     const CallSequence& sequence) {
  std::deque<Observer> observers;
  return holds([&]() -> Observer& { return observers.emplace_back(open); }, sequence);
}

}  // namespace

Breach singleNamespace(const CatalogFactory& open, const CallSequence& sequence) {
  return onNewCatalogs(property::singleNamespace, open, sequence);
}

Breach orthogonality(const CatalogFactory& open, const CallSequence& sequence) {
  return onNewCatalogs(property::orthogonality, open, sequence);
}

Breach parentsExist(const CatalogFactory& open, const CallSequence& sequence) {
  return onNewCatalogs(property::parentsExist, open, sequence);
}

Breach listExistsLoadAgree(const CatalogFactory& open, const CallSequence& sequence) {
  return onNewCatalogs(property::readsAgree, open, sequence);
}

std::span<const Invariant> invariants() {
  static constexpr auto kInvariants = std::to_array<Invariant>({
      {"single namespace", singleNamespace},
      {"orthogonality", orthogonality},
      {"parents exist and are listed", parentsExist},
      {"list, exists and load agree", listExistsLoadAgree},
  });
  return kInvariants;
}

std::optional<Counterexample> refute(const Invariant& invariant, const CatalogFactory& open,
                                     std::uint64_t seed, int sequences) {
  const rc::Gen<CallSequence> generated = callSequences(Observer(open).session().info().dialect);
  std::string lastBreach;
  const auto fails = [&](const CallSequence& sequence) {
    Breach breach;
    try {
      breach = invariant.test(open, sequence);
    } catch (const std::exception& error) {
      breach = error.what();
    }
    lastBreach = breach.value_or(lastBreach);
    return breach.has_value();
  };
  // rc::check takes its seed from the environment alone and prints, so its loop is spelled out.
  rc::Random random = randomFor(seed, 0);
  const int sizes = std::clamp(sequences, 2, rc::kNominalSize + 1);
  for (int count = 0; count < sequences; ++count) {
    const rc::Shrinkable<CallSequence> sequence =
        generated(random.split(), count % sizes * rc::kNominalSize / (sizes - 1));
    if (fails(sequence.value())) {
      const CallSequence shortest = rc::shrinkable::findLocalMin(sequence, fails).first;
      return Counterexample{lastBreach, rc::toString(shortest)};
    }
  }
  return std::nullopt;
}

}  // namespace catspec
