// The planner: that it reaches its goals by few calls, and that trouble with one hides no other.
#include "catspec/properties/plan/planner.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

#include "catspec/impls/memory/memory.h"
#include "catspec/model/spec/column_changes.h"
#include "catspec/properties/check.h"
#include "catspec/properties/plan/actions.h"
#include "catspec/properties/plan/goals/sources.h"
#include "catspec/properties/plan/tear_down.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec::plan {
namespace {

/// `memory`, behind a function that may answer for it.
class Altered final : public Catalog {
 public:
  using Answer = std::function<Reply(Catalog& memory, const Call& call)>;

  explicit Altered(Answer answer) : answer_(std::move(answer)) {}
  Reply answer(const Call& call) override { return answer_(*memory_, call); }

 private:
  std::unique_ptr<Catalog> memory_ = openMemory(Dialect::Spark);
  Answer answer_;
};

Report checkAltered(const Altered::Answer& answer, std::uint64_t calls) {
  return check([&] { return std::make_unique<Altered>(answer); }, {.calls = calls});
}

/// A probed catalog.
struct Probed {
  explicit Probed(std::unique_ptr<Catalog> opened, const SessionOptions& options = {})
      : catalog(std::move(opened)), session(*catalog, options) {
    probe(session);
  }

  /// Plays all the goals of a planner, none of which may be accused or kept from the catalog.
  GoalTally playOut(Planner planner) {
    while (!planner.isDone()) {
      Sequence sequence(session);
      const std::uint64_t before = session.calls();
      planner.play(Caller(sequence), UINT64_MAX);
      tearDown(Caller(sequence));
      EXPECT_TRUE(sequence.incidents().empty());
      EXPECT_EQ(session.calls() - before, sequence.steps().size());
    }
    return planner.tally(session);
  }

