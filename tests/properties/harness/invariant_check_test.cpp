// The invariants as a check runs them: their own cases, and what other findings say of them.
#include "catspec/properties/invariants/invariant_check.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "catspec/impls/faulty/zoo.h"
#include "catspec/impls/memory/memory.h"
#include "catspec/properties/generate/rapidcheck_dice.h"
#include "catspec/properties/invariants/promises.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/calls.h"
#include "properties/harness/built_in.h"
#include "properties/harness/intercepted.h"

namespace catspec {
namespace {

/// Probes a catalog and runs the invariants' cases, with no search. `calls` are theirs alone.
Report runCases(Catalog& catalog, const InvariantBudget& budget, std::uint64_t seed = 1) {
  Session session(catalog, {});
  probe(session, [](const Sequence&) {});
  if (auto* const intercepted = dynamic_cast<Intercepted*>(&catalog)) {
    intercepted->isOn = true;
  }
  Investigator investigator(session);
  Report report{.catalog = session.info(), .profile = session.profile};
  const std::uint64_t before = session.calls();
  report.noteHowItEnds([&] {
    checkInvariants(session, investigator, report, randomForInvariants(seed, 0), budget);
  });
  report.addAccountOf(session);
  report.calls = session.calls() - before;
  for (const Finding& finding : investigator.findings()) {
    addFinding(report.findings, finding);
  }
  return report;
}

InvariantResult resultNamed(Report report, std::string_view id) {
  noteBrokenInvariants(report);
  const std::vector<InvariantResult> results = report.invariants();
  return *std::ranges::find(results, id, &InvariantResult::id);
}

TEST(InvariantCases, EachIsBrokenByABugThatGivesOneFinding) {
  for (const auto& [id, bug] : {std::pair{"single-namespace", "view-exists-for-renamed-table"},
                                {"orthogonality", "purge-drops-view-silently"},
                                {"orthogonality", "drop-view-drops-table-silently"},
                                {"orthogonality", "create-table-replaces-view"},
                                {"parents-exist", "implied-parent-does-not-exist"},
                                {"reads-agree", "table-exists-once-view-was-loaded"}}) {
    const Report report = runCases(*openSpecimen(bug), {.calls = 4000});

    const InvariantResult result = resultNamed(report, id);
    ASSERT_EQ(result.findings.size(), 1U) << bug << troubleIn(report);
    const Finding& finding = report.findings[result.findings.front()];
    EXPECT_EQ(report.invariantTallies.at(id).brokenBy, std::set{finding.signature()}) << bug;
    EXPECT_LE(finding.trace.steps.size(), 5U) << bug;
  }
}

TEST(InvariantCases, HoldOnEachLegalCatalogWithinTheirCalls) {
  constexpr std::uint64_t kCalls = 500;
  for (const Specimen& specimen : specimens()) {
    const std::uint64_t seeds = isFullRun() ? 20 : 1;
    for (std::uint64_t seed = 1; specimen.standing == Specimen::Standing::Legal && seed <= seeds;
         ++seed) {
      SCOPED_TRACE(std::string(specimen.name) + ", seed " + std::to_string(seed));
      const Report report = runCases(*openSpecimen(specimen.name), {.calls = kCalls}, seed);

      EXPECT_FALSE(report.deviates() || report.failure) << troubleIn(report);
      EXPECT_LE(report.calls, kCalls);
      EXPECT_EQ(report.leftovers, std::vector<std::string>{});
      EXPECT_TRUE(report.invariantTallies.contains("reads-agree"));
      for (const InvariantResult& result : report.invariants()) {
        EXPECT_EQ(nameOf(result.status), "held") << result.id << ": " << result.reason;
      }
    }
  }
}

TEST(InvariantCases, AWrongErrorClassIsAFindingAndBreaksNone) {
  const Report report =
      runCases(*openSpecimen("replace-view-on-table-wrong-error"), {.calls = 2000});

  EXPECT_TRUE(report.deviates());
  EXPECT_EQ(nameOf(resultNamed(report, "orthogonality").status), "held");
}

TEST(InvariantCases, ALostReplyDiscardsItsCase) {
  Intercepted catalog([](Catalog& inner, const Call& call) {
    return call.op == Op::ListViews
               ? Reply::failure(ErrorClass::Unknown, "", Attribution::Transient)
               : inner.answer(call);
  });

  const Report report = runCases(catalog, {.calls = 400});

  EXPECT_TRUE(report.findings.empty()) << troubleIn(report);
  const InvariantResult result = resultNamed(report, "reads-agree");
  EXPECT_EQ(nameOf(result.status), "unreached");
  EXPECT_TRUE(result.reason.contains("discarded")) << result.reason;
}

TEST(InvariantCases, AFailureThatTheContractAllowsAccusesNoOneAndIsNoPass) {
  // To the judge an empty comment is none, but the scopes of a case then differ.
  Intercepted catalog([isEmpty = false](Catalog& inner, const Call& call) mutable {
    Reply reply = inner.answer(call);
    if (auto* const table = reply.get<Table>()) {
      isEmpty = !isEmpty;
      table->info.columns.front().comment = isEmpty ? std::optional<std::string>("") : std::nullopt;
    }
    return reply;
  });

  const Report report = runCases(catalog, {.calls = 400});

  EXPECT_FALSE(report.deviates()) << troubleIn(report);
  const InvariantResult result = resultNamed(report, "orthogonality");
  EXPECT_EQ(nameOf(result.status), "unsupported");
  EXPECT_TRUE(result.reason.contains("the contract allows")) << result.reason;
}

TEST(InvariantCases, StayWithinTheirTimeOnASlowCatalog) {
  using namespace std::chrono_literals;
  Intercepted catalog([](Catalog& inner, const Call& call) {
    std::this_thread::sleep_for(10ms);
    return inner.answer(call);
  });

  // Thirty calls take the whole time, and then one object and its namespace are left to drop.
  EXPECT_LE(runCases(catalog, {.calls = 2000, .time = 300ms}).calls, 33U);
}

TEST(InvariantCases, EndWithALostCatalog) {
  Intercepted catalog([](Catalog&, const Call&) -> Reply { throw TargetError("gone"); });

  const Report report = runCases(catalog, {.calls = 400});

  EXPECT_EQ(report.failure, "gone");
  EXPECT_TRUE(resultNamed(report, "orthogonality").reason.contains("the run ended"));
}

TEST(InvariantsInACheck, AStaleReadThatTheSearchFoundBreaksTheAgreementOfReads) {
  const Report report =
      check([] { return openSpecimen("dropped-view-stays-a-relation"); }, {.calls = 4000});

  EXPECT_EQ(nameOf(resultNamed(report, "reads-agree").status), "broken") << troubleIn(report);
}

TEST(InvariantsInACheck, AddATenthAtMostAndTakeNothingFromTheSearch) {
  const auto open = [] { return openMemory(); };
  std::uint64_t searched = 0;
  const Report report =
      check(open, {.calls = 4000, .onProgress = [&](const Progress& it) { searched = it.calls; }});
  const std::uint64_t added = report.calls - searched - check(open, {.calls = 0}).calls;

  EXPECT_GE(searched, 4000U);
  EXPECT_GT(added, 200U);
  EXPECT_LE(added, 400U);
  EXPECT_EQ(std::ranges::count(report.invariants(), RuleStatus::Held, &InvariantResult::status), 4);
}

/// The ids of the invariants that a finding breaks by itself.
std::string invariantsBrokenBy(Signature signature, Signature symptom,
                               const std::vector<Call>& calls = {}) {
  Finding finding{.violation = {.signature = signature, .symptom = symptom}};
  for (const Call& call : calls) {
    finding.trace.steps.push_back({call, Reply::ok()});
  }
  std::string ids;
  for (const Promise& promise : promises()) {
    ids += promise.isBrokenBy(finding) ? std::string(promise.id) + " " : "";
  }
  return ids;
}

TEST(Promises, AWriteBreaksOrthogonalityOnlyIfItReachesTheOtherKind) {
  const Signature drop{Rule::CallBystandersUntouched, Op::DropTable, Mismatch::WrongEffect};

  EXPECT_EQ(invariantsBrokenBy(drop, {Rule::ViewLoad, Op::LoadView}), "orthogonality ");
  EXPECT_EQ(invariantsBrokenBy(drop, {Rule::TableLoad, Op::LoadTable}), "");
  EXPECT_EQ(invariantsBrokenBy(drop, {Rule::NamespaceParentsExist, Op::NamespaceExists}),
            "parents-exist ");
}

TEST(Promises, ARaceBreaksTheSingleNamespaceOnlyIfBothKindsWonOneName) {
  const Signature race{Rule::RaceOneName, Op::CreateTable, Mismatch::WronglySucceeded};
  const Identifier name{{"a"}, "t"};
  const Call table = calls::create(Op::CreateTable, name);
  const Call view = calls::rename(Op::RenameView, {{"a"}, "u"}, name);

  EXPECT_EQ(invariantsBrokenBy(race, race, {table, view}), "single-namespace ");
  EXPECT_EQ(invariantsBrokenBy(race, race, {table, table}), "");
  EXPECT_EQ(invariantsBrokenBy(race, race, {table, calls::at(Op::DropTable, name), view}), "");
}

}  // namespace
}  // namespace catspec
