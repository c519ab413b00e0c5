// Lowe's just-in-time linearization: no call is placed before it has to be, except that a reply
// which fits and changes nothing is placed at once.
#include "catspec/properties/replay/online/placement.h"

#include <algorithm>
#include <unordered_map>

#include "catspec/properties/races/hearing.h"

namespace catspec::online {
namespace {

using races::Treatment;

/// The most alternatives that one step may start from or meet.
constexpr std::size_t kMostAlternatives = 16'384;
/// With more alternatives or writes than these, the past of the tables is forgotten.
constexpr std::size_t kMostAlternativesWithPast = 8;
constexpr std::size_t kMostWritesWithPast = 3;
/// The most transitions that a call remembers.
constexpr std::size_t kMostTransitions = 512;

/// Keeps the verdict that finds the least fault.
void keepIfBetter(Flight& call, Verdict verdict) {
  const auto faults = [](const Verdict& it) {
    return std::tuple(it.leanedOn.contains(Leniency::ReadBackLater), it.violation.has_value(),
                      it.leanedOn.size());
  };
  if (!call.verdict || faults(verdict) < faults(*call.verdict)) {
    call.verdict = std::move(verdict);
  }
}

bool rulesOutOrder(const Verdict& verdict) {
  return verdict.violation && verdict.violation->signature.isOfState();
}

class Placer {
 public:
  Placer(TrialJudge& trial, const Ambiguities& ambiguities, const PlacementProblem& problem,
         std::uint64_t& effort)
      : trial_(trial),
        state_(trial.judge().state()),
        ambiguities_(ambiguities),
        problem_(problem),
        effort_(effort) {}

  /// Nothing if it has to start again with `missing`.
  std::optional<Placements> run() {
    if (!combineAmbiguities()) {
      return Placements{};
    }
    classifyCalls();
    offerFirstAlternatives();
    for (std::size_t index = 0; index < met_.size() && !missing_; ++index) {
      if (effort_ == 0 || met_.size() > kMostAlternatives || hasTooManyVersions_) {
        return Placements{};
      }
      if (!met_[index].isNeedless && !met_[index].alternative.placed[target_.index]) {
        expand(met_[index].alternative);
      }
    }
    if (missing_) {
      return std::nullopt;
    }
    for (Met& met : met_) {
      if (!met.isNeedless && met.alternative.placed[target_.index]) {
        whole_.alternatives.push_back(std::move(met.alternative));
        complete(whole_.alternatives.back());
      }
    }
    const auto result =
        whole_.alternatives.empty() ? Placements::Result::Impossible : Placements::Result::Found;
    return Placements{result, std::move(whole_), std::move(violation_)};
  }

  [[nodiscard]] const SharedAmbiguity& missing() const { return missing_; }

 private:
  /// A call that may be placed.
  struct Mover {
    Flight* call = nullptr;
    /// Its index in `whole_.calls`.
    std::size_t index = 0;
    /// The calls that its client made before it.
    CallSet after;
    /// The variable of the table or view that is all it depends on, if there is one.
    std::optional<std::size_t> variable;
  };

  struct Met {
    Alternative alternative;
    /// Whether another allows all that it does.
    bool isNeedless = false;
  };

  bool combineAmbiguities() {
    for (const SharedAmbiguity& part : problem_.ambiguities) {
      if (whole_.alternatives.size() * part->alternatives.size() > kMostAlternatives) {
        return false;
      }
      whole_.multiplyBy(*part);
    }
    return true;
  }

  void classifyCalls() {
    std::vector<Mover> movers;
    movers.reserve(problem_.calls.size());
    std::size_t writes = 0;
    for (Flight* const call : problem_.calls) {
      const auto index =
          static_cast<std::size_t>(std::ranges::find(whole_.calls, call) - whole_.calls.begin());
      if (index == whole_.calls.size()) {
        whole_.calls.push_back(call);
      }
      movers.push_back({.call = call, .index = index, .variable = soleVariableOf(*call)});
      writes += call->footprint.changes ? 1 : 0;
    }
    for (Mover& mover : movers) {
      mover.call->isContended |= writes > (mover.call->footprint.changes ? 1U : 0U);
      for (const Mover& other : movers) {
        mover.after[other.index] = !other.call->isLost() && other.call->precedes(*mover.call);
      }
    }
    for (std::size_t index = 0; index < whole_.calls.size(); ++index) {
      const Flight& call = *whole_.calls[index];
      (call.isLost() ? lost_ : call.footprint.changes ? writes_ : reads_).set(index);
    }
    target_ = movers.front();
    movers.erase(movers.begin());
    std::ranges::sort(movers, {}, [](const Mover& it) { return it.call->position; });
    others_ = std::move(movers);
    keepsPast_ = problem_.pastMatters && writes <= kMostWritesWithPast &&
                 whole_.alternatives.size() <= kMostAlternativesWithPast;
  }

