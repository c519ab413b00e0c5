#include "catspec/model/contract/paimon/identifier.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace catspec::paimon {
namespace {

// RapidCheck reads RC_PARAMS once, so it is set before any test. A value of the user's is kept.
[[maybe_unused]] const int kSeeded = setenv("RC_PARAMS", "seed=4 max_success=300", 0);

template <typename Property>
void expectProperty(Property property) {
  EXPECT_TRUE(rc::check(property));
}

/// Text put together from up to five of `pieces`.
std::string anyOf(const std::vector<std::string>& pieces, int atLeast = 1) {
  std::string text;
  for (int count = *rc::gen::inRange(atLeast, 6); count > 0; --count) {
    text += *rc::gen::elementOf(pieces);
  }
  return text;
}

std::string anyPart() { return anyOf({"t", "B", "_", ".", "x y", "é", "branch"}) + "z"; }

TEST(Identifier, TakesEachFormApart) {
  const Identifier full("db", "t$branch_b$snapshots");
  EXPECT_EQ(full.GetDatabaseName(), "db");
  EXPECT_EQ(full.GetTableName(), "t$branch_b$snapshots");
  EXPECT_EQ(full.GetDataTableName().value(), "t");
  EXPECT_EQ(full.GetBranchName().value(), "b");
  EXPECT_EQ(full.GetSystemTableName().value(), "snapshots");
  EXPECT_TRUE(Identifier("db", "t$options").IsSystemTable().value());
  EXPECT_FALSE(Identifier("db", "t$branch_b").IsSystemTable().value());
  EXPECT_EQ(Identifier("db", "t$options").GetBranchName().value(), std::nullopt);
  EXPECT_EQ(Identifier("db", "t").GetBranchNameOrDefault().value(), "main");
  EXPECT_EQ(Identifier("db", "t$branch_MAIN").GetBranchName().value(), "MAIN");
  EXPECT_EQ(Identifier("db", "t$branch_MAIN").GetBranchNameOrDefault().value(), "main");
}

TEST(Identifier, OtherShapesAreInvalidInEveryGetter) {
  for (const char* object : {"", "$", "t$", "$options", "t$a$b", "t$branch_", "t$branch_ \t",
                             "t$branch_b$", "t$branch_b$x$y", "t$$x"}) {
    const Identifier identifier("db", object);
    EXPECT_TRUE(identifier.GetDataTableName().status().IsInvalid()) << object;
    EXPECT_TRUE(identifier.GetBranchName().status().IsInvalid()) << object;
    EXPECT_TRUE(identifier.GetBranchNameOrDefault().status().IsInvalid()) << object;
    EXPECT_TRUE(identifier.GetSystemTableName().status().IsInvalid()) << object;
    EXPECT_TRUE(identifier.IsSystemTable().status().IsInvalid()) << object;
  }
}

TEST(Identifier, TheMainBranchIsTheTableItself) {
  for (const char* branch : {"", " \t", "main", "MAIN", "mAiN"}) {
    EXPECT_EQ(Identifier("db", "t", branch).GetTableName(), "t") << branch;
  }
  EXPECT_EQ(Identifier("db", "t", "dev").GetTableName(), "t$branch_dev");
  EXPECT_FALSE(Identifier("db", "t$branch_main") == Identifier("db", "t"));
}

TEST(Identifier, ReadsAndWritesText) {
  EXPECT_EQ(Identifier("t").GetDatabaseName(), "unknown");
  EXPECT_EQ(Identifier("t").GetFullName(), "t");
  EXPECT_EQ(Identifier("d", "t").ToString(), "Identifier{database='d', table='t'}");
  EXPECT_TRUE(Identifier::FromString("a.b.c").value() == Identifier("a", "b.c"));
  for (const char* text : {"", " ", "t", ".t", "db.", "."}) {
    EXPECT_TRUE(Identifier::FromString(text).status().IsInvalid()) << text;
  }
}

// The values come from a separate Python rendering of paimon-cpp's MurmurHashUtils.
TEST(Identifier, HashesAsPaimonCppDoes) {
  EXPECT_EQ(Identifier("", "").HashCode(), -1176845985);
  EXPECT_EQ(Identifier("db", "t").HashCode(), 542866881);
  EXPECT_EQ(Identifier("t").HashCode(), -786691149);
  EXPECT_EQ(Identifier("abcd", "efgh").HashCode(), 954122509);
  EXPECT_EQ(Identifier("ab", "c").HashCode(), 1625617712);
  EXPECT_EQ(Identifier("a", "bc").HashCode(), 204370463);
  EXPECT_EQ(Identifier("sales", "orders$branch_dev$snapshots").HashCode(), 263616445);
  EXPECT_EQ(Identifier("é", "数据").HashCode(), 1929891343);
}

TEST(Identifier, PartsSurviveBeingJoined) {
  expectProperty([] {
    const std::string table = anyPart();
    const std::string branch = anyPart();
    const std::string system = anyPart();
    const Identifier onBranch("db", table, branch);
    const Identifier whole("db", onBranch.GetTableName() + "$" + system);
    RC_ASSERT(onBranch.GetBranchNameOrDefault().value() == branch);
    RC_ASSERT(whole.GetDataTableName().value() == table);
    RC_ASSERT(whole.GetBranchName().value().value_or("") == branch);
    RC_ASSERT(whole.GetSystemTableName().value().value_or("") == system);
  });
}

TEST(Identifier, WhatParsesIsTheJoinOfItsParts) {
  expectProperty([] {
    const Identifier identifier("db", anyOf({"t", "$", "$branch_", " ", "main"}, 0));
    if (!identifier.GetDataTableName().ok()) {
      return;
    }
    const auto branch = identifier.GetBranchName().value();
    const auto system = identifier.GetSystemTableName().value();
    const std::string joined = identifier.GetDataTableName().value() +
                               (branch ? "$branch_" + *branch : "") + (system ? "$" + *system : "");
    RC_ASSERT(joined == identifier.GetTableName());
  });
}

TEST(Identifier, TheFullNameReadsBackWithTheSameHash) {
  expectProperty([] {
    const Identifier identifier(anyOf({"d", "$", " ", "é"}), anyOf({"t", ".", "$", " "}));
    const Identifier read = Identifier::FromString(identifier.GetFullName()).value();
    RC_ASSERT(read.ToString() == identifier.ToString());
    RC_ASSERT(read.HashCode() == identifier.HashCode());
  });
}

}  // namespace
}  // namespace catspec::paimon
