// What the model alone can say about a shorter sequence, which costs no catalog calls.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {

/// Steps with the replies that they had when they last ran.
using Script = std::vector<Step>;

/// Tells apart the scripts whose last call still faces the situation in which it went wrong.
class Forecast {
 public:
  /// `script` ends in the call that showed `symptom`.
  Forecast(const Premises& premises, const Script& script, const Signature& symptom);

  /// The script less the writes that can no longer do what they did, or nothing if its last call
  /// would then fall under another rule.
  [[nodiscard]] std::optional<Script> viable(Script script) const;

 private:
  const Premises& premises_;
  /// The rule of the last call's outcome, and whether that is a success.
  std::optional<Rule> rule_;
  bool succeeds_ = false;
  /// The operations that did their work in the script where the model says that they cannot. So
  /// its word on them is no reason to drop one.
  std::set<Op> unforeseen_;
};

/// The last step, and those that name what it names or what the violation rests on.
Script stepsThatBearOn(const Script& script, const Violation& violation, Position firstPosition);

/// Those of them that are about the objects which the names hold at the end, and not about earlier
/// holders of the names.
Script stepsOfPresentObjects(const Script& script, const Violation& violation,
                             Position firstPosition);

/// Scripts with ever more of `script` in them, the whole last. The first have only the writes that
/// made what the last call names, or only those of them that are about the same columns or keys.
std::vector<Script> slices(const Script& script, const Violation& violation,
                           Position firstPosition);

}  // namespace catspec
