#include "catspec/properties/explore/invariants.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "catspec/model/text.h"

namespace catspec::explore {
namespace {

/// One transition, with all that an invariant may look at.
struct Case {
  const Universe& universe;
  const Move& move;
  const Candidate& reply;
  const Effect& effect;
  const Layout& before;
  Layout after;
};

/// A slot of the judge has room for one kind, so a collision shows as one displacing the other.
bool keepsSingleNamespace(const Case& it) {
  return std::ranges::none_of(it.effect.slots, [&](const Effect::OfSlot& change) {
    const Holds was = it.before.slots[change.slot];
    return was != Holds::Nothing && change.holds != Holds::Nothing && change.holds != was;
  });
}

bool keepsParents(const Case& it) {
  for (std::size_t ns = 0; ns < it.universe.namespaces().size() && !it.effect.isEmpty(); ++ns) {
    if (!it.after.has(ns) && it.after.hasContent(it.universe, ns)) {
      return false;
    }
  }
  return true;
}

bool neverReusesId(const Case& it) {
  const Candidate::Id proper = it.move.createsTable() ? Candidate::Id::Fresh : Candidate::Id::Own;
  const auto isOwnOrMoved = [&](const Effect::OfSlot& change) {
    return !change.idFrom || change.idFrom == change.slot ||
           (it.move.renames() && change.idFrom == it.move.slot &&
            it.after.slots[it.move.slot] == Holds::Nothing);
  };
  return (it.reply.answer != Candidate::Answer::Table || it.reply.id == proper) &&
         std::ranges::all_of(it.effect.slots, isOwnOrMoved);
}

bool refusesWithoutEffect(const Case& it) { return !it.reply.isNegative() || it.effect.isEmpty(); }

bool sparesBystanders(const Case& it) {
  const Move& move = it.move;
  const auto isSwept = [&](std::size_t ns) {
    return move.cascade && it.universe.isWithin(ns, move.ns);
  };
  const auto isNamedSlot = [&](const Effect::OfSlot& change) {
    return isSwept(it.universe.namespaceOf(change.slot)) ||
           (move.namesSlot() && (change.slot == move.slot || change.slot == move.target()));
  };
  const auto isConcerned = [&](const Effect::OfNamespace& change) {
    const bool above =
        it.universe.isWithin(move.ns, change.ns) ||
        (move.renames() && it.universe.isWithin(it.universe.namespaceOf(move.second), change.ns));
    return isSwept(change.ns) || (move.op == Op::DropNamespace && change.ns == move.ns) ||
           (above && it.before.standings[change.ns] != Standing::Created);
  };
  return std::ranges::all_of(it.effect.slots, isNamedSlot) &&
         std::ranges::all_of(it.effect.namespaces, isConcerned);
}

bool sparesOtherKind(const Case& it) {
  const auto isOwn = [&](Holds holds) {
    return holds == Holds::Nothing || holds == it.move.kind();
  };
  return it.move.kind() == Holds::Nothing ||
         std::ranges::all_of(it.effect.slots, [&](const Effect::OfSlot& change) {
           return isOwn(change.holds) && isOwn(it.before.slots[change.slot]);
         });
}

constexpr std::array<std::pair<const char*, bool (*)(const Case&)>, 6> kOfEveryTransition{{
    {"single-namespace", keepsSingleNamespace},
    {"parents-exist", keepsParents},
    {"id-never-reused", neverReusesId},
    {"refusal-changes-nothing", refusesWithoutEffect},
    {"bystanders-untouched", sparesBystanders},
    {"kinds-leave-each-other-alone", sparesOtherKind},
}};

class InvariantChecker {
 public:
  explicit InvariantChecker(const Exploration& exploration)
      : exploration_(exploration), universe_(exploration.scenario.universe) {}

  std::vector<Breach> run() && {
    for (std::size_t state = 0; state < exploration_.states.size(); ++state) {
      for (const MoveRecord& record : exploration_.moves) {
        checkTransitions(state, record);
      }
    }
    // These are promises of RelationCatalog.
    if (describe(Op::LoadRelation).isIn(exploration_.scenario.premises.catalog.dialect)) {
      checkNonInterference(Holds::Table, Holds::View, "views-do-not-affect-table-calls");
      checkNonInterference(Holds::View, Holds::Table, "tables-do-not-affect-view-calls");
    }
    return std::move(breaches_);
  }

 private:
  void checkTransitions(std::size_t state, const MoveRecord& record) {
    const Layout& before = exploration_.states[state];
    if (record.in(state).empty()) {
      report("some-reply-is-allowed", state, record, "");
    }
    for (const auto& [candidate, effect] : record.in(state)) {
      const Case it{universe_, record.move, record.candidates[candidate],
                    effect,    before,      effect.appliedTo(before)};
      for (const auto& [property, holds] : kOfEveryTransition) {
        if (!holds(it)) {
          report(property, state, record,
                 fmt::format("    reply   {}\n    after   {}\n", it.reply.answerName(),
                             it.after.text(universe_)));
        }
      }
    }
  }

  /// States that differ only in `hidden` objects must look alike to the calls of `kind`.
  void checkNonInterference(Holds kind, Holds hidden, const char* property) {
    std::map<Layout, std::vector<std::size_t>> lookalikes;
    for (std::size_t state = 0; state < exploration_.states.size(); ++state) {
      Layout seen = exploration_.states[state];
      std::ranges::replace(seen.slots, hidden, Holds::Nothing);
      lookalikes[seen].push_back(state);
    }
    for (const MoveRecord& record : exploration_.moves) {
      if (record.move.kind() != kind) {
        continue;
      }
      for (const auto& [seen, states] : lookalikes) {
        std::optional<std::size_t> first;
        for (const std::size_t state : states) {
          if (record.move.places() &&
              exploration_.states[state].slots[record.move.target()] == hidden) {
            continue;
          }
          first = first.value_or(state);
          if (!areAlike(record.in(*first), record.in(state))) {
            report(property, state, record,
                   "    unlike  " + exploration_.states[*first].text(universe_) + "\n");
          }
        }
      }
    }
  }

  /// Whether they have the same replies and do the same to the slots.
  static bool areAlike(const Behaviour& one, const Behaviour& other) {
    const auto onSlots = [](const Behaviour& behaviour) {
      std::set<std::pair<std::size_t, std::vector<Effect::OfSlot>>> seen;
      for (const Transition& transition : behaviour) {
        seen.emplace(transition.candidate, transition.effect.slots);
      }
      return seen;
    };
    return &one == &other || onSlots(one) == onSlots(other);
  }

  void report(const char* property, std::size_t state, const MoveRecord& record,
              const std::string& rest) {
    if (std::ranges::count(breaches_, std::string_view(property), &Breach::property) == 0) {
      breaches_.push_back(
          {property,
           fmt::format("    before  {}\n    call    {} {}\n{}",
                       exploration_.states[state].text(universe_), catspec::nameOf(record.move.op),
                       showArguments(callOf(record.move, universe_, 0)), rest)});
    }
  }

  const Exploration& exploration_;
  const Universe& universe_;
  std::vector<Breach> breaches_;
};

}  // namespace

std::vector<Breach> checkInvariants(const Exploration& exploration) {
  return InvariantChecker(exploration).run();
}

}  // namespace catspec::explore
