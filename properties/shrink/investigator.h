// From the incidents of sequences to findings, each once.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "catspec/properties/causes/trigger.h"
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

  /// Told of each new finding.
  std::function<void(const Finding&)> onFinding;

 private:
  /// How an incident looks before it is shrunk: its signature, its symptom and its wording.
  using Guise = std::tuple<Signature, Signature, std::string>;
  static Guise guiseOf(const Sequence& sequence, const Incident& incident);

  bool confirm(Shrinker& shrinker);
  bool lookInto(const Sequence& sequence, const Incident& incident, std::uint64_t callsToFind,
                std::exception_ptr& stopped);
  [[nodiscard]] bool repeatsAFinding(const Sequence& sequence, const Incident& incident,
                                     const Guise& guise) const;
  bool isDueForALook(const Guise& guise);
  bool keep(Finding finding);
  void lookForAPlainerCase(const Premises& premises, const Finding& finding);

  struct Suspicion {
    int met = 0;
    int duplicates = 0;
  };

  Session& session_;
  std::vector<Finding> findings_;
  /// Of each finding.
  std::vector<Trigger> triggers_;
  std::set<Guise> guisesFound_;
  std::map<Guise, Suspicion> guises_;
  std::map<Signature, Suspicion> symptoms_;
  std::uint64_t calls_ = 0;
  /// The calls spent on bare failures that did not come again.
  std::uint64_t wasted_ = 0;
};

}  // namespace catspec
