// Puts the pages of a listing together again.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "catspec/model/contract/step.h"

namespace catspec::proxy {

/// The pages of one listing so far.
struct Listing {
  Call call;
  /// With the entries of every page.
  Reply reply;
  /// When the first page was asked for.
  Micros start = 0;
  /// Empty after the last page.
  std::string nextToken;

  void addPage(const Reply& page);
};

/// The listings that wait for their next page. An engine need never ask for it, so only the latest
/// `kMost` are kept.
class PagedListings {
 public:
  static constexpr std::size_t kMost = 256;

  void keep(Listing listing);
  /// The latest listing of that call that goes on with that token.
  std::optional<Listing> take(const Call& call, const std::string& token);
  /// How many have been kept and not taken.
  [[nodiscard]] std::size_t unfinished() const { return dropped_ + waiting_.size(); }

 private:
  std::size_t dropped_ = 0;
  std::deque<Listing> waiting_;
};

}  // namespace catspec::proxy
