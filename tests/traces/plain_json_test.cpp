// What `parsePlain` takes is held against `parse`.
#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "catspec/traces/codec/json_document.h"

namespace catspec {
namespace {

/// Whether the text is plain. If so, it must read as the general parser reads it.
bool isPlainAndReadsAlike(std::string_view text) {
  JsonDocument fast;
  const std::optional<JsonValue> plain = fast.parsePlain(text);
  if (plain) {
    EXPECT_EQ(plain->compact(), JsonDocument().parse(text).compact()) << text;
  }
  return plain.has_value();
}

TEST(PlainJson, TakesOneValueAndLeavesTheRest) {
  std::string_view text = R"({"a": [1, 20, true, null, "é", {}], "b": []},{"c":1})";
  EXPECT_TRUE(isPlainAndReadsAlike(text));
  JsonDocument().parsePlain(text);
  EXPECT_TRUE(text.ends_with("[]}"));
}

TEST(PlainJson, LeavesAllElseToTheGeneralParser) {
  for (const char* text : {"", "{", "[1,]", "[,1]", R"({"a":1,})", R"({"a"})", "[01]", "[1.5]",
                           "[-1]", "[1 2]", "[tru]", R"(["\n"])", "[\"\xC3\"]", "[\n]", "[\"a"}) {
    EXPECT_FALSE(isPlainAndReadsAlike(text)) << text;
  }
  const std::size_t tooDeep = kMaxJsonDepth + 1;
  EXPECT_FALSE(isPlainAndReadsAlike(std::string(tooDeep, '[') + std::string(tooDeep, ']')));
}

TEST(PlainJson, AgreesWithTheGeneralParserOnDamagedLines) {
  constexpr std::string_view kDamage = "{}[],:\" \\01-.etn\t\xC3\xA9\xED\xA0\x80";
  std::mt19937 random(1);
  std::ifstream sample("tests/traces/samples/format-1.jsonl");
  int plain = 0;
  for (std::string line; std::getline(sample, line);) {
    for (int round = 0; round < 100; ++round) {
      std::string damaged = line;
      const std::size_t at = random() % line.size();
      const std::size_t removed = random() % 3;
      damaged.replace(at, removed, 1, kDamage[random() % kDamage.size()]);
      plain += isPlainAndReadsAlike(damaged) ? 1 : 0;
    }
  }
  EXPECT_GT(plain, 500);
}

}  // namespace
}  // namespace catspec
