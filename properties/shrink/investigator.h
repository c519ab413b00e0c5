// From the incidents of sequences to findings, each once.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "catspec/properties/finding.h"
#include "catspec/properties/session/sequence.h"

namespace catspec {

class Shrinker;

/// Shrinks each incident that may be new, and spends ever fewer calls on those that turned out to
/// be a known finding in another guise.
class Investigator {
 public:
  explicit Investigator(Session& session) : session_(session) {}

  /// Looks into a sequence's incidents. If the run is interrupted, out of time or its catalog lost
  /// meanwhile, each is kept as far as it was shrunk, and that is thrown on.
  void review(const Sequence& sequence);

  /// Whether an incident of the sequence is the catalog's, without shrinking it. It may rerun
  /// calls.
  bool confirm(const Sequence& sequence, const Incident& incident);

  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
  /// The calls spent on shrinking.
  [[nodiscard]] std::uint64_t calls() const { return calls_; }

  /// Told of each finding with a new signature.
  std::function<void(const Finding&)> onFinding;

 private:
  bool confirm(Shrinker& shrinker);
  bool lookInto(const Sequence& sequence, const Incident& incident, std::uint64_t callsToFind,
                std::exception_ptr& stopped);
  bool isWorthShrinking(const Violation& violation);
  [[nodiscard]] bool isAnotherSignOfOddNames(const Finding& finding) const;

  struct Suspicion {
    int met = 0;
    int duplicates = 0;
  };

  Session& session_;
  std::vector<Finding> findings_;
  std::map<std::pair<Signature, Signature>, Suspicion> guises_;
  std::map<Signature, Suspicion> symptoms_;
  std::uint64_t calls_ = 0;
  /// The calls spent on bare failures that did not come again.
  std::uint64_t wasted_ = 0;
};

}  // namespace catspec
