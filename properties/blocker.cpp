#include "catspec/properties/blocker.h"

#include <algorithm>
#include <functional>

namespace catspec {

void Migration::sortBlockers() {
  std::ranges::stable_sort(blockers, std::greater(), &Blocker::calls);
}

void Migration::merge(Migration other) {
  compared += other.compared;
  for (Blocker& theirs : other.blockers) {
    const auto mine = std::ranges::find(blockers, theirs.title, &Blocker::title);
    if (mine == blockers.end()) {
      blockers.push_back(std::move(theirs));
      continue;
    }
    mine->calls += theirs.calls;
    mine->following += theirs.following;
    mine->objects += theirs.objects;
    for (std::string& name : theirs.names) {
      if (std::ranges::count(mine->names, name) > 0) {
        --mine->objects;
      } else if (mine->names.size() < Blocker::kMostNames) {
        mine->names.push_back(std::move(name));
      }
    }
  }
  sortBlockers();
}

}  // namespace catspec
