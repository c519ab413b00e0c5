// What a rerun has sent and what came of it, in memory that does not grow with its length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "catspec/properties/replay/line_tally.h"
#include "catspec/properties/replay/spool.h"
#include "catspec/properties/session/sequence.h"

namespace catspec {

/// Takes over the steps of a sequence, which can then forget them. Steps are numbered from 0 as if
/// it had not.
class RunLog {
 public:
  /// A run of up to so many steps, and bytes of their text, is short enough to be held whole.
  static constexpr std::size_t kMostStepsHeld = 12'000;
  static constexpr std::uint64_t kMostBytesHeld = std::uint64_t{16} << 20U;
  /// Of a longer one, so many steps may bear on an incident.
  static constexpr std::size_t kMostStepsInASlice = 2'000;
  /// So many incidents of one sort are kept, and so many steps without an answer.
  static constexpr std::size_t kMostKept = 2 * LineTally::kMostNamed;

  /// An incident's signature, and whether it needs a rerun.
  using Sort = std::pair<Signature, bool>;

  /// Steps that lead to an incident, with that in their own terms.
  struct Slice {
    std::vector<Step> steps;
    Incident incident;
  };

  /// Takes the sequence's last step, which was sent for that line.
  void add(const Sequence& sequence, Position line);

  [[nodiscard]] std::size_t size() const { return spool_.size(); }
  [[nodiscard]] bool isShort() const {
    return size() <= kMostStepsHeld && spool_.bytes() <= kMostBytesHeld;
  }
  [[nodiscard]] Position lineOf(std::size_t step) const { return spool_.positionAt(step); }
  /// A step, with a bare failure attributed so that judging it gives the incident again.
  [[nodiscard]] Step stepFor(const Incident& incident, std::size_t step) const;

  /// The first `kMostKept` of each sort, in order.
  [[nodiscard]] const std::vector<Incident>& incidents() const { return incidents_; }
  /// How many there were of each sort.
  [[nodiscard]] const std::map<Sort, std::uint64_t>& counts() const { return counts_; }
  /// The steps that the network may have failed, and whose effect or verdict is open: the first
  /// `kMostKept`, and the last.
  [[nodiscard]] const std::vector<std::size_t>& openSteps() const { return open_; }

  /// Of a short run, all the steps up to an incident. Of a long one, the latest
  /// `kMostStepsInASlice` on the names that it involves, and as many of their earlier creations,
  /// renames and drops.
  [[nodiscard]] Slice sliceFor(const Incident& incident) const;

 private:
  [[nodiscard]] std::vector<std::size_t> stepsBearingOn(const Incident& incident) const;

  Spool spool_;
  std::vector<Incident> incidents_;
  std::map<Sort, std::uint64_t> counts_;
  std::vector<std::size_t> open_;
};

}  // namespace catspec
