#include "catspec/properties/causes/causes.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <tuple>

#include "catspec/properties/causes/trigger.h"

namespace catspec {
namespace {

/// Which findings have been put together so far.
class Groups {
 public:
  explicit Groups(std::size_t count) : labels_(count) {
    std::iota(labels_.begin(), labels_.end(), 0);
  }

  void join(std::size_t one, std::size_t other) {
    std::ranges::replace(labels_, std::size_t{labels_[one]}, std::size_t{labels_[other]});
  }

  [[nodiscard]] std::size_t labelOf(std::size_t index) const { return labels_[index]; }

 private:
  std::vector<std::size_t> labels_;
};

/// For each, whether no plainer one explains it. Only those have been shrunk to the end.
std::vector<bool> plainestOf(const std::vector<Trigger>& triggers) {
  std::vector<bool> plainest;
  for (const Trigger& one : triggers) {
    plainest.push_back(std::ranges::none_of(
        triggers, [&](const Trigger& it) { return it.explains(one) && !one.explains(it); }));
  }
  return plainest;
}

Groups groupsOf(std::span<const Finding> findings, const std::vector<Trigger>& triggers) {
  const auto mayJoin = [&](std::size_t one, std::size_t other) {
    return one != other &&
           findings[one].knownReason.has_value() == findings[other].knownReason.has_value();
  };
  Groups groups(findings.size());
  std::vector<std::size_t> unexplained;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    // A finding that needs two faults goes with one of them, and does not make them one.
    std::optional<std::size_t> best;
    for (std::size_t other = 0; other < findings.size(); ++other) {
      if (!mayJoin(index, other) || !triggers[other].explains(triggers[index])) {
        continue;
      }
      if (triggers[index].explains(triggers[other])) {
        groups.join(index, other);
      } else if (!best || triggers[other].specificity() > triggers[*best].specificity()) {
        best = other;
      }
    }
    if (best) {
      groups.join(index, *best);
    } else {
      unexplained.push_back(index);
    }
  }
  for (const std::size_t one : unexplained) {
    for (const std::size_t other : unexplained) {
      if (mayJoin(one, other) && triggers[one].sharesAFaultWith(triggers[other])) {
        groups.join(one, other);
      }
    }
  }
  return groups;
}

}  // namespace

std::vector<Cause> causesOf(std::span<const Finding> findings) {
  const std::vector<Trigger> triggers(findings.begin(), findings.end());
  const Groups groups = groupsOf(findings, triggers);
  std::map<std::size_t, Cause> byLabel;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    byLabel[groups.labelOf(index)].findings.push_back(index);
  }
  std::vector<Cause> causes;
  for (auto& [label, cause] : byLabel) {
    std::ranges::sort(cause.findings, {}, [&](std::size_t index) {
      const Finding& it = findings[index];
      // A lost table says more than a lost namespace, which may be empty.
      const bool losesANamespace =
          it.harm() == Harm::DataLoss &&
          describe(it.violation.symptom.op).keyspace == Keyspace::Namespaces;
      return std::tuple(it.harm(), it.sql.reach != SqlReach::Sql, losesANamespace, !it.isShrunk,
                        triggers[index].specificity(), it.trace.steps.size(), it.signature(),
                        index);
    });
    cause.harm = findings[cause.findings.front()].harm();
    cause.reach = SqlReach::ApiOnly;
    for (const std::size_t index : cause.findings) {
      // That SQL earns a piece of advice says nothing of the deviation beside it.
      if (findings[index].harm() < Harm::Advice || cause.harm == Harm::Advice) {
        cause.reach = std::min(cause.reach, findings[index].sql.reach);
      }
    }
    causes.push_back(std::move(cause));
  }
  std::ranges::sort(causes, {}, [&](const Cause& it) {
    return std::tuple(it.harm, it.reach, findings[it.findings.front()].signature(),
                      it.findings.front());
  });
  return causes;
}

std::vector<std::optional<std::size_t>> tracedTo(std::span<const Finding> accepted,
                                                 std::span<const Finding> findings) {
  const std::vector<Trigger> ofAccepted(accepted.begin(), accepted.end());
  const std::vector<Trigger> triggers(findings.begin(), findings.end());
  const std::vector<bool> plainestAccepted = plainestOf(ofAccepted);
  const std::vector<bool> plainest = plainestOf(triggers);
  std::vector<std::optional<std::size_t>> origins(findings.size());
  // Each has a trigger, whether that is one of the plainest, and its origin. The nearest go first.
  std::deque<std::tuple<const Trigger*, bool, std::size_t>> known;
  for (std::size_t origin = 0; origin < accepted.size(); ++origin) {
    known.emplace_back(&ofAccepted[origin], plainestAccepted[origin], origin);
  }
  for (const bool needsSameSignature : {true, false}) {
    for (std::size_t next = 0; next < known.size(); ++next) {
      const auto [trigger, isPlainest, origin] = known[next];
      for (std::size_t index = 0; index < findings.size(); ++index) {
        const Trigger& it = triggers[index];
        const bool isWorse =
            findings[index].harm() == Harm::DataLoss && accepted[origin].harm() != Harm::DataLoss;
        if (!origins[index] && !isWorse &&
            (!needsSameSignature || trigger->signature() == it.signature()) &&
            (trigger->explains(it) || (isPlainest && trigger->sharesAFaultWith(it)))) {
          origins[index] = origin;
          known.emplace_back(&it, plainest[index], origin);
        }
      }
    }
  }
  return origins;
}

}  // namespace catspec
