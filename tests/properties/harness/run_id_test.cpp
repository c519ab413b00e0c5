#include "catspec/properties/session/run_id.h"

#include <gtest/gtest.h>

#include <set>

#include "catspec/model/state/letter_case.h"

namespace catspec {
namespace {

TEST(RunId, ReadsItsOwnTextAndDiffersEachTime) {
  const RunId id = RunId::fresh();
  EXPECT_EQ(RunId::parse(id.text()), id);
  EXPECT_NE(RunId::fresh(), id);
}

TEST(RunId, ReadsAnIdOfTheFirstRelease) {
  EXPECT_EQ(RunId::owning("cs6hxky1an000a_t").value().text(), "cs6hxky1an");
}

TEST(RunId, RefusesTextThatOnlyLooksLikeOne) {
  for (const char* text : {"", "cs", "customers1", "cs6hxky1ao", "cs6hxky2an", "cs6hxky1an0"}) {
    EXPECT_FALSE(RunId::parse(text)) << text;
  }
}

TEST(RunId, OwnsTheNamesUnderItsPrefixesInAnyCase) {
  const RunId id = RunId::fresh();
  EXPECT_EQ(RunId::owning(id.prefix(0) + "a"), id);
  EXPECT_EQ(RunId::owning(asciiUpper(id.prefix(5'000'000) + "a")), id);
  for (const std::string& name :
       {id.text(), id.text() + "_a", id.text() + "0000-a", "x" + id.prefix(0)}) {
    EXPECT_FALSE(RunId::owning(name)) << name;
  }
}

TEST(RunId, GivesEachSequenceAPlainPrefixOfItsOwn) {
  const RunId id = RunId::fresh();
  std::set<std::string> prefixes;
  for (const std::uint64_t sequence : {0U, 1U, 35U, 36U, 1'679'615U, 1'679'616U}) {
    const std::string prefix = id.prefix(sequence);
    EXPECT_TRUE(prefixes.insert(prefix).second);
    EXPECT_EQ(prefix.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789"), prefix.size() - 1);
    EXPECT_EQ(prefix.back(), '_');
  }
}

}  // namespace
}  // namespace catspec
