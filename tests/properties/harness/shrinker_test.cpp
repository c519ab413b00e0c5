// The shrinker, on written-out sequences.
#include "catspec/properties/shrink/shrinker.h"

#include <gtest/gtest.h>

#include "catspec/impls/faulty/zoo.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

struct Shrunk {
  std::vector<std::string_view> operations;
  std::string_view rule;
  std::uint64_t calls = 0;
};

/// Runs the calls on a catalog of the zoo, and shrinks their first violation.
Shrunk shrinkOn(std::string_view specimen, const std::vector<Call>& script) {
  const std::unique_ptr<Catalog> catalog = openSpecimen(specimen);
  Session session(*catalog, {});
  probe(session, {});
  Sequence sequence(session);
  for (const Call& call : script) {
    sequence.run(call);
  }
  sequence.cleanUp();
  const std::uint64_t before = session.calls();
  Shrinker shrinker(session, sequence.premises(), sequence.steps(), sequence.incidents().at(0));
  shrinker.shrink();
  const Finding finding = shrinker.finding();
  Shrunk shrunk{.rule = describe(finding.signature().rule).id, .calls = session.calls() - before};
  for (const Step& step : finding.trace.steps) {
    shrunk.operations.push_back(nameOf(step.call.op));
  }
  return shrunk;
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

}  // namespace
}  // namespace catspec
