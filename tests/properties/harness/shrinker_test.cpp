// The shrinker, on written-out sequences.
#include "catspec/properties/shrink/shrinker.h"

#include <gtest/gtest.h>

#include "catspec/impls/faulty/zoo.h"
#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/rewrites.h"
#include "properties/harness/intercepted.h"
#include "properties/harness/written_findings.h"

namespace catspec {
namespace {

struct Shrunk {
  std::vector<std::string_view> operations;
  std::string_view rule;
  std::uint64_t calls = 0;
  Script steps;
};

/// Runs the calls, and shrinks their last violation.
Shrunk shrinkIn(Session& session, const std::vector<Call>& script) {
  Sequence sequence(session);
  for (const Call& call : script) {
    sequence.run(call);
  }
  sequence.cleanUp();
  const std::uint64_t before = session.calls();
  Shrinker shrinker(session, sequence.premises(), sequence.steps(),
                    sequence.incidents().at(sequence.incidents().size() - 1));
  shrinker.shrink();
  const Finding finding = shrinker.finding();
  Shrunk shrunk{.rule = describe(finding.signature().rule).id, .calls = session.calls() - before};
  for (const Step& step : finding.trace.steps) {
    shrunk.operations.push_back(nameOf(step.call.op));
  }
  shrunk.steps = finding.trace.steps;
  return shrunk;
}

/// The same on a catalog of the zoo.
Shrunk shrinkOn(std::string_view specimen, const std::vector<Call>& script) {
  const std::unique_ptr<Catalog> catalog = openSpecimen(specimen);
  Session session(*catalog, {});
  probe(session, {});
  return shrinkIn(session, script);
}

/// The same on a catalog whose fault begins after the probe.
Shrunk shrinkOn(Intercepted& catalog, const std::vector<Call>& script) {
  Session session(catalog, {});
  probe(session, {});
  catalog.isOn = true;
  return shrinkIn(session, script);
}

TEST(Shrinker, DoesNotBlameARenameThatOnlyBroughtAnOddName) {
  const Identifier plain{{"a"}, "t"};
  const Identifier odd{{"a"}, "b%20y"};

  const Shrunk shrunk =
      shrinkOn("table-name-is-decoded-twice",
               {calls::on(Op::CreateNamespace, {"a"}), calls::create(Op::CreateTable, plain),
                calls::rename(Op::RenameTable, plain, odd), calls::at(Op::TableExists, odd)});

  EXPECT_EQ(shrunk.operations,
            (std::vector<std::string_view>{"createNamespace", "createTable", "tableExists"}));
  EXPECT_EQ(shrunk.rule, "table.create");
}

TEST(Shrinker, MakesANamePlainThatATableSharesWithANamespace) {
  const Identifier table{{"a"}, "t; X"};
  const Namespace ns{"a", table.name};

  const Shrunk shrunk =
      shrinkOn("namespace-drop-takes-table-of-its-name",
               {calls::on(Op::CreateNamespace, {"a"}), calls::create(Op::CreateTable, table),
                calls::on(Op::CreateNamespace, ns), calls::on(Op::DropNamespace, ns),
                calls::at(Op::LoadTable, table)});

  EXPECT_EQ(shrunk.steps.back().call.ident.name, "t");
}

TEST(Shrinker, BlamesTheWriteThatDestroyedATableAndNotTheOneThatTookItsPlace) {
  Intercepted catalog([](Catalog& inner, const Call& call) {
    if (call.op == Op::DropTable && call.ident.name == "twin") {
      inner.answer(calls::at(Op::DropTable, {call.ident.ns, "t"}));
    } else if (call.op == Op::AlterNamespace) {
      inner.answer(calls::create(Op::CreateTable, {call.ns, "t"}, {calls::column("other")}));
    }
    return inner.answer(call);
  });
  const Identifier table{{"a"}, "t"};

  const Shrunk shrunk = shrinkOn(
      catalog, {calls::on(Op::CreateNamespace, {"a"}),
                calls::create(Op::CreateTable, table),
                calls::at(Op::DropTable, {{"a"}, "twin"}),
                {.op = Op::AlterNamespace, .ns = {"a"}, .changes = {calls::setProperty("k", "v")}},
                calls::at(Op::LoadTable, table)});

  EXPECT_EQ(shrunk.operations, (std::vector<std::string_view>{"createNamespace", "createTable",
                                                              "dropTable", "loadTable"}));
}

TEST(Shrinker, KeepsALostTableInSightThoughANamespaceIsWrongToo) {
  const Identifier table{{"a"}, "t"};
  const Namespace namesake{"a", "t"};
  // Its drop of a namespace takes the table of that name instead.
  Intercepted catalog([](Catalog& inner, const Call& call) {
    const bool tookATable =
        call.op == Op::DropNamespace && call.ns.size() == 2 &&
        tookEffect(inner.answer(calls::at(Op::DropTable, {{call.ns[0]}, call.ns[1]})));
    return tookATable ? Reply::ok(true) : inner.answer(call);
  });

  const Shrunk shrunk = shrinkOn(
      catalog, {calls::on(Op::CreateNamespace, {"a"}), calls::create(Op::CreateTable, table),
                calls::on(Op::CreateNamespace, namesake), calls::on(Op::DropNamespace, namesake),
                calls::at(Op::LoadTable, table)});

  EXPECT_EQ(shrunk.operations.back(), "loadTable");
}

TEST(Shrinker, TriesAnInvalidationInPlaceOfAReopen) {
  const Identifier table{{"a"}, "t"};
  const Script script{{{.op = Op::Reopen}, Reply::ok()},
                      {calls::at(Op::LoadTable, table), Reply::failure(ErrorClass::NoSuchTable)}};

  const std::vector<Script> candidates = shortcuts(script);

  ASSERT_EQ(candidates.size(), 1U);
  EXPECT_EQ(candidates[0][0].call, calls::at(Op::InvalidateTable, table));
}

TEST(Shrinker, ASliceKeepsANamespaceThatSpellsTheSameWithDots) {
  const Call nested = calls::on(Op::CreateNamespace, {"a", "b"});
  const Script script{{calls::on(Op::CreateNamespace, {"c"}), Reply::ok()},
                      {nested, Reply::ok()},
                      {calls::on(Op::NamespaceExists, {"a.b"}), Reply::ok(true)}};

  const Script slice = stepsThatBearOn(script, {}, Sequence::kFirstPosition);

  ASSERT_EQ(slice.size(), 2U);
  EXPECT_EQ(slice[0].call, nested);
}

/// How many steps the forecast that is made from `failing` leaves of `candidate`.
std::size_t stepsLeftOf(const Script& candidate, const Script& failing) {
  const Finding finding = written::findingOf(failing);
  const Premises premises = premisesOf(finding.trace.header);
  return Forecast(premises, failing, finding.violation.symptom).viable(candidate).value().size();
}

TEST(Forecast, FollowsAStagedTableToItsCommit) {
  using namespace written;
  const Step purge{calls::at(Op::PurgeTable, kT), Reply::ok(true)};
  const Step loss{calls::at(Op::LoadTable, kU), Reply::failure(ErrorClass::NoSuchTable)};
  const Step staging{calls::create(Op::StageCreateOrReplace, kT), Reply::ok(true)};
  const Script failing{makeNamespace(), makeTable(kU),
                       staging,         done(calls::at(Op::CommitStagedChanges, kT)),
                       purge,           loss};

  EXPECT_EQ(stepsLeftOf(failing, failing), failing.size());
  EXPECT_EQ(stepsLeftOf({makeNamespace(), makeTable(kU), staging, purge, loss}, failing), 4U);
}

TEST(Forecast, KeepsAWriteOfTheFailingSequenceThatItDidNotForesee) {
  using namespace written;
  // Of a commit whose staging is not shown, the model does not know that it made the table.
  const Script failing{makeNamespace(),
                       makeTable(kU),
                       done(calls::at(Op::CommitStagedChanges, kT)),
                       {calls::at(Op::PurgeTable, kT), Reply::ok(true)},
                       {calls::at(Op::LoadTable, kU), Reply::failure(ErrorClass::NoSuchTable)}};

  EXPECT_EQ(stepsLeftOf(failing, failing), failing.size());
}

TEST(Forecast, DropsAWriteOfTheFailingSequenceThatShouldHaveFailed) {
  using namespace written;
  const Script failing{makeNamespace(),
                       makeTable(kU),
                       makeNamespace(),
                       makeTable(kT),
                       {calls::at(Op::LoadTable, kT), Reply::failure(ErrorClass::NoSuchTable)}};

  EXPECT_EQ(stepsLeftOf(failing, failing), failing.size() - 1);
}

TEST(Shrinker, KeepsToItsOwnIncidentThoughAnEarlierOneLooksTheSame) {
  const Identifier table{{"a"}, "t"};
  const Column required{.name = "f", .type = DataType::atomic("long"), .nullable = false};
  Columns wide{calls::column("d", "decimal(10,2)")};
  while (wide.size() < 60) {
    wide.push_back(calls::column(calls::serialName('c', wide.size())));
  }

  const Shrunk shrunk =
      shrinkOn("nested-not-null-is-lost+decimal-scale-is-lost",
               {calls::on(Op::CreateNamespace, {"a"}),
                calls::create(Op::CreateTable, table,
                              {{.name = "s", .type = DataType::structOf({required})}}),
                calls::at(Op::DropTable, table), calls::create(Op::CreateTable, table, wide)});

  ASSERT_EQ(shrunk.steps.size(), 2U);
  EXPECT_EQ(shrunk.steps[1].call.table.columns, Columns{calls::column("x", "decimal(10,2)")});
}

TEST(Shrinker, PassesOverAlterationsOfOtherPartsOfTheTable) {
  const Identifier one{{"a"}, "t"};
  const Identifier sibling{{"a"}, "u"};
  const Change add{.kind = ChangeKind::AddConstraint,
                   .constraint = Constraint{.name = "c", .predicate = "x > 0", .enforced = true}};
  std::vector<Call> script{calls::on(Op::CreateNamespace, {"a"}),
                           calls::create(Op::CreateTable, one),
                           calls::create(Op::CreateTable, sibling), calls::alter(one, {add}),
                           calls::alter(sibling, {add})};
  for (std::size_t index = 0; index < 60; ++index) {
    script.push_back(calls::alter(index % 2 == 0 ? one : sibling,
                                  {calls::addColumn({calls::serialName('f', index)})}));
  }
  script.push_back(calls::alter(one, {{.kind = ChangeKind::DropConstraint, .name = "c"}}));
  script.push_back(calls::at(Op::LoadTable, sibling));

  const Shrunk shrunk = shrinkOn("drop-constraint-reaches-sibling-table", script);

  EXPECT_LE(shrunk.operations.size(), 6U);
  EXPECT_LT(shrunk.calls, 400U);
}

TEST(Shrinker, AnIcebergCreationKeepsItsSchema) {
  const Call creation =
      iceberg::callWith(Op::CreateIcebergTable, {{"a"}, "t"},
                        {.updates = {iceberg::AddSchema{}, iceberg::SetProperties{{{"k", "v"}}}}});

  const std::vector<Call> variants = simplerCalls(creation);

  ASSERT_EQ(variants.size(), 1U);
  EXPECT_EQ(iceberg::commitOf(variants[0]).updates,
            std::vector<iceberg::Update>{iceberg::AddSchema{}});
}

}  // namespace
}  // namespace catspec
