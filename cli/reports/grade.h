// A rule's status, told as finely as a reader wants it.
#pragma once

#include <cstdint>
#include <string_view>

#include "catspec/properties/report.h"

namespace catspec::cli {

/// `RuleStatus`, with a broken rule that fails no run set apart. The gravest comes first.
enum class Grade : std::uint8_t {
  Broken,
  Known,
  /// Or of less harm than fails the run.
  Advice,
  Held,
  Unreached,
  Unsupported,
  NotInDialect
};

Grade gradeOf(const Finding& finding);
Grade gradeOf(const Report& report, Rule rule);
Grade gradeOf(const Report& report, const InvariantResult& invariant);

/// One word, such as `known`; `n/a` for a rule of another dialect.
std::string_view wordFor(Grade grade);
/// One character, so that colour alone says nothing.
std::string_view signFor(Grade grade);

}  // namespace catspec::cli
