#include "catspec/properties/explore/walk.h"

#include <algorithm>
#include <deque>
#include <set>

#include "catspec/properties/explore/effect.h"
#include "catspec/properties/explore/move.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"
#include "catspec/properties/session/leftovers.h"
#include "catspec/properties/shrink/investigator.h"

namespace catspec::explore {
namespace {

/// A state, and the calls that lead to it from an empty scope.
struct Route {
  Layout layout;
  std::vector<Move> moves;
};

class Walker {
 public:
  Walker(Session& session, Investigator& investigator, const Universe& universe, Walk& walk)
      : session_(session),
        investigator_(investigator),
        universe_(universe),
        scope_(session.freshScope()),
        walk_(walk) {}

  void run() {
    std::vector<Move> moves = movesOf(session_.info(), universe_);
    std::erase_if(moves, [&](const Move& move) { return !canSend(callOf(move, universe_, 0)); });
    discover({.layout = Observer(universe_, Judge(session_.premises())).layout()});
    for (; !waiting_.empty(); waiting_.pop_front()) {
      ++walk_.states;
      for (std::span<const Move> rest = moves; !rest.empty();) {
        rest = rest.subspan(visit(waiting_.front(), rest));
      }
    }
  }

 private:
  [[nodiscard]] bool canSend(const Call& call) const {
    return session_.offers(call.op) && scope_.admits(call);
  }

  void discover(Route route) {
    if (known_.insert(route.layout).second) {
      waiting_.push_back(std::move(route));
    }
    requireFewStates(universe_, known_.size());
  }

  /// Runs one sequence, and says how many of the moves it has dealt with.
  std::size_t visit(const Route& route, std::span<const Move> moves) {
    Sequence sequence(session_);
    std::size_t done = 0;
    std::exception_ptr stopped;
    try {
      done = makeMoves(sequence, route, moves);
      sequence.cleanUp();
    } catch (const std::exception&) {
      stopped = std::current_exception();
    }
    // What was seen before the catalog was lost is still a finding.
    investigator_.review(sequence);
    if (stopped) {
      std::rethrow_exception(stopped);
    }
    return done;
  }

  /// Follows the route, and then makes moves until one leaves its state or deviates.
  std::size_t makeMoves(Sequence& sequence, const Route& route, std::span<const Move> moves) {
    const Observer observer(universe_, sequence.judge());
    for (const Move& move : route.moves) {
      sequence.run(callOf(move, universe_, sequence.steps().size()));
      settleDoubts(sequence, observer);
    }
    if (isWorthAnotherTry(sequence)) {
      return 0;
    }
    if (observer.layout() != route.layout || !sequence.incidents().empty()) {
      tries_ = 0;
      walk_.skipped += moves.size();
      return moves.size();
    }
    std::size_t done = 0;
    for (const Move& move : moves) {
      sequence.run(callOf(move, universe_, sequence.steps().size()));
      if (describe(move.op).writes) {
        settleDoubts(sequence, observer);
        readBack(sequence, move);
      }
      if (isWorthAnotherTry(sequence)) {
        break;
      }
      tries_ = 0;
      ++done;
      ++walk_.transitions;
      if (!sequence.incidents().empty()) {
        break;
      }
      if (Route next{observer.layout()}; next.layout != route.layout) {
        next.moves = route.moves;
        next.moves.push_back(move);
        discover(std::move(next));
        break;
      }
    }
    return done;
  }

  /// Whether the network may have spoiled the sequence, so that its last move should be made again.
  bool isWorthAnotherTry(const Sequence& sequence) {
    constexpr int kMostTries = 4;
    const bool spoiled = std::ranges::any_of(sequence.incidents(), &Incident::needsRerun) ||
                         std::ranges::any_of(sequence.unansweredSteps(), [&](std::size_t step) {
                           return sequence.steps()[step].reply->hasUnknownEffect();
                         });
    return spoiled && ++tries_ < kMostTries;
  }

  void ask(Sequence& sequence, const Call& call) const {
    if (!sequence.isCorrupted() && canSend(call)) {
      sequence.run(call);
    }
  }

  /// Asks after each name that the judge is unsure of, until an answer settles nothing.
  void settleDoubts(Sequence& sequence, const Observer& observer) const {
    for (std::optional<Call> question = observer.question(); question;) {
      ask(sequence, *question);
      std::optional<Call> next = observer.question();
      question = next == question ? std::nullopt : std::move(next);
    }
  }

  /// Lists every namespace, and loads what should be at the names of the move.
  void readBack(Sequence& sequence, const Move& move) const {
    const State& state = sequence.judge().state();
    for (const Namespace& ns : std::span(universe_.namespaces()).subspan(1)) {
      ask(sequence, calls::on(Op::NamespaceExists, ns));
      if (state.lookup(Key::of(ns)).isPresent()) {
        for (const Keyspace keyspace : kRelationKeyspaces) {
          ask(sequence, calls::on(opFor(Role::Lists, keyspace), ns));
        }
      }
    }
    for (const std::size_t slot : std::set{move.slot, move.target()}) {
      const Identifier ident = universe_.identOf(slot);
      if (const Entry entry = state.lookup(Key::of(ident)); move.namesSlot() && entry.isPresent()) {
        ask(sequence, calls::at(opFor(Role::Loads, entry.possible), ident));
      }
    }
  }

  Session& session_;
  Investigator& investigator_;
  const Universe& universe_;
  Scope scope_;
  Walk& walk_;
  std::set<Layout> known_;
  std::deque<Route> waiting_;
  /// How often the next move has been tried in vain.
  int tries_ = 0;
};

}  // namespace

Walk walkCatalog(Catalog& catalog, const SessionOptions& options, const Universe& universe) {
  Walk walk;
  Report& report = walk.report;
  report.run = options.run.text();
  report.confined = !options.confinement.within.empty();
  std::optional<Session> session;
  report.noteHowItEnds([&] { session.emplace(catalog, options); });
  if (!session) {
    return walk;
  }
  Investigator investigator(*session);
  report.noteHowItEnds([&] {
    requireFit(universe, session->info().dialect);
    probe(*session, [&](const Sequence& sequence) { investigator.review(sequence); });
    Walker(*session, investigator, universe, walk).run();
  });
  report.noteHowItEnds([&] { sweep(*session); });
  report.catalog = session->info();
  report.profile = session->profile;
  report.findings = investigator.findings();
  report.addAccountOf(*session);
  report.sortFindings();
  return walk;
}

}  // namespace catspec::explore