  std::unique_ptr<Catalog> catalog;
  Session session;
};

std::vector<Op> operationsOf(const std::vector<Action>& route) {
  std::vector<Op> ops;
  std::ranges::transform(route, std::back_inserter(ops), &Action::op);
  return ops;
}

TEST(Route, TakesOnlyTheCallsThatTheSequenceLacks) {
  Probed memory(openMemory(Dialect::Spark));
  Sequence sequence(memory.session);
  const Key ns = Key::of(Namespace{"a", "b"});
  const Action rename = renaming(kind::kView, relationIn(ns, "v"), relationIn(ns, "t"));
  const auto route = [&] {
    return operationsOf(routeTo(rename.needs, sequence.judge(), memory.session, {}, false));
  };
  EXPECT_EQ(route(), (std::vector{Op::CreateNamespace, Op::CreateNamespace, Op::CreateView}));

  sequence.run(calls::on(Op::CreateNamespace, {"a"}));
  sequence.run(calls::on(Op::CreateNamespace, {"a", "b"}));
  sequence.run(calls::create(Op::CreateTable, {{"a", "b"}, "v"}));
  sequence.run(calls::create(Op::CreateTable, {{"a", "b"}, "t"}));
  EXPECT_EQ(route(), (std::vector{Op::DropTable, Op::CreateView, Op::DropTable}));

  sequence.run(calls::at(Op::DropTable, {{"a", "b"}, "t"}));
  sequence.run(calls::at(Op::DropTable, {{"a", "b"}, "v"}));
  sequence.run(calls::create(Op::CreateView, {{"a", "b"}, "v"}));
  EXPECT_TRUE(route().empty());
}

TEST(GoalSpace, EachOperationOfTheTableHasAGoalInTheFirstStage) {
  for (const Dialect dialect : {Dialect::Spark, Dialect::Paimon}) {
    const Probed memory(openMemory(dialect));
    const GoalSpace space(memory.session, everySource());
    for (const Operation& operation : operations()) {
      const auto hasIt = [&](const Goal& goal) {
        return goal.scenario->stage == Stage::Rules &&
               std::ranges::count(goal.scenario->actions, operation.op, &Action::op) > 0;
      };
      // These come with the tables of a scenario that has rows, and the last with the clean-up.
      const bool isImplied = operation.feature == features::kFiles ||
                             (operation.op == Op::ReadRows && dialect == Dialect::Paimon) ||
                             operation.op == Op::DropFunction;
      EXPECT_EQ(std::ranges::any_of(space.goals(), hasIt),
                memory.session.offers(operation.op) && operation.op != Op::Initialize && !isImplied)
          << operation.name;
    }
  }
}

TEST(Planner, TheSearchesOfACampaignMeetEveryGoalBetweenThem) {
  for (const Dialect dialect : {Dialect::Spark, Dialect::Paimon}) {
    Probed memory(openMemory(dialect));
    const GoalTally whole = Planner(memory.session, everySource()).tally(memory.session);
    GoalTally shared;
    for (std::uint64_t share = 0; share < 3; ++share) {
      shared.add(memory.playOut({memory.session, everySource(), share, 3}));
    }
    EXPECT_EQ(whole.all.met, 0U);
    EXPECT_EQ(shared.all.total, whole.all.total);
    EXPECT_EQ(shared.all.percent(), 100U);
    EXPECT_GT(shared.all.met, 9 * shared.all.refused);
  }
}

TEST(Planner, MeetsTheGoalsThatComeAgainWithRows) {
  for (const Dialect dialect : {Dialect::Spark, Dialect::Paimon}) {
    Probed memory(openMemory(dialect));
    const std::vector<GoalSpace::Source> sources{addFeatureGoals, addOtherGoalsWithRows};
    const GoalCount rows = memory.playOut({memory.session, sources}).byRule.at(Rule::RowsKept);
    EXPECT_GT(rows.met, 9 * rows.refused);
  }
}

TEST(Planner, KeepsToALentNamespace) {
  std::unique_ptr<Catalog> catalog = openMemory(Dialect::Spark);
  catalog->answer({.op = Op::Initialize});
  catalog->answer(calls::on(Op::CreateNamespace, {"lent"}));
  Probed memory(std::move(catalog), {.confinement = {.within = {"lent"}}});

  const GoalTally tally = memory.playOut({memory.session, everySource()});

  EXPECT_EQ(tally.all.percent(), 100U);
  EXPECT_GT(tally.byRule.at(Rule::TableList).met, 0U);
  EXPECT_EQ(memory.catalog->answer(calls::on(Op::ListTables, {"lent"})),
            Reply::ok(std::vector<Identifier>()));
}

TEST(Planner, AValueThatIsRefusedTakesNoOtherOfItsCallAlong) {
  const auto hasTab = [](const auto& property) { return property.second == "\t"; };
  Probed catalog(std::make_unique<Altered>([&](Catalog& memory, const Call& call) {
    return std::ranges::any_of(call.view.properties, hasTab)
               ? Reply::failure(ErrorClass::IllegalArgument)
               : memory.answer(call);
  }));
  const std::vector<GoalSpace::Source> values{addValueGoals};

  const GoalCount goals =
      catalog.playOut({catalog.session, values}).byRule.at(Rule::ViewKeepsProperties);

  const GoalSpace space(catalog.session, values);
  const auto withATab = std::ranges::count_if(space.goals(), [&](const Goal& goal) {
    return goal.part != nullptr && kindsNamedBy(goal.scenario->actions[0]->op) == kind::kView &&
           std::ranges::any_of(goal.part->given.properties, hasTab);
  });
  EXPECT_GT(withATab, 0);
  EXPECT_EQ(goals.refused, withATab);
  EXPECT_EQ(goals.met, goals.applicable());
}

TEST(Planner, ChangesThatAreRefusedKeepNoOtherKindFromBeingTried) {
  const Report report = checkAltered(
      [](Catalog& memory, const Call& call) {
        const bool deletes =
            call.changes.size() == 1 && call.changes[0].kind == ChangeKind::DeleteColumn;
        if (call.op == Op::AlterTable && !(deletes && call.changes[0].ifExists)) {
          return deletes ? memory.answer(call) : Reply::failure(ErrorClass::Unsupported);
        }
        return memory.answer(call.op == Op::AlterTable ? calls::at(Op::LoadTable, call.ident)
                                                       : call);
      },
      300);

  EXPECT_EQ(report.status(Rule::AlterDeleteColumn), RuleStatus::Broken);
}

TEST(Probe, TriesABatchWithAChangeThatOnlyThisCatalogRefuses) {
  const auto deletes = [](const Change& it) { return it.kind == ChangeKind::DeleteColumn; };
  const Report report = checkAltered(
      [&](Catalog& memory, const Call& call) {
        if (std::ranges::none_of(call.changes, deletes)) {
          return memory.answer(call);
        }
        Call others = call;
        std::erase_if(others.changes, deletes);
        memory.answer(others);
        return Reply::failure(ErrorClass::IllegalArgument);
      },
      0);

  EXPECT_EQ(report.status(Rule::AlterAllOrNothing), RuleStatus::Broken);
}

TEST(Probe, TriesTheOrderOfABatch) {
  const Report report = checkAltered(
      [](Catalog& memory, Call call) {
        std::ranges::stable_sort(call.changes, {}, &Change::kind);
        return memory.answer(call);
      },
      0);

  EXPECT_EQ(report.status(Rule::AlterInOrder), RuleStatus::Broken);
}

TEST(Planner, LooksPastACacheForWhatADropTookFromTheNamespaceOfItsName) {
  std::vector<Call> dropsThatShowLater;
  Probed catalog(std::make_unique<Altered>([&](Catalog& memory, const Call& call) {
    if (call.op == Op::DropTable) {
      Call inner = call;
      inner.ident.ns.push_back(std::exchange(inner.ident.name, "u"));
      if (!memory.answer(calls::at(Op::LoadTable, inner.ident)).error) {
        dropsThatShowLater.push_back(inner);
      }
    } else if (call.op == Op::Reopen) {
      for (const Call& drop : std::exchange(dropsThatShowLater, {})) {
        memory.answer(drop);
      }
    }
    return memory.answer(call);
  }));
  const std::vector<GoalSpace::Source> names{addRelatedNameGoals};
  Planner planner(catalog.session, names);

  bool isAccused = false;
  while (!isAccused && planner.stage() <= Stage::Values) {
    Sequence sequence(catalog.session);
    planner.play(Caller(sequence), UINT64_MAX);
    isAccused = !sequence.incidents().empty();
  }

  EXPECT_TRUE(isAccused);
}

TEST(TearDown, ShowsACountThatAFailedCreationHasLeaked) {
  std::set<Namespace> leaked;
  Probed catalog(std::make_unique<Altered>([&](Catalog& memory, const Call& call) {
    if (call.op == Op::DropNamespace && !call.cascade && leaked.contains(call.ns)) {
      return Reply::failure(ErrorClass::NonEmptyNamespace);
    }
    Reply reply = memory.answer(call);
    if (reply.error == ErrorClass::ViewAlreadyExists) {
      leaked.insert(call.ident.ns);
    }
    return reply;
  }));
  Sequence sequence(catalog.session);
  sequence.run(calls::on(Op::CreateNamespace, {"a"}));
  sequence.run(calls::create(Op::CreateView, {{"a"}, "v"}));
  sequence.run(calls::create(Op::CreateView, {{"a"}, "v"}));

  tearDown(Caller(sequence));

  ASSERT_EQ(sequence.incidents().size(), 1U);
  EXPECT_EQ(sequence.incidents()[0].violation.signature.rule, Rule::NamespaceDrop);
}

TEST(Check, CountsMoreGoalsTheLongerItRuns) {
  const auto goalsAfter = [](std::uint64_t calls) {
    return check([] { return openMemory(Dialect::Spark); }, {.calls = calls}).goals;
  };
  const GoalTally none = goalsAfter(0);
  const GoalTally few = goalsAfter(1000);
  const GoalTally more = goalsAfter(3000);

  EXPECT_EQ(none.all, (GoalCount{.total = more.all.total}));
  EXPECT_LT(few.all.met, more.all.met);
  EXPECT_LT(more.all.percent(), 100U);
  for (std::size_t kind = 0; kind < kChangeKindCount; ++kind) {
    const Rule rule = ruleFor(static_cast<ChangeKind>(kind));
    EXPECT_GT(few.byRule.at(rule).met, 0U) << describe(rule).id;
  }
}

}  // namespace
}  // namespace catspec::plan
