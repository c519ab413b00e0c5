#include "catspec/properties/replay/migration/uncompared_faults.h"

#include <algorithm>
#include <array>

#include "catspec/properties/causes/aftermath.h"

namespace catspec {
namespace {

bool isAboutAnUncomparedPart(Rule rule) {
  constexpr auto kGroups = std::to_array<std::string_view>(
      {"history", "changelog", "rows", "files", "iceberg", "commit"});
  constexpr std::array kRules{Rule::TableIdStable, Rule::TableIdUnique, Rule::TableColumnIds,
                              Rule::PaimonSnapshotsInOrder};
  return std::ranges::count(kGroups, describe(rule).group()) > 0 ||
         std::ranges::count(kRules, rule) > 0;
}

}  // namespace

std::optional<UncomparedFault> uncomparedFaultOfLastStep(const Sequence& sequence) {
  const Step& last = sequence.steps().back();
  const std::optional<Violation>& violation = sequence.lastVerdict().violation;
  if (!violation || last.reply->error || sequence.incidents().back().needsRerun ||
      !violation->signature.isOfState() || !isAboutAnUncomparedPart(violation->symptom.rule)) {
    return std::nullopt;
  }
  const Rule rule = violation->symptom.rule;
  return UncomparedFault{rule, rule == Rule::HistoryCommit ||
                                   harmShownBy({*violation, {.steps = {last}}}) == Harm::DataLoss};
}

}  // namespace catspec
