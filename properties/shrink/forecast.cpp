#include "catspec/properties/shrink/forecast.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "catspec/properties/session/assume_effect.h"
#include "catspec/properties/shrink/related_changes.h"

namespace catspec {
namespace {

/// A slice longer than this is first tried without the alterations that seem beside the point.
constexpr std::size_t kShortSlice = 8;
/// A read that filled a cache is mostly among so many steps before the last.
constexpr std::size_t kLatestReads = 40;

bool isSuccess(const Outcome& outcome) { return outcome.nature == Outcome::Nature::Success; }

/// Takes the model through a step. False if it is a write that did its work, and cannot here.
bool rehearse(Judge& judge, const Step& step) {
  // What the model never lets succeed did so by the catalog's own lights, and stays.
  return !tookEffect(step) || assumeEffect(judge, step) || canWork(judge, step.call);
}

/// Takes the model through all but the last step, dropping writes that cannot work any more, unless
/// they are of a `spared` operation.
Judge rehearse(const Premises& premises, Script& script, const std::set<Op>& spared) {
  Judge judge(premises);
  Step last = std::move(script.back());
  script.pop_back();
  std::erase_if(script, [&](const Step& step) {
    return !rehearse(judge, step) && !spared.contains(step.call.op);
  });
  script.push_back(std::move(last));
  return judge;
}

/// The operations that rightly did their work where a rehearsal has it that they cannot. One that
/// did so wrongly is well dropped, since it would only stand in the way.
std::set<Op> unforeseenIn(const Premises& premises, const Script& script) {
  Judge ofReplies(premises);
  Judge ofRehearsal(premises);
  std::set<Op> unforeseen;
  for (const Step& step : script) {
    const Verdict verdict = step.reply ? ofReplies.judge(step.call, *step.reply) : Verdict{};
    if (verdict.violation && verdict.violation->leavesDoubt()) {
      break;
    }
    if (!rehearse(ofRehearsal, step) && !verdict.violation) {
      unforeseen.insert(step.call.op);
    }
  }
  return unforeseen;
}

/// The names in a call, with twins counted as one: those in another case, and namespaces whose
/// levels give the same when they are joined by dots.
std::vector<Key> keysOf(const Call& call) {
  const auto folded = [](const Namespace& given) {
    Namespace levels;
    for (const std::string& level : given) {
      for (const auto part : std::views::split(level, '.')) {
        levels.push_back(foldCase(std::string(part.begin(), part.end())));
      }
    }
    return levels;
  };
  const Operation& operation = describe(call.op);
  std::vector<Key> keys;
  if (operation.takes(args::kNamespace)) {
    keys.push_back(Key::of(folded(call.ns)));
  }
  forEachIdentifier(call, [&](const Identifier& ident) {
    keys.push_back(Key::of(Identifier{folded(ident.ns), foldCase(ident.name)}));
  });
  return keys;
}

bool isUnder(Key key, const std::set<Key>& namespaces) {
  while (!key.isRoot()) {
    key = key.parent();
    if (namespaces.contains(key)) {
      return true;
    }
  }
  return false;
}

/// What a slice takes beside its seeds.
struct Reach {
  /// Whether it takes what is in the namespaces that the seeds name.
  bool withContent = true;
  bool writesOnly = false;
  /// If not 0, it follows a table's or a view's name back through so many of its holders, and takes
  /// only the latest reads.
  std::size_t holders = 0;
  /// Whether the last step, if it is a creation or a rename, found its name free.
  bool lastMadeItsObject = true;
};

/// Collects the steps that bear on some seeds, walking back from the end.
class Slicer {
 public:
  explicit Slicer(Reach reach) : reach_(reach) {}

  Script slice(const Script& script, const std::set<std::size_t>& seeds) {
    Script slice;
    for (std::size_t index = script.size(); index-- > 0;) {
      const Step& step = script[index];
      const bool isSeed = seeds.contains(index);
      const bool takesReads =
          !reach_.writesOnly && (reach_.holders == 0 || index + kLatestReads >= script.size());
      if (!isSeed && !takesReads && !tookEffect(step)) {
        continue;
      }
      if (const std::vector<Key> keys = keysOf(step.call); isSeed || bears(step, keys)) {
        slice.push_back(step);
        follow(step, keys, isSeed);
      }
    }
    std::ranges::reverse(slice);
    return slice;
  }

 private:
  [[nodiscard]] bool isClosed(const Key& key) const {
    const auto met = holdersMet_.find(key);
    return reach_.holders > 0 && met != holdersMet_.end() && met->second >= reach_.holders;
  }

  bool bears(const Step& step, const std::vector<Key>& keys) {
    if (reach_.holders == 1 && describe(step.call.op).role == Role::Drops && tookEffect(step) &&
        keys[0].keyspace() == kind::kRelation && !named_.contains(keys[0])) {
      // What came and went in a namespace has seldom left a mark on it.
      holdersMet_[keys[0]] = reach_.holders;
    }
    return keys.empty() || std::ranges::any_of(keys, [this](const Key& key) {
             return !isClosed(key) && (named_.contains(key) || isUnder(key, containers_));
           });
  }