  std::optional<std::size_t> soleVariableOf(const Flight& flight) {
    const Call& call = flight.step.call;
    if (flight.footprint.reshapes || flight.footprint.paths.size() != 1 ||
        !describe(call.op).takes(args::kIdent) ||
        describe(call.op).keyspace == Keyspace::Functions || !flight.footprint.usesContent) {
      return std::nullopt;
    }
    const Key key = Key::of(call.ident);
    const std::optional<std::size_t> known = variableAt(key);
    return known || state_.find(key) == nullptr ? known : addVariable(key);
  }

  void offerFirstAlternatives() {
    for (Alternative& alternative : std::exchange(whole_.alternatives, {})) {
      if (problem_.isRepeated) {
        alternative.placed.reset(target_.index);
      }
      offer(std::move(alternative));
    }
  }

  [[nodiscard]] std::optional<std::size_t> variableAt(const Key& key) const {
    const auto found = std::ranges::find(whole_.variables, key, &Variable::key);
    return found != whole_.variables.end()
               ? std::optional<std::size_t>(found - whole_.variables.begin())
               : std::nullopt;
  }

  /// An alternative gets its pick for the new variable from `complete`.
  std::size_t addVariable(const Key& key) {
    missing_ = missing_ ? missing_ : ambiguities_.at(key);
    whole_.variables.push_back({key});
    return whole_.variables.size() - 1;
  }

  /// Gives an alternative the entries that no call on the way to it has written.
  void complete(Alternative& alternative) {
    while (alternative.picks.size() < whole_.variables.size()) {
      const std::size_t index = alternative.picks.size();
      const Key& key = whole_.variables[index].key;
      Entry entry = entryIn(alternative, key);
      const bool isImplied = !entry.isAbsent() && state_.find(key) == nullptr;
      alternative.picks.push_back(pickOf(index, Version(std::move(entry), isImplied)));
    }
  }

  [[nodiscard]] Entry entryIn(const Alternative& alternative, const Key& key) const {
    if (const auto index = variableAt(key); index && *index < alternative.picks.size()) {
      return versionIn(alternative, *index).entry();
    }
    const Entry* const held = state_.find(key);
    return held != nullptr ? *held
                           : State::implied(entryIn(alternative, key.parent()), key.keyspace());
  }

  [[nodiscard]] const Version& versionIn(const Alternative& alternative, std::size_t index) const {
    return whole_.variables[index].versions[alternative.picks[index]];
  }

  char16_t pickOf(std::size_t variable, const Version& version) {
    std::vector<Version>& versions = whole_.variables[variable].versions;
    const auto pick =
        static_cast<std::size_t>(std::ranges::find(versions, version) - versions.begin());
    if (pick == versions.size()) {
      versions.push_back(version);
      hasTooManyVersions_ = versions.size() > kMostAlternatives;
    }
    return static_cast<char16_t>(pick);
  }

  /// Whether `one` allows all that `other` does, given the same entries and the same writes: it has
  /// fewer replies left to explain, and more lost writes left to explain them with.
  [[nodiscard]] bool allowsAllOf(const Alternative& one, const Alternative& other) const {
    return (other.placed & reads_ & ~one.placed).none() &&
           (one.placed & lost_ & ~other.placed).none() &&
           std::ranges::includes(other.lessons, one.lessons);
  }

  [[nodiscard]] std::size_t hashOf(const Alternative& alternative) const {
    return std::hash<std::u16string>()(alternative.picks) ^
           std::hash<CallSet>()(alternative.placed & writes_);
  }

  /// Makes the alternatives comparable again once there are new variables.
  void completeAll() {
    byHash_.clear();
    for (std::size_t index = 0; index < met_.size(); ++index) {
      complete(met_[index].alternative);
      byHash_.emplace(hashOf(met_[index].alternative), index);
    }
    completeUpTo_ = whole_.variables.size();
  }

