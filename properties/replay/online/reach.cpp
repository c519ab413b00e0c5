#include "catspec/properties/replay/online/reach.h"

#include <algorithm>

#include "catspec/model/contract/mark.h"

namespace catspec::online {
namespace {

class ReachFinder {
 public:
  ReachFinder(std::span<const SharedFlight> calls, const State& state,
              const Ambiguities& ambiguities)
      : calls_(calls), state_(state), ambiguities_(ambiguities) {}

  [[nodiscard]] std::optional<Footprint> reachOf(const Flight& flight) const {
    const Call& call = flight.step.call;
    std::optional<Footprint> reach;
    if (call.op == Op::AlterNamespace && !markIn(call) &&
        isCreated(Key::of(call.ns), flight.footprint.paths.front())) {
      reach = flight.footprint;
      reach->reshapes = false;
      return reach;
    }
    const auto addAbove = [&](const Key& home) {
      if (std::optional<Path> top = highestThatMayChange(home)) {
        reach = reach ? std::move(reach) : flight.footprint;
        reach->paths.push_back(std::move(*top));
      }
    };
    if (describe(call.op).takes(args::kNamespace) && !call.ns.empty()) {
      addAbove(Key::of(call.ns).parent());
    }
    forEachIdentifier(call, [&](const Identifier& ident) { addAbove(Key::of(ident.ns)); });
    return reach;
  }

 private:
  [[nodiscard]] bool isCreated(const Key& ns, const Path& path) const {
    const Entry* const entry = state_.find(ns);
    return entry != nullptr && entry->isPresent() && entry->origin == Origin::Created &&
           !ambiguities_.hasOpenShapeAt(path);
  }

  /// Whether it holds more tables and views than could be gone in any order of the calls.
  [[nodiscard]] bool staysFilled(const Key& ns, const Path& path) const {
    std::size_t doubtful = ambiguities_.openShapesFrom(path);
    for (const SharedFlight& call : calls_) {
      const Footprint& it = call->footprint;
      doubtful += it.reshapes && !it.paths.empty() && it.paths.front().starts_with(path) ? 1 : 0;
    }
    return !ambiguities_.hasOpenShapeAt(path) && state_.anyChild(ns, [&](const Entry& child) {
      return child.isPresent() && (child.possible & kind::kRelation) != 0 && doubtful-- == 0;
    });
  }

  [[nodiscard]] std::optional<Path> highestThatMayChange(Key ns) const {
    std::optional<Path> highest;
    for (; !ns.isRoot(); ns = ns.parent()) {
      Path path = pathOf(ns);
      const bool created = isCreated(ns, path);
      if ((!created || !ns.parent().isRoot()) && staysFilled(ns, path)) {
        break;
      }
      highest = created ? std::move(highest) : std::move(path);
    }
    return highest;
  }

  std::span<const SharedFlight> calls_;
  const State& state_;
  const Ambiguities& ambiguities_;
};

}  // namespace

void updateReach(std::span<const SharedFlight> calls, const State& state,
                 const Ambiguities& ambiguities) {
  const ReachFinder finder(calls, state, ambiguities);
  for (const SharedFlight& call : calls) {
    if (call->footprint.reshapes && !call->isPlaced) {
      call->reach = finder.reachOf(*call);
    }
  }
}

}  // namespace catspec::online
