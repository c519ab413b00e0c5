#include "catspec/model/rules/rule_patterns.h"

#include <fnmatch.h>

#include <algorithm>
#include <vector>

#include "catspec/model/contract/printable.h"

namespace catspec {

std::expected<RuleSet, std::string> rulesLike(std::span<const std::string> patterns) {
  RuleSet all;
  for (const std::string& pattern : patterns) {
    RuleSet matched;
    for (const Clause& clause : clauses()) {
      if (fnmatch(pattern.c_str(), std::string(clause.id).c_str(), 0) == 0) {
        matched.insert(clause.rule);
      }
    }
    if (matched.empty()) {
      std::vector<std::string_view> ids;
      std::ranges::transform(clauses(), std::back_inserter(ids), &Clause::id);
      return std::unexpected(unknownNameMessage("rule", pattern, ids) +
                             " (catspec rules lists them)");
    }
    all.insert(matched);
  }
  return all;
}

}  // namespace catspec