  void follow(const Step& step, const std::vector<Key>& keys, bool isSeed) {
    const Role role = describe(step.call.op).role;
    if ((role == Role::Creates || role == Role::Moves) && tookEffect(step) &&
        (!isLast_ || reach_.lastMadeItsObject)) {
      const Key& made = keys[role == Role::Moves ? 1 : 0];
      holdersMet_[made] += made.keyspace() == kind::kRelation ? 1 : 0;
    }
    for (Key key : keys) {
      if (reach_.withContent && isSeed && key.keyspace() == kind::kNamespace) {
        containers_.insert(key);
      }
      for (; !key.isRoot(); key = key.parent()) {
        named_.insert(key);
      }
    }
    isLast_ = false;
  }

  Reach reach_;
  std::set<Key> named_;
  std::set<Key> containers_;
  std::map<Key, std::size_t> holdersMet_;
  bool isLast_ = true;
};

Script sliceFrom(const Script& script, const std::set<std::size_t>& seeds, Reach reach) {
  return Slicer(reach).slice(script, seeds);
}

std::set<std::size_t> seedsOf(const Script& script, const Violation& violation,
                              Position firstPosition) {
  std::set<std::size_t> seeds{script.size() - 1};
  for (const Position position : violation.because) {
    if (position >= firstPosition) {
      seeds.insert(position - firstPosition);
    }
  }
  return seeds;
}

}  // namespace

Forecast::Forecast(const Premises& premises, const Script& script, const Signature& symptom)
    : premises_(premises), unforeseen_(unforeseenIn(premises, script)) {
  Script rehearsed = script;
  const Judge judge = rehearse(premises, rehearsed, unforeseen_);
  const Allowed allowed = judge.allowed(rehearsed.back().call);
  for (const Outcome& outcome : allowed.outcomes) {
    if (outcome.rule == symptom.rule && outcome.nature == Outcome::Nature::Precondition) {
      rule_ = outcome.rule;
    }
  }
  succeeds_ = !rule_ && symptom.mismatch != Mismatch::WrongClass &&
              std::ranges::any_of(allowed.outcomes, isSuccess);
}

std::optional<Script> Forecast::viable(Script script) const {
  const Judge judge = rehearse(premises_, script, unforeseen_);
  const Allowed allowed = judge.allowed(script.back().call);
  const bool same = std::ranges::any_of(allowed.outcomes, [this](const Outcome& outcome) {
    return rule_ ? outcome.rule == rule_ : !succeeds_ || isSuccess(outcome);
  });
  return same ? std::optional(std::move(script)) : std::nullopt;
}

Script stepsThatBearOn(const Script& script, const Violation& violation, Position firstPosition) {
  return sliceFrom(script, seedsOf(script, violation, firstPosition), {});
}

Script stepsOfPresentObjects(const Script& script, const Violation& violation,
                             Position firstPosition) {
  return sliceFrom(script, seedsOf(script, violation, firstPosition),
                   {.holders = 1,
                    .lastMadeItsObject = violation.symptom.mismatch != Mismatch::WronglySucceeded});
}

std::vector<Script> slices(const Script& script, const Violation& violation,
                           Position firstPosition) {
  const std::set<std::size_t> seeds = seedsOf(script, violation, firstPosition);
  const bool made = violation.symptom.mismatch != Mismatch::WronglySucceeded;
  std::vector<Script> all;
  for (const std::size_t holders : {1, 2, 0}) {
    all.push_back(sliceFrom(script, {script.size() - 1}, {false, true, holders, made}));
    all.push_back(sliceFrom(script, seeds, {true, true, holders, made}));
    all.push_back(sliceFrom(script, seeds, {true, false, holders, made}));
  }
  // A planned sequence mostly shows a fault within the few calls of one goal.
  for (const std::size_t latest : {kShortSlice, 3 * kShortSlice}) {
    std::set<std::size_t> withLatest = seeds;
    for (std::size_t index = script.size() - std::min(latest, script.size()); index < script.size();
         ++index) {
      withLatest.insert(index);
    }
    all.push_back(sliceFrom(script, withLatest, {true, true, 1, made}));
  }
  if (all[1].size() > kShortSlice) {
    all.push_back(withRelatedChanges(script, seeds));
  }
  Script writes;
  for (std::size_t index = 0; index < script.size(); ++index) {
    if (seeds.contains(index) || tookEffect(script[index])) {
      writes.push_back(script[index]);
    }
  }
  all.push_back(std::move(writes));
  std::ranges::stable_sort(all, {}, &Script::size);
  all.push_back(script);
  return all;
}

}  // namespace catspec
