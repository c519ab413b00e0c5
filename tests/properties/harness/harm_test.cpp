// The harm of each bug of the zoo, against what was expected of it beforehand.
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <ranges>
#include <set>
#include <sstream>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/shrink/investigator.h"
#include "impls/faulty/witnesses.h"
#include "properties/harness/built_in.h"
#include "properties/harness/written_findings.h"

namespace catspec {
namespace {

std::map<std::string, Harm, std::less<>> expectedHarms() {
  std::map<std::string, Harm, std::less<>> harms;
  std::ifstream file("tests/impls/faulty/expected_harms.tsv");
  for (std::string line; std::getline(file, line);) {
    std::string name;
    std::string harm;
    std::istringstream(line) >> name >> harm;
    if (!line.starts_with('#')) {
      harms.emplace(name, harmNamed(harm).value());
    }
  }
  return harms;
}

/// The worst harm among what the probe and the bug's witness give.
std::optional<Harm> harmOfWitness(const Specimen& bug) {
  const std::unique_ptr<Catalog> catalog = openSpecimen(bug.name);
  Session session(*catalog, {});
  Investigator investigator(session);
  probe(session, [&](const Sequence& sequence) { investigator.review(sequence); });
  Sequence sequence(session);
  for (const Call& call : witnessOf(bug)) {
    sequence.run(call);
  }
  sequence.cleanUp();
  investigator.review(sequence);
  const std::vector<Cause> causes = causesOf(investigator.findings());
  return causes.empty() ? std::nullopt : std::optional(causes.front().harm);
}

TEST(Harms, AStagingThatFailsIsUnavailableAndNoMereWrongError) {
  using namespace written;
  for (const Op op : {Op::StageReplace, Op::StageCreateOrReplace}) {
    const Finding finding = findingOf(
        {makeNamespace(), makeTable(kT), thrown(calls::create(op, kT), "org.lake.Oops: no")});
    EXPECT_EQ(finding.harm(), Harm::Unavailable) << nameOf(op);
  }
}

TEST(Harms, EveryBugOfTheZooHasOneThatIsExpected) {
  std::set<std::string_view> bugs;
  for (const Specimen& specimen : specimens()) {
    if (specimen.standing != Specimen::Standing::Legal && specimen.name != kTenBugs) {
      bugs.insert(specimen.name);
    }
  }
  const auto harms = expectedHarms();

  EXPECT_TRUE(std::ranges::equal(bugs, harms, {}, {}, [](const auto& it) { return it.first; }));
}

TEST(Harms, EachBugHasTheOneThatIsExpected) {
  const auto expected = expectedHarms();
  std::set<std::string_view> disagreements;
  std::size_t unseen = 0;
  for (const Specimen& bug : specimens() | std::views::filter(isSingleBug)) {
    if (bug.heldOut) {
      continue;
    }
    const std::optional<Harm> harm = harmOfWitness(bug);
    unseen += harm ? 0 : 1;
    if (harm && harm != expected.find(bug.name)->second) {
      disagreements.insert(bug.name);
    }
  }

  EXPECT_EQ(disagreements,
            (std::set<std::string_view>{
                // Their witnesses show less than the worst.
                "cascade-pages-by-offset-while-deleting", "paimon-drop-flags-are-swapped",
                // Another definition in the object's place is taken for its loss.
                "invalidate-undoes-replace", "newest-metadata-file-chosen-as-text",
                "paimon-ignored-create-overwrites-cache",
                // A table that had to be refused, and never loaded, is nobody's loss.
                "paimon-system-name-is-not-recognised",
                // A wrong answer is taken for no more than that.
                "move-leaves-target-miss-cached", "paimon-move-copies-no-branch-folder"}));
  // Some witnesses name versions and times that only an unprobed catalog has.
  EXPECT_LE(unseen, 10U);
}

/// Keeps only so many letters of a new namespace's name.
class CuttingCatalog : public Catalog {
 public:
  explicit CuttingCatalog(std::size_t kept) : kept_(kept) {}

  Reply answer(const Call& call) override {
    Call cut = call;
    if (call.op == Op::CreateNamespace && !call.ns.empty()) {
      cut.ns.back().resize(std::min(cut.ns.back().size(), kept_));
    }
    return inner_->answer(cut);
  }

 private:
  std::size_t kept_;
  std::unique_ptr<Catalog> inner_ = openSpecimen("blank-value-is-refused");
};

TEST(Harms, ANamespaceThatIsKeptUnderAShorterNameIsNotLost) {
  CuttingCatalog catalog(63);
  Session session(catalog, {});
  Investigator investigator(session);
  Sequence sequence(session);
  const Namespace name{std::string(100, 'n')};
  sequence.run(calls::on(Op::CreateNamespace, name));
  sequence.run(calls::on(Op::NamespaceExists, name));
  sequence.cleanUp();
  investigator.review(sequence);

  ASSERT_EQ(investigator.findings().size(), 1U);
  EXPECT_EQ(investigator.findings()[0].harm(), Harm::WrongState);
}

/// A table gets the snapshots 1 and 2, and then lacks the one given.
Harm harmOfMissingSnapshot(iceberg::Number missing, std::optional<iceberg::Number> tagged,
                           std::optional<iceberg::Number> parentOfSecond = 1) {
  iceberg::Commit commit{.updates = {iceberg::AddSnapshot{{.id = 1}},
                                     iceberg::AddSnapshot{{.id = 2, .parentId = parentOfSecond}}}};
  if (tagged) {
    commit.updates.emplace_back(iceberg::SetRef{"tag", {.type = "tag", .snapshotId = *tagged}});
  }
  const Signature signature{Rule::IcebergSnapshots, Op::UpdateTable, Mismatch::WrongEffect};
  const Finding finding{
      .violation = {.signature = signature,
                    .symptom = signature,
                    .detail = "the snapshot " + std::to_string(missing) + " is missing"},
      .trace = {{}, {written::done(iceberg::callWith(Op::UpdateTable, written::kT, commit))}}};
  return finding.harm();
}

TEST(Harms, ASnapshotThatIsOnlyHistoryIsNoLossOfData) {
  EXPECT_EQ(harmOfMissingSnapshot(1, std::nullopt), Harm::WrongState);
  EXPECT_EQ(harmOfMissingSnapshot(1, std::nullopt, std::nullopt), Harm::WrongState);
  EXPECT_EQ(harmOfMissingSnapshot(1, 1), Harm::DataLoss);
  EXPECT_EQ(harmOfMissingSnapshot(2, std::nullopt), Harm::DataLoss);
}

}  // namespace
}  // namespace catspec
