#include "catspec/properties/races/crash_judge.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "catspec/properties/session/calls.h"

namespace catspec::races {
namespace {

const Identifier kOld{{"a"}, "t"};
const Identifier kNew{{"a"}, "u"};

/// Whether these reads are legal once `victim` was cut short, with a table at `kOld` before it.
bool mayFollow(const Call& victim, const std::vector<std::pair<Call, bool>>& reads) {
  CrashJudge crashJudge(
      {.catalog = {.interfaces = {"SupportsNamespaces", "TableCatalog"}}, .namespaces = {{"a"}}});
  crashJudge.hear({calls::create(Op::CreateTable, kOld), Reply::ok()});
  crashJudge.hear({victim, Reply::failure(ErrorClass::Unknown)});
  return std::ranges::none_of(reads, [&](const auto& read) {
    return crashJudge.hear({read.first, Reply::ok(read.second)}).has_value();
  });
}

TEST(CrashJudge, ARenameIsDoneOrNot) {
  for (const bool atOld : {false, true}) {
    for (const bool atNew : {false, true}) {
      EXPECT_EQ(mayFollow(calls::rename(Op::RenameTable, kOld, kNew),
                          {{calls::at(Op::TableExists, kOld), atOld},
                           {calls::at(Op::TableExists, kNew), atNew}}),
                atOld != atNew);
    }
  }
}

TEST(CrashJudge, HalfOfABatchIsNoPropertyOfTheCatalog) {
  CrashJudge crashJudge({.catalog = {.interfaces = {"TableCatalog"}}, .namespaces = {{"a"}}});
  const Call create = calls::create(Op::CreateTable, kOld);
  crashJudge.hear({create, Reply::ok()});
  crashJudge.hear({calls::alter(kOld, {calls::setProperty("p", "v"), calls::addColumn({"y"})}),
                   Reply::failure(ErrorClass::Unknown)});
  const Table half{{.columns = create.table.columns, .properties = {{"p", "v"}}}};
  EXPECT_TRUE(crashJudge.hear({calls::at(Op::LoadTable, kOld), Reply::ok(half)}).has_value());
}

TEST(CrashJudge, AReplacedViewMayBeGoneOnlyBeforeSpark42) {
  for (const std::string contract : {"4.1", "4.2"}) {
    CrashJudge crashJudge(
        {.catalog = {.interfaces = {"ViewCatalog"}, .contract = contract}, .namespaces = {{"a"}}});
    const Call create = calls::create(Op::CreateView, kOld);
    crashJudge.hear({create, Reply::ok(create.view)});
    crashJudge.hear({calls::create(Op::ReplaceView, kOld), Reply::failure(ErrorClass::Unknown)});
    EXPECT_EQ(crashJudge.hear({calls::at(Op::ViewExists, kOld), Reply::ok(false)}).has_value(),
              contract == "4.2");
  }
}

TEST(CrashJudge, NothingTakesEffectAfterTheRestart) {
  const Call exists = calls::at(Op::TableExists, kOld);
  EXPECT_FALSE(mayFollow(calls::at(Op::DropTable, kOld), {{exists, true}, {exists, false}}));
}

TEST(CrashJudge, ACascadeGetsAnyPartOfTheWayButLeavesNoOrphan) {
  for (const bool ns : {false, true}) {
    for (const bool table : {false, true}) {
      EXPECT_EQ(mayFollow({.op = Op::DropNamespace, .ns = {"a"}, .cascade = true},
                          {{calls::on(Op::NamespaceExists, {"a"}), ns},
                           {calls::at(Op::TableExists, kOld), table}}),
                ns || !table);
    }
  }
}

}  // namespace
}  // namespace catspec::races
