#include "catspec/properties/explore/explorer.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <stdexcept>

namespace catspec::explore {
namespace {

bool accepts(Judge& judge, const Call& call, const Reply& reply) {
  const Verdict verdict = judge.judge(call, reply);
  return !verdict.followOn &&
         (!verdict.violation || verdict.violation->signature.severity() == Severity::Advice);
}

/// A judge of an empty catalog, in which one table has already come and gone.
Judge firstJudge(const Scenario& scenario) {
  Judge judge(scenario.premises);
  for (const Op op : {Op::CreateNamespace, Op::CreateTable, Op::DropTable, Op::DropNamespace}) {
    const Call call = callOf({.op = op, .ns = 1}, scenario.universe, 0);
    if (op == Op::CreateTable) {
      judge.judge(call, Reply::ok(Table{.info = call.table, .id = std::string(kRetiredId)}));
    } else {
      judge.assumeSuccess(call);
    }
  }
  return judge;
}

/// Sorts the candidates into groups that the judge cannot tell apart: errors that fit the same
/// outcomes, and all the replies that fit none.
std::vector<std::vector<std::size_t>> groupsOf(const std::vector<Candidate>& candidates,
                                               const Allowed& allowed) {
  std::vector<std::vector<std::size_t>> groups;
  std::vector<std::string> fitsOfGroup;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Candidate& candidate = candidates[index];
    const bool isError = candidate.answer == Candidate::Answer::Error;
    std::string fits;
    for (const Outcome& outcome : allowed.outcomes) {
      const Pattern& pattern = outcome.pattern;
      fits += (isError ? pattern.errors.contains(candidate.error) : !pattern.isError()) ? 'y' : 'n';
    }
    const auto same =
        isError || !fits.contains('y') ? std::ranges::find(fitsOfGroup, fits) : fitsOfGroup.end();
    if (same != fitsOfGroup.end()) {
      groups[same - fitsOfGroup.begin()].push_back(index);
    } else {
      groups.push_back({index});
      fitsOfGroup.push_back(std::move(fits));
    }
  }
  return groups;
}

class Explorer {
 public:
  explicit Explorer(const Scenario& scenario)
      : universe_(scenario.universe), found_{.scenario = scenario} {
    const CatalogInfo& catalog = scenario.premises.catalog;
    for (const Move& move : movesOf(catalog, universe_)) {
      found_.moves.push_back({move, candidatesFor(move, universe_, catalog.dialect)});
    }
    numbers_.resize(found_.moves.size());
  }

  Exploration run() && {
    discover(Layout{}, firstJudge(found_.scenario));
    for (; !waiting_.empty(); waiting_.pop_front(), ++state_) {
      auto& [judge, depth] = waiting_.front();
      if (depth != depth_) {
        descendTo(depth);
      }
      const Observer observer(universe_, judge);
      for (std::size_t move = 0; move < calls_.size(); ++move) {
        record(move, behaviourOf(move, judge, observer));
      }
    }
    return std::move(found_);
  }

 private:
  /// Calls are marked with their depth, so no two objects of one state have the same definition.
  void descendTo(std::size_t depth) {
    depth_ = depth;
    calls_.clear();
    for (const MoveRecord& record : found_.moves) {
      calls_.push_back(callOf(record.move, universe_, depth));
    }
  }

  void discover(const Layout& layout, const Judge& judge) {
    if (!known_.insert(layout).second) {
      return;
    }
    requireFewStates(universe_, known_.size());
    found_.states.push_back(layout);
    waiting_.emplace_back(judge, depth_ + 1);
  }

  Behaviour behaviourOf(std::size_t move, Judge& judge, const Observer& observer) {
    const Call& call = calls_[move];
    const std::vector<Candidate>& candidates = found_.moves[move].candidates;
    const Judge::Checkpoint start = judge.checkpoint();
    Behaviour behaviour;
    for (const std::vector<std::size_t>& group : groupsOf(candidates, judge.allowed(call))) {
      // One reply speaks for its group, and a different one in each state.
      const Candidate& offered = candidates[group[state_ % group.size()]];
      std::vector<Effect> effects;
      if (accepts(judge, call, replyOf(offered, call, universe_, judge.state(), depth_))) {
        settle(judge, observer, 0, effects);
      }
      judge.rollback(start);
      for (const std::size_t candidate : group) {
        for (const Effect& effect : effects) {
          behaviour.push_back({candidate, effect});
        }
      }
    }
    std::ranges::sort(behaviour);
    return behaviour;
  }

  /// Collects each state that the judge now holds possible, by answering its doubts both ways.
  void settle(Judge& judge, const Observer& observer, std::size_t asked,
              std::vector<Effect>& effects) {
    if (const std::optional<Call> question = observer.question()) {
      if (asked > universe_.namespaces().size() + 2 * universe_.slotCount()) {
        throw std::logic_error("the judge stays unsure of a name that it has been told about");
      }
      const Judge::Checkpoint unsure = judge.checkpoint();
      for (const bool exists : {true, false}) {
        if (accepts(judge, *question, Reply::ok(exists))) {
          settle(judge, observer, asked + 1, effects);
        }
        judge.rollback(unsure);
      }
      return;
    }
    Effect effect = observer.effect();
    if (!effect.isEmpty()) {
      const Layout layout = effect.appliedTo(found_.states[state_]);
      if (asked > 0 && keepsEmptyTransient(layout)) {
        return;
      }
      discover(layout, judge);
    }
    effects.push_back(std::move(effect));
  }

  /// The judge doubts name by name, so it does not tie a transient namespace to the doubtful one
  /// that is its only content. Such a mixture of two states is not followed.
  [[nodiscard]] bool keepsEmptyTransient(const Layout& layout) const {
    for (std::size_t ns = 1; ns < universe_.namespaces().size(); ++ns) {
      if (layout.standings[ns] == Standing::Transient && !layout.hasContent(universe_, ns)) {
        return true;
      }
    }
    return false;
  }

  void record(std::size_t move, Behaviour behaviour) {
    MoveRecord& record = found_.moves[move];
    found_.transitions += behaviour.size();
    const auto [number, isNew] =
        numbers_[move].try_emplace(behaviour, static_cast<std::uint32_t>(record.behaviours.size()));
    record.behaviourOf.push_back(number->second);
    if (isNew) {
      record.behaviours.push_back(std::move(behaviour));
    }
  }

  const Universe& universe_;
  Exploration found_;
  std::set<Layout> known_;
  /// A judge in each state that is still to be explored, and its depth.
  std::deque<std::pair<Judge, std::size_t>> waiting_;
  std::vector<std::map<Behaviour, std::uint32_t>> numbers_;
  std::vector<Call> calls_;
  std::size_t state_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Exploration exploreJudge(const Scenario& scenario) {
  requireFit(scenario.universe, scenario.premises.catalog.dialect);
  return Explorer(scenario).run();
}

}  // namespace catspec::explore
