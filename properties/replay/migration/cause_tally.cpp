#include "catspec/properties/replay/migration/cause_tally.h"

#include <algorithm>

#include "catspec/model/text.h"
#include "catspec/properties/replay/subjects.h"

namespace catspec {

CauseTally::Id CauseTally::cause(Weight weight, const std::string& title) {
  const auto idOf = [&](const std::string& wanted) {
    return static_cast<Id>(std::ranges::find_if(causes_,
                                                [&](const Cause& it) {
                                                  return it.weight == weight &&
                                                         it.account.title == wanted;
                                                }) -
                           causes_.begin());
  };
  const bool hasNoRoom = causes_.size() >= kMostCauses && idOf(title) == causes_.size();
  const std::string kept = hasNoRoom ? "there are further causes, too many to list" : title;
  const Id id = idOf(kept);
  if (id == causes_.size()) {
    causes_.push_back({weight, {.title = kept}});
  }
  return id;
}

void CauseTally::count(Id cause, const std::vector<Key>& objects, bool isFollowing) {
  Blocker& account = causes_[cause].account;
  ++account.calls;
  affectedCalls_ += weightOf(cause) == Weight::Harmless ? 0 : 1;
  account.following += isFollowing ? 1 : 0;
  for (const Key& object : objects) {
    const auto hash = std::hash<std::string>()(std::to_string(cause) + foldedWhole(object).bytes());
    const bool hasRoom = counted_.size() < kMostObjects || account.objects == 0;
    if (!hasRoom || !counted_.insert(hash).second) {
      continue;
    }
    if (++account.objects <= Blocker::kMostNames) {
      account.names.push_back(show(object.levels()));
    }
  }
}

void CauseTally::illustrate(Id cause, const std::function<Blocker::Example()>& example) {
  if (Blocker::Example& kept = causes_[cause].account.example; kept.call.empty()) {
    kept = example();
  }
}

void CauseTally::addTo(Report& report) const {
  for (const auto& [weight, account] : causes_) {
    const Blocker::Example& example = account.example;
    if (account.calls > 0 && weight == Weight::Blocker) {
      report.migration->blockers.push_back(account);
    } else if (account.calls > 0 && weight == Weight::Doubt) {
      report.undecided.push_back(
          std::to_string(account.calls) + (account.calls == 1 ? " call is" : " calls are") +
          " left open: " + account.title + ". " + example.file + ":" +
          std::to_string(example.line) + ": " + example.call + " " + example.outcome + ".");
    }
  }
  report.migration->sortBlockers();
  if (counted_.size() >= kMostObjects) {
    report.notes.push_back("Only the first " + std::to_string(kMostObjects) +
                           " objects that are affected are counted.");
  }
}

}  // namespace catspec
