// Running recorded calls again: versions, times, uuids and locations are the catalog's own, and
// differ each time.
#pragma once

#include <map>
#include <string>

#include "catspec/model/contract/iceberg/bindings.h"
#include "catspec/model/contract/step.h"

namespace catspec {

/// Learns, from pairs of old and new replies, what each recorded version and time has become, and
/// rewrites later calls to match. What it has not seen is left as recorded. It remembers at least
/// the latest `kFewestKept` versions and times, and at most twice as many.
class Rebinder {
 public:
  static constexpr std::uint64_t kFewestKept = 16'384;

  /// The recorded call, in terms of the new run.
  [[nodiscard]] Call rebind(Call call) const;
  /// Likewise. A load by a version that no reply has shown, or by time where the recorded catalog
  /// gave no commit times, goes to the version that it gave then.
  [[nodiscard]] Call rebind(const Step& recorded) const;
  /// Whether it knows what the version or the time that a call loads has become, if there is one.
  [[nodiscard]] bool covers(const Step& recorded) const;
  /// Notes that the recorded step got `reply` this time.
  void learn(const Step& recorded, const Reply& reply);

 private:
  /// The new counterpart of a recorded version or time.
  struct Version {
    std::string name;
    std::optional<Micros> committed;
    /// How many had been learned before.
    std::uint64_t age = 0;
  };
  struct Time {
    Micros committed = 0;
    std::uint64_t age = 0;
  };

  struct Bindings {
    std::map<std::string, Version> versions;
    std::map<Micros, Time> times;
    std::string latestVersion;

    void rebind(std::string& version) const;
    void rebind(Micros& time) const;
  };

  /// What the version that the recorded step gave has become, or null.
  [[nodiscard]] const Version* versionGivenBy(const Step& recorded) const;
  void forgetTheOldest();

  std::map<Identifier, Bindings> byTable_;
  std::uint64_t learned_ = 0;
  iceberg::Bindings ofCommits_;
};

}  // namespace catspec
