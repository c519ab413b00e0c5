// One client's dealings with a catalog during a run.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "catspec/model/contract/catalog.h"
#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"
#include "catspec/properties/session/failure_log.h"
#include "catspec/properties/session/health.h"
#include "catspec/properties/session/run_id.h"
#include "catspec/properties/session/scope.h"

namespace catspec {

/// Thrown out of a call when the run has been asked to stop.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// Thrown out of a call for which the run has no time left.
class OutOfTime : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "out of time"; }
};

/// An option that every catalog is initialized with, to be read back in another letter case.
inline constexpr std::string_view kProbeOption = "catspec.Probe";

/// How a session reaches and treats its catalog. Copies belong to the same run.
struct SessionOptions {
  /// For `initialize`. They may be secret, and reach no trace or report.
  Properties catalogOptions;
  Confinement confinement;
  /// The dialect that the catalog must have, if any.
  std::optional<Dialect> dialect;
  /// Asked before each call.
  std::function<bool()> shouldStop;
  RunId run = RunId::fresh();
  std::shared_ptr<std::atomic<std::uint64_t>> sequences =
      std::make_shared<std::atomic<std::uint64_t>>();
  /// If set, how long calls may still go on, their clean-up included.
  std::function<std::chrono::steady_clock::duration()> timeLeft;
};

/// How often each rule was borne out.
using RuleHits = std::array<std::uint64_t, kRuleCount>;

/// An initialized catalog, what is known of it, and the count of what it has been asked.
class Session {
 public:
  /// Initializes the catalog. Throws TargetError if that fails, if it speaks a newer protocol, or
  /// if the namespace to work in is missing.
  Session(Catalog& catalog, SessionOptions options);

  [[nodiscard]] const CatalogInfo& info() const {
    return *initialization_.reply->get<CatalogInfo>();
  }
  /// The `initialize` step, without the user's options.
  [[nodiscard]] const Step& initialization() const { return initialization_; }
  [[nodiscard]] const SessionOptions& options() const { return options_; }
  [[nodiscard]] Catalog& catalog() const { return catalog_; }
  [[nodiscard]] std::uint64_t calls() const { return calls_; }
  /// How long so many calls would take, going by those so far.
  [[nodiscard]] std::chrono::steady_clock::duration timeFor(std::uint64_t calls) const;

  /// What a new sequence starts from: an empty scope and the profile so far.
  [[nodiscard]] Premises premises() const;
  /// Whether the catalog has the operation, for all that is known.
  [[nodiscard]] bool offers(Op op) const;
  /// Whether Spark would send it what needs that capability, and its adapter has the feature for
  /// it. An adapter that cannot be asked for capabilities is taken at its feature's word.
  [[nodiscard]] bool takes(std::string_view capability, std::string_view feature) const;
  /// A scope that no sequence has used.
  [[nodiscard]] Scope freshScope() const;

  /// Sends a call as it is, and counts it. Secrets are scrubbed from the reply. Throws TargetError
  /// if the catalog is lost.
  Reply send(const Call& call);

  /// The same, a few times while there is no answer. For calls that are not judged.
  Reply insist(const Call& call);
  /// Throws Interrupted if the run has been asked to stop.
  void checkForStop() const;

  /// Throws Interrupted; TargetError if the catalog is lost; or OutOfTime if there is only time
  /// left for so many calls of clean-up.
  void checkMayGoOn(std::size_t cleanUpCalls) const;

  /// Offers the operation no more, and leaves the rules that need it untested for that reason.
  void withdraw(Op op, const std::string& reason);
  /// The operations that were withdrawn, and why.
  [[nodiscard]] const std::map<Op, std::string>& withdrawn() const { return withdrawn_; }

  /// Takes over what the probe has learned in another session on the same catalog.
  void learnFrom(const Session& probed);

  Profile profile;
  RuleHits hits{};
  /// The catalog's TableCatalogCapability values, once it has been asked.
  std::vector<std::string> capabilities;
  /// What clean-up failed to remove, by its name in the catalog.
  std::set<std::string> leftovers;
  FailureLog failures;
  Health health;
  /// The rules that an obstructed call would have tested, and the reason.
  std::map<Rule, std::string> untested;
  /// Why the run is no pass, whatever it goes on to see; a sentence each.
  std::vector<std::string> undecided;
  LeniencyCounts leniencies;

 private:
  Catalog& catalog_;
  SessionOptions options_;
  std::set<std::string> secrets_;
  Step initialization_;
  std::array<bool, kOpCount> declared_{};
  std::map<Op, std::string> withdrawn_;
  std::uint64_t calls_ = 0;
  std::chrono::steady_clock::duration timeInCalls_{};
};

}  // namespace catspec
