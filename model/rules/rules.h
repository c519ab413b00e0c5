// The rules, as data. The table itself is table/all.def.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "catspec/model/rules/choice.h"
#include "catspec/model/rules/enum_set.h"
#include "catspec/model/rules/source.h"

namespace catspec {

/// One clause of a contract.
enum class Rule : std::uint16_t {
#define CLAUSE(enumerator, ...) enumerator,
#include "catspec/model/rules/table/all.def"
};

inline constexpr std::array kEveryRule{
#define CLAUSE(enumerator, ...) Rule::enumerator,
#include "catspec/model/rules/table/all.def"
};
inline constexpr std::size_t kRuleCount = kEveryRule.size();

/// Stands in an outcome that bears out no rule and can break none.
inline constexpr Rule kNoRule = Rule::CallBystandersUntouched;

/// How firmly the contract holds a rule.
enum class Basis : std::uint8_t { Stated, Implied, Recommended };
using Footing [[deprecated]] = Basis;

/// `stated`, `implied` or `recommended`.
std::string_view nameOf(Basis basis);

/// One row of the table.
struct Clause {
  Rule rule;
  std::string_view id;
  /// By its first source.
  Basis standing;
  std::uint8_t dialects;
  Op op;
  Choice needs;
  /// The first of `sources`, as text.
  std::string_view sparkSource;
  std::string_view statement;
  /// Whether it is about many operations, of which `op` is only an example.
  bool isGeneral = false;
  Sources sources;

  /// The part of the id before the dot.
  [[nodiscard]] std::string_view group() const { return id.substr(0, id.find('.')); }
  [[nodiscard]] bool isIn(Dialect dialect) const;
  /// Whether a text of that catalog's dialect and release supports it.
  [[nodiscard]] bool binds(const CatalogInfo& catalog) const {
    return sources.anyAppliesTo(catalog);
  }
  /// Where the newest contract of a dialect has it. Empty if it is not in that dialect.
  [[nodiscard]] std::string source(Dialect dialect) const;
  /// The source that binds a catalog, and whether it is stated there or inferred. Empty if none
  /// does.
  [[nodiscard]] std::string attribution(const CatalogInfo& catalog) const;
  /// Why the rule does not apply to such a catalog, or nothing if it does.
  [[nodiscard]] std::optional<std::string> exemption(const CatalogInfo& catalog,
                                                     const Choices& choices) const;
};

/// Every rule, in the order of `Rule`.
std::span<const Clause> clauses();

const Clause& describe(Rule rule);

/// The rule with that id, if there is one.
std::optional<Rule> ruleNamed(std::string_view id);

using RuleSet = EnumSet<Rule, kRuleCount>;

}  // namespace catspec
