#include "catspec/properties/replay/online/ambiguity.h"

#include <algorithm>

namespace catspec::online {
namespace {

/// An ambiguity with more variables is not split. It comes of a drop with all that it held.
constexpr std::size_t kMostSplitVariables = 64;

/// Leaves each variable the versions that an alternative has, the first one's first.
void dropUnusedVersions(Ambiguity& ambiguity) {
  std::u16string used;
  for (std::size_t index = 0; index < ambiguity.variables.size(); ++index) {
    std::vector<Version>& versions = ambiguity.variables[index].versions;
    std::vector<Version> kept;
    used.clear();
    for (Alternative& alternative : ambiguity.alternatives) {
      char16_t& pick = alternative.picks[index];
      const std::size_t place = std::min(used.find(pick), used.size());
      if (place == used.size()) {
        used.push_back(pick);
        kept.push_back(std::move(versions[pick]));
      }
      pick = static_cast<char16_t>(place);
    }
    versions = std::move(kept);
  }
}

Variable takeVariable(Ambiguity& ambiguity, std::size_t index) {
  Variable variable = std::move(ambiguity.variables[index]);
  ambiguity.variables.erase(ambiguity.variables.begin() + static_cast<std::ptrdiff_t>(index));
  for (Alternative& alternative : ambiguity.alternatives) {
    alternative.picks.erase(index, 1);
  }
  return variable;
}

/// Keeps the calls that have taken effect in some alternatives and not in others.
void dropDecidedCalls(Ambiguity& ambiguity) {
  CallSet inAll = ambiguity.alternatives.front().placed;
  CallSet inAny;
  for (const Alternative& alternative : ambiguity.alternatives) {
    inAll &= alternative.placed;
    inAny |= alternative.placed;
  }
  std::size_t kept = 0;
  for (std::size_t index = 0; index < ambiguity.calls.size(); ++index) {
    Flight* const call = ambiguity.calls[index];
    call->isPlaced = inAll[index];
    const bool isOpen = inAny[index] && !inAll[index];
    for (Alternative& alternative : ambiguity.alternatives) {
      const bool isPlaced = alternative.placed[index];
      alternative.placed.reset(index);
      if (isOpen) {
        alternative.placed[kept] = isPlaced;
      }
    }
    if (isOpen) {
      ambiguity.calls[kept++] = call;
    }
  }
  ambiguity.calls.resize(kept);
}

Lessons takeCommonLessons(Ambiguity& ambiguity) {
  Lessons common = ambiguity.alternatives.front().lessons;
  for (const Alternative& alternative : ambiguity.alternatives) {
    common = commonLessons(common, alternative.lessons);
  }
  for (Alternative& alternative : ambiguity.alternatives) {
    std::erase_if(alternative.lessons,
                  [&](const Lesson& it) { return std::ranges::binary_search(common, it); });
  }
  return common;
}

/// If each version of the variable goes with each way that the rest may stand, those ways.
std::optional<std::vector<Alternative>> restIfIndependent(const Ambiguity& ambiguity,
                                                          std::size_t index) {
  const std::size_t versions = ambiguity.variables[index].versions.size();
  const std::size_t count = ambiguity.alternatives.size();
  if (count % versions != 0 || count == versions) {
    return std::nullopt;
  }
  std::vector<Alternative> rest;
  for (Alternative alternative : ambiguity.alternatives) {
    alternative.picks[index] = 0;
    const auto same = std::ranges::find_if(rest, [&](const Alternative& it) {
      return it.picks == alternative.picks && it.placed == alternative.placed;
    });
    if (same != rest.end()) {
      same->lessons = commonLessons(same->lessons, alternative.lessons);
    } else if (rest.size() == count / versions) {
      return std::nullopt;
    } else {
      rest.push_back(std::move(alternative));
    }
  }
  return rest;
}

Ambiguity ambiguityOf(Variable variable) {
  Ambiguity single{.alternatives = {}};
  for (std::size_t pick = 0; pick < variable.versions.size(); ++pick) {
    single.alternatives.push_back({.picks = {static_cast<char16_t>(pick)}});
  }
  single.variables.push_back(std::move(variable));
  return single;
}

}  // namespace

void Ambiguity::multiplyBy(const Ambiguity& other) {
  std::vector<Alternative> product;
  product.reserve(alternatives.size() * other.alternatives.size());
  for (const Alternative& mine : alternatives) {
    for (const Alternative& theirs : other.alternatives) {
      Alternative& both = product.emplace_back(mine.picks + theirs.picks,
                                               mine.placed | (theirs.placed << calls.size()));
      std::ranges::set_union(mine.lessons, theirs.lessons, std::back_inserter(both.lessons));
    }
  }
  alternatives = std::move(product);
  variables.insert(variables.end(), other.variables.begin(), other.variables.end());
  calls.insert(calls.end(), other.calls.begin(), other.calls.end());
}

void include(std::vector<SharedAmbiguity>& list, const SharedAmbiguity& ambiguity) {
  if (ambiguity && std::ranges::find(list, ambiguity) == list.end()) {
    list.push_back(ambiguity);
  }
}

template <typename Visit>
void Ambiguities::forEachAround(std::string_view path, bool below, Visit visit) const {
  if (variables_.empty()) {
    return;
  }
  for (auto it = variables_.lower_bound(path);
       it != variables_.end() && (below ? it->first.starts_with(path) : it->first == path); ++it) {
    visit(it->second, it->first.size() == path.size());
  }
  while (!path.empty()) {
    path = parentOf(path);
    for (auto it = variables_.lower_bound(path); it != variables_.end() && it->first == path;
         ++it) {
      visit(it->second, false);
    }
  }
}

SharedAmbiguity Ambiguities::at(const Key& key) const {
  if (variables_.empty()) {
    return nullptr;
  }
  for (auto [it, end] = variables_.equal_range(pathOf(key)); it != end; ++it) {
    if (it->second.key == key) {
      return it->second.ambiguity;
    }
  }
  return nullptr;
}

void Ambiguities::seenBy(const Footprint& footprint, std::vector<SharedAmbiguity>& list) const {
  for (const Path& path : footprint.paths) {
    forEachAround(path, footprint.usesShapeBelow || footprint.reshapes,
                  [&](const Indexed& variable, bool isAtPath) {
                    if (variable.isShapeOpen || (isAtPath && footprint.usesContent)) {
                      include(list, variable.ambiguity);
                    }
                  });
  }
}

void Ambiguities::around(const Path& path, std::vector<SharedAmbiguity>& list) const {
  forEachAround(path, true, [&](const Indexed& it, bool) { include(list, it.ambiguity); });
}

std::size_t Ambiguities::openShapesFrom(std::string_view path) const {
  std::size_t count = 0;
  for (auto it = variables_.lower_bound(path);
       it != variables_.end() && it->first.starts_with(path); ++it) {
    count += it->second.isShapeOpen ? 1 : 0;
  }
  return count;
}

bool Ambiguities::hasOpenShapeAt(std::string_view path) const {
  const auto [first, end] = variables_.equal_range(path);
  return std::any_of(first, end, [](const auto& it) { return it.second.isShapeOpen; });
}

void Ambiguities::settle(Ambiguity ambiguity) {
  dropUnusedVersions(ambiguity);
  dropDecidedCalls(ambiguity);
  teach(judge_, takeCommonLessons(ambiguity));
  for (std::size_t index = ambiguity.variables.size(); index-- > 0;) {
    const auto& [key, versions] = ambiguity.variables[index];
    const Entry* const held = judge_.state().find(key);
    if (held == nullptr ? std::ranges::none_of(versions, &Version::isImplied)
                        : !areAlike(*held, versions.front().entry())) {
      judge_.stateToAmend().put(key, versions.front().entry());
    }
    if (versions.size() == 1) {
      takeVariable(ambiguity, index);
    }
  }
  if (ambiguity.variables.size() <= kMostSplitVariables) {
    for (std::size_t index = ambiguity.variables.size(); index-- > 0;) {
      if (auto rest = restIfIndependent(ambiguity, index)) {
        ambiguity.alternatives = std::move(*rest);
        add(ambiguityOf(takeVariable(ambiguity, index)));
      }
    }
  }
  if (ambiguity.alternatives.size() > 1) {
    add(std::move(ambiguity));
  }
}

void Ambiguities::add(Ambiguity ambiguity) {
  const auto shared = std::make_shared<Ambiguity>(std::move(ambiguity));
  for (Flight* const call : shared->calls) {
    call->ambiguity = shared;
  }
  for (const Variable& variable : shared->variables) {
    const bool isShapeOpen = std::ranges::any_of(variable.versions, [&](const Version& it) {
      return it.isImplied() || !haveSameShape(it.entry(), variable.versions.front().entry());
    });
    variables_.emplace(pathOf(variable.key), Indexed{variable.key, shared, isShapeOpen});
  }
}

void Ambiguities::remove(const Ambiguity& ambiguity) {
  for (Flight* const call : ambiguity.calls) {
    call->ambiguity = nullptr;
  }
  for (const Variable& variable : ambiguity.variables) {
    const auto [first, end] = variables_.equal_range(pathOf(variable.key));
    variables_.erase(
        std::find_if(first, end, [&](const auto& it) { return it.second.key == variable.key; }));
  }
}

void Ambiguities::blur(const Ambiguity& ambiguity) {
  for (const auto& [key, versions] : ambiguity.variables) {
    Entry joined = versions.front().entry();
    for (const Version& version : versions) {
      joined.join(version.entry());
    }
    judge_.stateToAmend().put(key, std::move(joined));
  }
  remove(ambiguity);
}

}  // namespace catspec::online
