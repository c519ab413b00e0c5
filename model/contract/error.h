// The ways in which a call fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace catspec {

/// The classes of error that the contracts tell apart.
enum class ErrorClass : std::uint8_t {
  NoSuchNamespace,
  NamespaceAlreadyExists,
  NonEmptyNamespace,
  NoSuchTable,
  TableAlreadyExists,
  NoSuchView,
  ViewAlreadyExists,
  IllegalArgument,
  Unsupported,
  /// Any other failure.
  Other,
  /// Nobody can tell whether the call took effect.
  Unknown,
  NoSuchFunction,
};
inline constexpr std::size_t kErrorClassCount = 12;

/// The protocol's name for a class, such as `NoSuchTable`.
std::string_view nameOf(ErrorClass error);

/// The class with that protocol name, if there is one.
std::optional<ErrorClass> errorClassNamed(std::string_view name);

/// Whose doing a failure is, where its class does not say. See docs/reference/verdicts.md.
enum class Attribution : std::uint8_t {
  /// Nothing more is known. With the class `Other` or `Unknown`, this is a bare failure.
  None,
  /// The catalog declined on purpose, as when a commit loses to another.
  Refusal,
  /// A bare failure that came again when its calls were run again.
  Recurring,
  /// The network's or the machine's. Its effect is unknown.
  Transient,
  /// The operator does not permit the call. It had no effect.
  Denied,
  /// A class or an attribute is missing, or the adapter itself failed. Its effect is unknown.
  SetUp,
  /// The adapter has no way to put the call to the catalog, and did not.
  NotSent,
};

inline constexpr std::size_t kAttributionCount = 7;

/// The protocol's name for an attribution, such as `denied`.
std::string_view nameOf(Attribution attribution);

/// The attribution with that protocol name, if there is one.
std::optional<Attribution> attributionNamed(std::string_view name);

/// What a method of the typed interfaces throws where the contract names an exception.
class CatalogError : public std::runtime_error {
 public:
  CatalogError(ErrorClass errorClass, const std::string& message)
      : std::runtime_error(message), errorClass_(errorClass) {}

  CatalogError(ErrorClass errorClass, const std::string& message, Attribution attribution)
      : std::runtime_error(message), errorClass_(errorClass), attribution_(attribution) {}

  [[nodiscard]] ErrorClass errorClass() const { return errorClass_; }
  [[nodiscard]] Attribution attribution() const { return attribution_; }

 private:
  ErrorClass errorClass_;
  Attribution attribution_ = Attribution::None;
};

/// A catalog could not be opened or reached, so there is no reply to judge. The message names the
/// cause and is fit to show to a user.
class TargetError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace catspec
