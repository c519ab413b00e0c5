// The four invariants as a report knows them: their ids, and the rules by which a dialect promises
// them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "catspec/properties/report.h"

namespace catspec {

/// An invariant is reported as held once so many of its cases have passed.
inline constexpr std::uint64_t kFewestCases = 3;

/// What one invariant promises.
struct Promise {
  /// What its cases need beside one namespace with a table or a view in it.
  enum class Needs : std::uint8_t { Nothing, BothKinds, Namespaces };

  std::string_view id;
  std::string_view statement;
  Needs needs = Needs::Nothing;
  /// It binds a catalog to which any of these applies, and a wrong state under one breaks it.
  std::vector<Rule> rules;
  /// Whether a wrong state under some other rule breaks it too; may be null.
  bool (*isAlsoBrokenBy)(const Finding&) = nullptr;

  /// Whether the finding shows it broken, whatever its own cases did. A wrong error never does.
  [[nodiscard]] bool isBrokenBy(const Finding& finding) const;
};

/// The four, in the order of `invariants()`.
std::span<const Promise> promises();

/// Where an invariant stands, by its cases and by all the findings of the report.
InvariantResult resultOf(const Promise& promise, const InvariantTally& tally, const Report& report);

/// Gives the report a tally for each invariant, and notes there which of its findings break it, so
/// that none passes for held once a skipped rule's finding has been dropped.
void noteBrokenInvariants(Report& report);

}  // namespace catspec
