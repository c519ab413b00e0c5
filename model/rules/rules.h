// The rules, as data. The table itself is rule_table.def.
#pragma once

#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "catspec/model/rules/choice.h"

namespace catspec {

/// One clause of a contract.
enum class Rule : std::uint8_t {
#define RULE(enumerator, ...) enumerator,
#include "catspec/model/rule_table.def"
#undef RULE
};
inline constexpr std::size_t kRuleCount = static_cast<std::size_t>(Rule::CrashCascade) + 1;

/// Stands in an outcome that bears out no rule and can break none.
inline constexpr Rule kNoRule = Rule::CallBystandersUntouched;

/// How firmly the contract holds a rule.
enum class Footing : std::uint8_t { Stated, Implied, Recommended };

/// `stated`, `implied` or `recommended`.
std::string_view nameOf(Footing footing);

/// One row of the table.
struct Clause {
  Rule rule;
  std::string_view id;
  Footing standing;
  std::uint8_t dialects;
  Op op;
  Choice needs;
  std::string_view sparkSource;
  std::string_view statement;

  /// The part of the id before the dot.
  [[nodiscard]] std::string_view group() const { return id.substr(0, id.find('.')); }
  [[nodiscard]] bool isIn(Dialect dialect) const;
  /// Where the dialect's contract has it: an interface and a method, or a REST operation.
  [[nodiscard]] std::string source(Dialect dialect) const;
  /// Why the rule does not apply to such a catalog, or nothing if it does.
  [[nodiscard]] std::optional<std::string> exemption(const CatalogInfo& catalog,
                                                     const Choices& choices) const;
};

/// Every rule, in the order of `Rule`.
std::span<const Clause> clauses();

const Clause& describe(Rule rule);

/// The rule with that id, if there is one.
std::optional<Rule> ruleNamed(std::string_view id);

/// A set of rules.
class RuleSet {
 public:
  void insert(Rule rule) { bits_.set(static_cast<std::size_t>(rule)); }
  void insert(const RuleSet& other) { bits_ |= other.bits_; }
  [[nodiscard]] bool contains(Rule rule) const { return bits_[static_cast<std::size_t>(rule)]; }
  [[nodiscard]] bool empty() const { return bits_.none(); }

  template <typename Visit>
  void forEach(Visit visit) const {
    const std::bitset<kRuleCount> word(~0ULL);
    for (std::size_t base = 0; base < kRuleCount; base += 64) {
      for (auto bits = ((bits_ >> base) & word).to_ullong(); bits != 0; bits &= bits - 1) {
        visit(static_cast<Rule>(base + static_cast<std::size_t>(std::countr_zero(bits))));
      }
    }
  }

 private:
  std::bitset<kRuleCount> bits_;
};

}  // namespace catspec
