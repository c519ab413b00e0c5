// In what way a finding's last reply is wrong, told without the names in it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/violation.h"

namespace catspec {

struct Damage {
  enum class Kind : std::uint8_t {
    /// The reply denies an object that is there.
    Absence,
    /// The reply has an object that is not there, or has it twice.
    Surplus,
    /// A call that had to be refused was not.
    Acceptance,
    /// An object or an answer has the wrong content.
    Content,
    /// A call failed, with an error that says nothing of which objects there are.
    Failure,
  };

  Kind kind = Kind::Absence;
  /// For `Content`, the rule about the part that is wrong.
  Rule aspect = kNoRule;
  std::optional<ErrorClass> error;
  /// For a call that failed, the first error that it was allowed, if any.
  std::string due;
  /// The words of the violation's detail, less the names and values.
  std::string wording;
  /// For an error that the contract does not name: its type and code, and its message less what
  /// that quotes.
  std::string exception;
  std::string message;
  /// For a refusal with the wrong class, its message likewise, and less the words
  /// `table` and `view`.
  std::string refusal;

  /// The exception less its code.
  [[nodiscard]] std::string exceptionType() const {
    return exception.substr(0, exception.find(' '));
  }
  /// Whether the exception's type is one of the language's, which says nothing of its origin.
  [[nodiscard]] bool hasCommonType() const {
    return !exception.contains('.') || exception.starts_with("java.") ||
           exception.starts_with("scala.");
  }
  [[nodiscard]] bool isOfPresence() const { return kind <= Kind::Surplus; }
  /// Whether both are of one kind, and about the same part or with the same error.
  [[nodiscard]] bool isLike(const Damage& other) const;

  bool operator==(const Damage&) const = default;
};

/// `steps` end in the one that showed the violation.
Damage damageOf(std::span<const Step> steps, const Violation& violation);

}  // namespace catspec
