// From the incidents of sequences to findings, each once.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "catspec/properties/causes/damage.h"
#include "catspec/properties/causes/trigger.h"
#include "catspec/properties/finding.h"
#include "catspec/properties/session/sequence.h"

namespace catspec {

class Shrinker;

/// Shrinks each incident that may be of a new fault, and looks at its aftermath. It spends ever
/// fewer calls on those that turned out to be a fault that it had, in another guise.
class Investigator {
 public:
  explicit Investigator(Session& session) : session_(session) {}

  /// Looks into a sequence's incidents. If the run is interrupted, out of time or its catalog lost
  /// meanwhile, each is kept as far as it was shrunk, and that is thrown on.
  void review(const Sequence& sequence);

  /// Whether an incident of the sequence is the catalog's, without shrinking it. It may rerun
  /// calls.
  bool confirm(const Sequence& sequence, const Incident& incident);
  /// The same for steps that ran from `premises`, and go at least as far as the incident.
  bool confirm(const Premises& premises, const std::vector<Step>& steps, const Incident& incident);

  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
  /// The calls spent on shrinking.
  [[nodiscard]] std::uint64_t calls() const { return calls_; }

  /// Told of each new finding.
  std::function<void(const Finding&)> onFinding;

 private:
  /// How an incident looks before it is shrunk: its signature, its symptom and its wording.
  using Guise = std::tuple<Signature, Signature, std::string>;

  /// How often incidents were met, and how many looks at them found no new fault.
  struct Suspicion {
    int met = 0;
    int duplicates = 0;
  };

  /// What has come of the incidents of one guise.
  struct Record {
    /// Those that they were shrunk to.
    std::vector<Trigger> triggers;
    /// Of the incidents that have none of those in them.
    Suspicion others;
    /// Whether one of those needs an object that had a name before its present holder.
    bool needsEarlierHolders = false;
  };

  bool confirm(Shrinker& shrinker);
  bool lookInto(const Sequence& sequence, const Incident& incident, std::uint64_t callsToFind,
                std::exception_ptr& stopped);
  Record& recordOf(const Violation& violation, const Damage& damage);
  /// By symptom and wording, whichever call is blamed.
  Suspicion& suspicionOf(const Violation& violation, const Damage& damage);
  bool isDueForALook(const Sequence& sequence, const Incident& incident);
  [[nodiscard]] bool isWorstSymptom(const Finding& finding, Harm harm) const;
  bool keep(const Finding& finding);
  void lookForAPlainerCase(const Premises& premises, const Finding& finding);

  Session& session_;
  std::vector<Finding> findings_;
  /// Of each finding and each variant.
  std::vector<Trigger> triggers_;
  std::map<Guise, Record> records_;
  /// Of the incidents in a new guise.
  std::map<std::pair<Signature, std::string>, Suspicion> symptoms_;
  /// The rules that an incident has been laid to.
  RuleSet suspectedRules_;
  std::uint64_t calls_ = 0;
  /// The calls spent on bare failures that did not come again.
  std::uint64_t wasted_ = 0;
};

}  // namespace catspec