  void offer(Alternative alternative) {
    if (completeUpTo_ != whole_.variables.size()) {
      completeAll();
    }
    complete(alternative);
    const std::size_t hash = hashOf(alternative);
    for (auto [it, end] = byHash_.equal_range(hash); it != end; ++it) {
      Met& met = met_[it->second];
      const Alternative& earlier = met.alternative;
      if (met.isNeedless || earlier.picks != alternative.picks ||
          ((earlier.placed ^ alternative.placed) & writes_).any()) {
        continue;
      }
      if (allowsAllOf(earlier, alternative)) {
        return;
      }
      if (earlier.placed == alternative.placed) {
        alternative.lessons = commonLessons(alternative.lessons, earlier.lessons);
      }
      met.isNeedless = allowsAllOf(alternative, earlier);
    }
    byHash_.emplace(hash, met_.size());
    met_.push_back({std::move(alternative)});
  }

  /// Offers what one more call makes of an alternative.
  void expand(Alternative from) {
    const bool isRead = !target_.call->footprint.changes;
    if (isRead && tryRead(target_, from)) {
      offer(std::move(from));
      return;
    }
    bool hasMoved = false;
    for (const Mover& other : others_) {
      hasMoved = (!other.call->footprint.changes && tryRead(other, from)) || hasMoved;
    }
    if (isRead && hasMoved && target_.after.any() && tryRead(target_, from)) {
      offer(std::move(from));
      return;
    }
    if (!isRead) {
      tryWrite(target_, from);
    }
    for (const Mover& other : others_) {
      if (other.call->footprint.changes) {
        tryWrite(other, from);
      }
    }
  }

  /// If the reply fits and teaches nothing, it is placed in `from`, since no later place is better.
  bool tryRead(const Mover& mover, Alternative& from) {
    std::optional<Alternative> next = follow(mover, from);
    if (!next) {
      return false;
    }
    complete(from);
    if (next->picks == from.picks && std::ranges::includes(from.lessons, next->lessons)) {
      from.placed.set(mover.index);
      return true;
    }
    offer(std::move(*next));
    return false;
  }

  void tryWrite(const Mover& mover, Alternative& from) {
    if (std::optional<Alternative> next = follow(mover, from)) {
      offer(std::move(*next));
    }
  }

  /// What the call makes of an alternative, if it can come next there.
  std::optional<Alternative> follow(const Mover& mover, Alternative& from) {
    if (from.placed[mover.index] || (mover.after & ~from.placed).any()) {
      return std::nullopt;
    }
    effort_ -= effort_ > 0 ? 1 : 0;
    complete(from);
    const bool isExcused = problem_.isExcused && mover.call == target_.call;
    // A table that is there has its namespaces too, so nothing else bears on the call.
    const bool isRemembered = mover.variable && from.lessons.empty() && !isExcused &&
                              versionIn(from, *mover.variable).entry().isPresent();
    std::optional<Alternative> next;
    if (const Transition* const known = isRemembered ? transitionFrom(mover, from) : nullptr) {
      if (known->after) {
        next = Alternative{from.picks, from.placed, known->lessons};
        next->picks[*mover.variable] = pickOf(*mover.variable, *known->after);
      }
    } else {
      next = hear(*mover.call, from, isExcused);
      if (isRemembered) {
        remember(mover, from, next);
      }
    }
    if (next) {
      next->placed.set(mover.index);
    }
    return next;
  }

  [[nodiscard]] const Transition* transitionFrom(const Mover& mover,
                                                 const Alternative& from) const {
    const std::vector<Transition>& known = mover.call->transitions;
    const auto found =
        std::ranges::find(known, versionIn(from, *mover.variable), &Transition::before);
    return found != known.end() ? &*found : nullptr;
  }

  void remember(const Mover& mover, const Alternative& from,
                const std::optional<Alternative>& next) {
    Transition transition{versionIn(from, *mover.variable)};
    if (next) {
      std::u16string elsewhere = next->picks;
      elsewhere[*mover.variable] = from.picks[*mover.variable];
      if (elsewhere != from.picks) {
        return;
      }
      transition.after = versionIn(*next, *mover.variable);
      transition.lessons = next->lessons;
    }
    std::vector<Transition>& known = mover.call->transitions;
    if (known.size() == kMostTransitions) {
      known.clear();
    }
    known.push_back(std::move(transition));
  }

