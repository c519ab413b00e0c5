// The causes of a migration's differences, with what each affects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "catspec/model/state/key.h"
#include "catspec/properties/report.h"

namespace catspec {

/// What a cause means for the verdict.
enum class Weight : std::uint8_t {
  Blocker,
  /// It leaves open whether the target would serve those calls.
  Doubt,
  /// It makes results differ that may.
  Harmless,
};

class CauseTally {
 public:
  using Id = std::size_t;

  /// Further causes are counted as one.
  static constexpr std::size_t kMostCauses = 100;
  /// So many objects are told apart, over all causes.
  static constexpr std::size_t kMostObjects = 200'000;

  /// The cause with that title, which is reported only once it has a call.
  Id cause(Weight weight, const std::string& title);
  [[nodiscard]] Weight weightOf(Id cause) const { return causes_[cause].weight; }

  /// Counts one call, which is about those objects.
  void count(Id cause, const std::vector<Key>& objects, bool isFollowing);
  /// How often a call has been counted under a blocker or a doubt.
  [[nodiscard]] std::uint64_t affectedCalls() const { return affectedCalls_; }
  /// Gives a cause its example, unless it has one.
  void illustrate(Id cause, const std::function<Blocker::Example()>& example);

  /// Adds the blockers, and an undecided matter for each doubt.
  void addTo(Report& report) const;

 private:
  struct Cause {
    Weight weight;
    Blocker account;
  };

  std::vector<Cause> causes_;
  std::uint64_t affectedCalls_ = 0;
  /// A hash of each cause with each of its objects.
  std::unordered_set<std::size_t> counted_;
};

}  // namespace catspec
