#include "catspec/fuzz/sendable.h"

#include <gtest/gtest.h>

#include "catspec/impls/memory/memory.h"
#include "catspec/properties/generate/generator.h"
#include "catspec/properties/generate/rapidcheck_dice.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

class Meaning : public testing::Test {
 protected:
  Meaning() {
    probe(session);
    for (
        const char* line :
        {R"({"op":"createNamespace","namespace":["a"]})",
         R"({"op":"createTable","ident":["a","t"],"table":{"columns":[{"name":"x","type":"long"}]}})"}) {
      sequence.run(decodeStep(line).call);
    }
  }

  std::optional<Call> meaningOf(const std::string& line) {
    return fuzz::sendable(decodeStep(line).call, sequence);
  }
  bool takesChanges(const std::string& changes) {
    return meaningOf(R"({"op":"alterTable","ident":["a","t"],"changes":[)" + changes + "]}")
        .has_value();
  }

  std::unique_ptr<Catalog> catalog = openMemory();
  Session session{*catalog, {}};
  Sequence sequence{session};
};

TEST_F(Meaning, NoCallReachesOutsideTheScopeOrTheDialect) {
  for (
      const char* line : {
          R"({"op":"dropNamespace","cascade":true})",
          R"({"op":"createNamespace","namespace":["a",".."]})",
          R"({"op":"dropTable","ident":["t"]})",
          R"({"op":"renameTable","ident":["a","t"],"to":["a","x/y"]})",
          R"({"op":"createNamespace","namespace":["b"],"properties":{"location":"/"}})",
          R"({"op":"alterTable","ident":["a","t"],"changes":[{"change":"setProperty","key":"write.data.path","value":"/"}]})",
          R"({"op":"initialize"})",
          R"({"op":"getRootPath"})",
          R"({"op":"dropTable","ident":["a","t"],"ignoreIfNotExists":true})",
          R"({"op":"createTable","ident":["a","u"],"table":{}})",
      }) {
    EXPECT_FALSE(meaningOf(line)) << line;
  }
}

TEST_F(Meaning, AChangeMustSuitTheTableAsItIsThen) {
  const std::string addY = R"({"change":"addColumn","field":["y"],"type":"string"},)";
  const std::string deleteX = R"({"change":"deleteColumn","field":["x"]})";
  EXPECT_FALSE(takesChanges(deleteX));
  EXPECT_TRUE(takesChanges(addY + deleteX));
  EXPECT_FALSE(takesChanges(R"({"change":"clusterBy","columns":[["y"]]})"));
  // The contract says that this one fails.
  EXPECT_TRUE(takesChanges(R"({"change":"deleteColumn","field":["missing"]})"));
}

TEST_F(Meaning, CreateTableLikeGetsItsSourcesColumns) {
  const auto like = meaningOf(R"({"op":"createTableLike","ident":["a","u"],"source":["a","t"]})");
  ASSERT_TRUE(like);
  ASSERT_EQ(like->table.columns.size(), 1U);
  EXPECT_EQ(like->table.columns[0].name, "x");
  EXPECT_FALSE(meaningOf(R"({"op":"createTableLike","ident":["a","u"],"source":["a","v"]})"));
}

TEST_F(Meaning, NearlyAllThatTheGeneratorMakesHasOne) {
  Generator generator(false);
  std::size_t calls = 0;
  std::string refused;
  for (std::uint64_t part = 0; part < 30; ++part) {
    Dice dice = diceFrom(randomFor(1, part));
    Sequence made(session);
    generator.play(made, dice, 200);
    Sequence again(session);
    for (const Step& step : made.steps()) {
      ++calls;
      refused += fuzz::sendable(step.call, again) ? "" : encodeStep({step.call}) + '\n';
      again.run(step.call);
    }
  }
  EXPECT_LT(100 * static_cast<std::size_t>(std::ranges::count(refused, '\n')), calls) << refused;
}

}  // namespace
}  // namespace catspec
