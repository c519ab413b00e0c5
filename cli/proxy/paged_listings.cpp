#include "catspec/cli/proxy/paged_listings.h"

#include <algorithm>

namespace catspec::proxy {
namespace {

template <typename Entry>
void appendEntries(const Reply& page, Reply& whole) {
  if (const auto* const entries = page.get<std::vector<Entry>>()) {
    std::ranges::copy(*entries, std::back_inserter(*whole.get<std::vector<Entry>>()));
  }
}

}  // namespace

void Listing::addPage(const Reply& page) {
  appendEntries<Namespace>(page, reply);
  appendEntries<Identifier>(page, reply);
}

void PagedListings::keep(Listing listing) {
  if (waiting_.size() == kMost) {
    waiting_.pop_back();
    ++dropped_;
  }
  waiting_.push_front(std::move(listing));
}

std::optional<Listing> PagedListings::take(const Call& call, const std::string& token) {
  const auto found = std::ranges::find_if(
      waiting_, [&](const Listing& it) { return it.nextToken == token && it.call == call; });
  if (found == waiting_.end()) {
    return std::nullopt;
  }
  Listing listing = std::move(*found);
  waiting_.erase(found);
  return listing;
}

}  // namespace catspec::proxy
