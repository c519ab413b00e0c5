// Why a target refuses a call, found by experiment.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "catspec/properties/replay/migration/resender.h"

namespace catspec {

/// Tries each unusual ingredient of a call by itself, on a plain object in a scope of its own.
class RefusalTrials {
 public:
  /// No more trials are made in one run. Each is of a few calls, and is made once.
  static constexpr std::size_t kMostTrials = 300;

  /// Both must outlive it.
  RefusalTrials(Session& session, Resender& resender) : session_(session), resender_(resender) {}

  /// A title for each ingredient that the target refuses, such as `the target refuses nested
  /// namespaces`. Throws Interrupted or TargetError.
  std::vector<std::string> causesOf(const Call& call);

 private:
  /// Whether making that object, in a plain namespace, and then finding it fails.
  bool isRefused(const Call& create);

  Session& session_;
  Resender& resender_;
  /// By the text of the call.
  std::map<std::string, bool> refused_;
};

/// The title for a target that has none of those, such as `views`.
std::string titleForLackOf(const std::string& objects);

}  // namespace catspec