  void beginTrialIn(const Alternative& alternative) {
    trial_.begin(alternative.lessons);
    for (std::size_t index = 0; index < whole_.variables.size(); ++index) {
      const Version& version = versionIn(alternative, index);
      if (version.isImplied()) {
        continue;
      }
      const Entry& entry = version.entry();
      const Entry* const held = state_.find(whole_.variables[index].key);
      if (held == nullptr || held->table != entry.table || !areAlike(*held, entry)) {
        trial_.judge().stateToAmend().put(whole_.variables[index].key, entry);
      }
    }
    trial_.ready();
  }

  /// A reply that may have been read back later is held against this moment only to say so.
  void hearAsIfPrompt(Flight& call, const Alternative& from) {
    if (!call.verdict || call.verdict->leanedOn.contains(Leniency::ReadBackLater)) {
      beginTrialIn(from);
      Verdict verdict = trial_.judge().judge(call.step.call, *call.step.reply, call.position);
      trial_.undo();
      if (!rulesOutOrder(verdict)) {
        keepIfBetter(call, std::move(verdict));
      }
    }
  }

  std::optional<Alternative> hear(Flight& call, Alternative& from, bool isExcused) {
    if (call.treatment == Treatment::Ignored) {
      return from;
    }
    if (call.treatment == Treatment::LateReply) {
      hearAsIfPrompt(call, from);
    }
    beginTrialIn(from);
    std::optional<Verdict> verdict =
        races::hear(trial_.judge(), call.step, call.treatment, call.position);
    if (!verdict || (rulesOutOrder(*verdict) && !isExcused)) {
      trial_.undo();
      return std::nullopt;
    }
    TrialEffect effect = trial_.undoAndTell();
    if (!rulesOutOrder(*verdict)) {
      keepIfBetter(call, std::move(*verdict));
    } else if (const std::size_t progress = (from.placed & ~lost_).count();
               !violation_ || progress > furthest_) {
      furthest_ = progress;
      violation_ = std::move(verdict->violation);
    }
    return withEffect(from, std::move(effect), call);
  }

  Alternative withEffect(Alternative& from, TrialEffect effect, const Flight& call) {
    std::erase_if(effect.writes, [&](const Write& write) {
      if (const std::optional<std::size_t> index = variableAt(write.key)) {
        const Version& before = versionIn(from, *index);
        return !before.isImplied() && areAlike(write.entry, before.entry());
      }
      const Entry* const held = state_.find(write.key);
      return held != nullptr && !ambiguities_.at(write.key) && areAlike(write.entry, *held);
    });
    for (const Write& write : effect.writes) {
      if (!variableAt(write.key)) {
        addVariable(write.key);
      }
    }
    complete(from);
    Alternative next{from.picks, from.placed, std::move(effect.lessons)};
    for (auto& [key, entry] : effect.writes) {
      if (call.treatment != Treatment::Strict) {
        // The judge records only the writes whose replies it has heard.
        entry.provenance.wroteAt = entry.provenance.touchedAt = call.position;
        entry.provenance.op = call.step.call.op;
        entry.provenance.rule = kNoRule;
      }
      const std::size_t index = *variableAt(key);
      next.picks[index] =
          pickOf(index, Version(keepsPast_ ? std::move(entry) : withoutPast(std::move(entry))));
    }
    return next;
  }

  TrialJudge& trial_;
  const State& state_;
  const Ambiguities& ambiguities_;
  const PlacementProblem& problem_;
  std::uint64_t& effort_;
  /// The product of the problem's ambiguities, with the variables and calls that are added to it.
  Ambiguity whole_;
  Mover target_;
  std::vector<Mover> others_;
  CallSet reads_;
  CallSet writes_;
  CallSet lost_;
  bool keepsPast_ = false;
  bool hasTooManyVersions_ = false;
  std::vector<Met> met_;
  std::unordered_multimap<std::size_t, std::size_t> byHash_;
  std::size_t completeUpTo_ = 0;
  SharedAmbiguity missing_;
  std::optional<Violation> violation_;
  std::size_t furthest_ = 0;
};

}  // namespace

Placements place(TrialJudge& trial, const Ambiguities& ambiguities, PlacementProblem& problem,
                 std::uint64_t& effort) {
  for (;;) {
    Placer placer(trial, ambiguities, problem, effort);
    if (std::optional<Placements> placements = placer.run()) {
      return std::move(*placements);
    }
    problem.ambiguities.push_back(placer.missing());
  }
}

}  // namespace catspec::online
