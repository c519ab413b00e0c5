// Judges what a catalog says after a call that was cut short.
#pragma once

#include <optional>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"

namespace catspec::races {

/// Follows each state that a crash may have left: the one before the call that it cut short, the
/// one after, and any that the contract allows between them. Unlike a call that is still in flight,
/// that call can take effect no later.
class CrashJudge {
 public:
  explicit CrashJudge(const Premises& premises) : judges_{Judge(premises)} {}

  /// Takes the next step. A wrong state that none of the possible ones explains is given back, with
  /// positions that count the steps from 1, and nothing after it is worth judging.
  std::optional<Violation> hear(const Step& step);

 private:
  std::vector<Judge> judges_;
  Position position_ = 0;
};

// Former names.
using Aftermath [[deprecated]] = CrashJudge;

}  // namespace catspec::races
