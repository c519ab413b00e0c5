#include "catspec/properties/shrink/forecast.h"

#include <algorithm>
#include <set>

#include "catspec/properties/shrink/related_changes.h"

namespace catspec {
namespace {

/// A slice longer than this is first tried without the alterations that seem beside the point.
constexpr std::size_t kShortSlice = 8;

bool isSuccess(const Outcome& outcome) { return outcome.nature == Outcome::Nature::Success; }

/// Takes the model through all but the last step, dropping writes that cannot work any more.
Judge rehearse(const Premises& premises, Script& script) {
  Judge judge(premises);
  Step last = std::move(script.back());
  script.pop_back();
  std::erase_if(script, [&](const Step& step) {
    if (!tookEffect(step) || judge.assumeSuccess(step.call)) {
      return false;
    }
    // What the model never lets succeed did so by the catalog's own lights, and stays.
    const Allowed allowed = judge.allowed(step.call);
    return std::ranges::none_of(allowed.outcomes, [](const Outcome& outcome) {
      return !outcome.pattern.isError() && outcome.pattern.answer != false;
    });
  });
  script.push_back(std::move(last));
  return judge;
}

/// The names in a call, folded so that twins count as one.
std::vector<Key> keysOf(const Call& call) {
  const auto folded = [](Namespace levels) {
    std::ranges::transform(levels, levels.begin(), foldCase);
    return levels;
  };
  const Operation& operation = describe(call.op);
  std::vector<Key> keys;
  if (operation.takes(args::kNamespace)) {
    keys.push_back(Key::of(folded(call.ns)));
  }
  for (const auto& [argument, ident] : {std::pair{args::kIdent, &call.ident},
                                        {args::kTo, &call.to},
                                        {args::kSource, &call.source}}) {
    if (operation.takes(argument)) {
      keys.push_back(Key::of(Identifier{folded(ident->ns), foldCase(ident->name)}));
    }
  }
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

/// The steps that bear on the seeds, found by walking back from the end.
Script sliceFrom(const Script& script, const std::set<std::size_t>& seeds, bool withContent,
                 bool writesOnly) {
  std::set<Key> named;
  std::set<Key> containers;
  Script slice;
  for (std::size_t index = script.size(); index-- > 0;) {
    const Step& step = script[index];
    const std::vector<Key> keys = keysOf(step.call);
    const bool bears = keys.empty() || std::ranges::any_of(keys, [&](const Key& key) {
                         return named.contains(key) || isUnder(key, containers);
                       });
    if (!seeds.contains(index) && (!bears || (writesOnly && !tookEffect(step)))) {
      continue;
    }
    slice.push_back(step);
    for (Key key : keys) {
      if (withContent && seeds.contains(index) && key.keyspace() == kind::kNamespace) {
        containers.insert(key);
      }
      for (; !key.isRoot(); key = key.parent()) {
        named.insert(key);
      }
    }
  }
  std::ranges::reverse(slice);
  return slice;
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
    : premises_(premises) {
  Script rehearsed = script;
  const Judge judge = rehearse(premises, rehearsed);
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
  const Judge judge = rehearse(premises_, script);
  const Allowed allowed = judge.allowed(script.back().call);
  const bool same = std::ranges::any_of(allowed.outcomes, [this](const Outcome& outcome) {
    return rule_ ? outcome.rule == rule_ : !succeeds_ || isSuccess(outcome);
  });
  return same ? std::optional(std::move(script)) : std::nullopt;
}

Script stepsThatBearOn(const Script& script, const Violation& violation, Position firstPosition) {
  return sliceFrom(script, seedsOf(script, violation, firstPosition), true, false);
}

std::vector<Script> slices(const Script& script, const Violation& violation,
                           Position firstPosition) {
  std::vector<Script> all{sliceFrom(script, {script.size() - 1}, false, true)};
  const std::set<std::size_t> seeds = seedsOf(script, violation, firstPosition);
  all.push_back(sliceFrom(script, seeds, true, true));
  all.push_back(sliceFrom(script, seeds, true, false));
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
