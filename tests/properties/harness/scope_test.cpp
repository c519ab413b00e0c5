#include "catspec/properties/session/scope.h"

#include <gtest/gtest.h>

#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

using Identifiers = std::vector<Identifier>;
using Namespaces = std::vector<Namespace>;

template <typename Items>
Items seenThrough(const Scope& scope, const Call& call, Items items) {
  Reply reply = Reply::ok(std::move(items));
  scope.inward(call, reply);
  return *reply.get<Items>();
}

class OwnNamespaces : public testing::Test {
 protected:
  Confinement confinement;
  Scope scope{confinement, "cs1_"};
};

TEST_F(OwnNamespaces, PrefixesTheTopLevelOfEveryName) {
  const Call sent = scope.outward(calls::rename(Op::RenameTable, {{"a", "b"}, "t"}, {{}, "u"}));
  EXPECT_EQ(sent.ident, (Identifier{{"cs1_a", "b"}, "t"}));
  EXPECT_EQ(sent.to, (Identifier{{}, "cs1_u"}));
  EXPECT_EQ(scope.nameInCatalog({"a", "t"}), "cs1_a.t");
}

TEST_F(OwnNamespaces, KeepsForeignKeysInside) {
  Call call = calls::create(Op::CreateTable, {{"a"}, "t"});
  call.table.constraints = {
      {.name = "k", .kind = Constraint::Kind::ForeignKey, .referencedTable = {{"b"}, "u"}}};
  const Call sent = scope.outward(call);
  EXPECT_EQ(sent.table.constraints[0].referencedTable.ns, Namespace{"cs1_b"});
  EXPECT_TRUE(seenThrough(scope, call, Table{.info = sent.table}).info == call.table);
}

TEST_F(OwnNamespaces, ReadsTheRootAndNeverWritesIt) {
  EXPECT_TRUE(scope.admits(calls::on(Op::ListNamespaces, {})));
  EXPECT_FALSE(scope.admits(calls::on(Op::DropNamespace, {})));
  EXPECT_FALSE(scope.admits(calls::on(Op::AlterNamespace, {})));
}

TEST_F(OwnNamespaces, HidesStrangersInTheRootOnly) {
  EXPECT_EQ(seenThrough(scope, calls::on(Op::ListNamespaces, {}),
                        Namespaces{{"sales"}, {"cs1_a"}, {"CS1_B"}, {"cs2_a"}}),
            (Namespaces{{"a"}, {"B"}}));
  EXPECT_EQ(seenThrough(scope, calls::on(Op::ListTables, {"a"}),
                        Identifiers{{{"cs1_a"}, "t"}, {{"sales"}, "u"}}),
            (Identifiers{{{"a"}, "t"}, {{"sales"}, "u"}}));
}

TEST_F(OwnNamespaces, TakesThePrefixOutOfMessages) {
  Reply reply = Reply::failure(ErrorClass::Other, "cs1_a.t is not cs1_b.t");
  scope.inward({}, reply);
  EXPECT_EQ(reply.message, "a.t is not b.t");
}

TEST_F(OwnNamespaces, KeepsANameThatLeadsOneLevelUpFromOtherSequences) {
  confinement.unsafeNames = true;
  EXPECT_EQ(scope.outward(calls::at(Op::LoadTable, {{"a", "../b"}, "../t"})).ident,
            (Identifier{{"cs1_a", "../cs1_b"}, "../cs1_t"}));
  EXPECT_EQ(seenThrough(scope, calls::on(Op::ListTables, {"a", "../b"}),
                        Identifiers{{{"cs1_a", "../cs1_b"}, "../cs1_t"}}),
            (Identifiers{{{"a", "../b"}, "../t"}}));
}

TEST_F(OwnNamespaces, SendsNamesThatCouldEscapeOnlyIfAllowed) {
  for (const char* name : {".", "..", "x/y", "%2E%2e"}) {
    confinement.unsafeNames = false;
    EXPECT_THROW((void)scope.outward(calls::at(Op::DropTable, {{"a"}, name})), TargetError);
    EXPECT_THROW((void)scope.outward(calls::on(Op::DropNamespace, {"a", name})), TargetError);
    confinement.unsafeNames = true;
    EXPECT_EQ(scope.outward(calls::at(Op::DropTable, {{"a"}, name})).ident.name, name);
  }
  EXPECT_FALSE(couldEscape("a.b%20"));
}

TEST_F(OwnNamespaces, AddsTheUsersPropertiesToTablesOnly) {
  confinement.tableProperties = {{"format", "parquet"}};
  EXPECT_EQ(scope.outward(calls::create(Op::CreateTable, {{"a"}, "t"})).table.properties,
            confinement.tableProperties);
  EXPECT_TRUE(scope.outward(calls::create(Op::CreateView, {{"a"}, "v"})).view.properties.empty());
}

class SharedNamespace : public testing::Test {
 protected:
  Confinement confinement{.within = {"team", "scratch"}};
  Scope scope{confinement, "cs1_"};
};

TEST_F(SharedNamespace, PrefixesTheNamesInIt) {
  EXPECT_EQ(scope.outward(calls::at(Op::LoadTable, {kWithinAlias, "t"})).ident,
            (Identifier{confinement.within, "cs1_t"}));
  EXPECT_EQ(scope.nameInCatalog({"a", "t"}), "team.scratch.cs1_t");
}

TEST_F(SharedNamespace, AdmitsNoWriteToItOrBesideIt) {
  EXPECT_TRUE(scope.admits(calls::on(Op::ListTables, kWithinAlias)));
  EXPECT_FALSE(scope.admits(calls::on(Op::DropNamespace, kWithinAlias)));
  EXPECT_FALSE(scope.admits(calls::on(Op::CreateNamespace, {"a", "b"})));
  EXPECT_FALSE(scope.admits(calls::rename(Op::RenameTable, {kWithinAlias, "t"}, {{"b"}, "t"})));
}

TEST_F(SharedNamespace, HidesOtherPeoplesTables) {
  EXPECT_EQ(seenThrough(scope, calls::on(Op::ListTables, kWithinAlias),
                        Identifiers{{confinement.within, "orders"}, {confinement.within, "cs1_t"}}),
            (Identifiers{{kWithinAlias, "t"}}));
}

}  // namespace
}  // namespace catspec
