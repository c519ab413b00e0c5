#include "catspec/properties/finding.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "catspec/properties/causes/aftermath.h"
#include "catspec/properties/causes/trigger.h"

namespace catspec {
namespace {

constexpr std::array<std::string_view, 3> kReachNames{"sql", "untried", "api-only"};
/// The header is line 1.
constexpr Position kLineOfFirstStep = 2;

bool repeats(const Finding& one, const Finding& other) {
  if (one.signature() != other.signature()) {
    return false;
  }
  // Only steady sequences that are fully shrunk can tell two triggers apart.
  if (!one.isShrunk || !other.isShrunk || one.rate || other.rate) {
    return true;
  }
  const Trigger mine(one);
  const Trigger theirs(other);
  return mine.explains(theirs) || theirs.explains(mine);
}

}  // namespace

Harm Finding::harm() const { return aftermath ? aftermath->harm : harmShownBy(*this); }

std::size_t Finding::stepAtFault() const {
  const std::size_t last = trace.steps.empty() ? 0 : trace.steps.size() - 1;
  std::size_t latest = last;
  for (std::size_t index = trace.steps.size(); index-- > 0;) {
    if (trace.steps[index].call.op == signature().op) {
      if (index == last || std::ranges::count(violation.because, index + kLineOfFirstStep) > 0) {
        return index;
      }
      latest = latest == last ? index : latest;
    }
  }
  return latest;
}

std::string_view nameOf(SqlReach reach) { return kReachNames[static_cast<std::size_t>(reach)]; }

std::optional<SqlReach> reachNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kReachNames, name);
  return found == kReachNames.end()
             ? std::nullopt
             : std::optional(static_cast<SqlReach>(found - kReachNames.begin()));
}

bool addFinding(std::vector<Finding>& findings, Finding finding) {
  const auto known =
      std::ranges::find_if(findings, [&](const Finding& it) { return repeats(it, finding); });
  if (known == findings.end()) {
    findings.push_back(std::move(finding));
    return true;
  }
  const auto cost = [](const Finding& it) {
    return std::tuple(it.harm(), it.rate.has_value(), !it.isShrunk, it.sql.reach,
                      Trigger(it).specificity(), it.trace.steps.size());
  };
  finding.failOn = known->failOn = std::max(finding.failOn, known->failOn);
  if (!finding.knownReason || !known->knownReason) {
    finding.knownReason = known->knownReason = std::nullopt;
  }
  if (cost(finding) < cost(*known)) {
    finding.callsToFind = std::min(finding.callsToFind, known->callsToFind);
    *known = std::move(finding);
  }
  return false;
}

}  // namespace catspec
