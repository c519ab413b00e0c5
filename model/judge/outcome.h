// One thing that the contract allows a call to do.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "catspec/model/contract/reply.h"
#include "catspec/model/rules/leniency.h"
#include "catspec/model/state/entry.h"

namespace catspec {

/// A set of error classes.
class Errors {
 public:
  constexpr Errors(std::initializer_list<ErrorClass> classes = {}) {
    for (const ErrorClass error : classes) {
      bits_ |= 1U << static_cast<unsigned>(error);
    }
  }

  /// Every class but `Unknown`, which is no failure.
  static constexpr Errors any() {
    return Errors((1U << kErrorClassCount) - 1) - Errors{ErrorClass::Unknown};
  }
  /// The classes that claim nothing about what exists.
  static constexpr Errors generic() {
    return {ErrorClass::IllegalArgument, ErrorClass::Unsupported, ErrorClass::Other};
  }

  [[nodiscard]] constexpr bool contains(ErrorClass error) const {
    return (bits_ & Errors{error}.bits_) != 0;
  }
  constexpr Errors operator+(Errors other) const { return Errors(bits_ | other.bits_); }
  constexpr Errors operator-(Errors other) const { return Errors(bits_ & ~other.bits_); }
  bool operator==(const Errors&) const = default;

 private:
  explicit constexpr Errors(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

class Inspection;

/// The replies that an outcome goes with: one of some errors, one fixed result, or a result with
/// holes, which `inspect` checks and learns from.
struct Pattern {
  Errors errors;
  /// A fixed result: this boolean, or else nothing.
  std::optional<bool> answer;
  std::function<void(Inspection&)> inspect;
  /// What `inspect` looks for, in a few words.
  std::string_view shape;
  /// The HTTP status that goes with the errors, where a text names one that their class does not.
  int status = 0;

  static Pattern nothing() { return {}; }
  static Pattern boolean(bool answer) { return {.answer = answer}; }
  static Pattern result(std::string_view shape, std::function<void(Inspection&)> inspect) {
    return {.inspect = std::move(inspect), .shape = shape};
  }
  static Pattern anyResult() {
    return result("any result", [](Inspection&) {});
  }

  [[nodiscard]] bool isError() const { return errors != Errors{}; }
};

/// A new entry for a key.
struct Write {
  Key key;
  Entry entry;
};

/// A reply pattern and its effect, with all that had to be assumed for it to arise.
struct Outcome {
  enum class Nature : std::uint8_t {
    /// The call does its work.
    Success,
    /// A precondition fails, so the call fails or answers that it did nothing.
    Precondition,
    /// The catalog declines what it need not accept.
    Refusal,
    /// The contract does not cover the call.
    Unspecified,
  };

  Nature nature = Nature::Success;
  Rule rule = kNoRule;
  Pattern pattern;
  /// The profile's choices, narrowed to those that lead here.
  Choices choices;
  /// Applied in order: `assumptions` entries for what was not known, and then the effect.
  std::vector<Write> writes;
  std::size_t assumptions = 0;
  std::vector<std::pair<std::string, std::string>> notes;
  /// New entries for `Profile::types`.
  std::vector<std::pair<std::string, std::string>> types;
  /// The recommendation that this goes against.
  std::optional<Rule> advice;
  /// Further rules that a matching reply bears out.
  RuleSet alsoReached;
  /// The leniencies without which the contract would not allow it.
  LeniencySet leansOn;
  /// New entries for `Profile::reservedKeys`.
  std::vector<std::string> reservedKeys;
  /// New entries for `Profile::keptSettings`.
  std::vector<std::string> keptSettings;
  /// A rule that the reply breaks although it fits, and how. The effect goes by the reply.
  std::optional<std::pair<Rule, std::string>> contained;
  /// Why a precondition fails, or how the reply goes against `advice`, where the calls do not say.
  std::string detail;
};

}  // namespace catspec
