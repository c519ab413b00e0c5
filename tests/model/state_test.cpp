#include "catspec/model/state/state.h"

#include <gtest/gtest.h>

namespace catspec {
namespace {

const Key kTableKey = Key::of(Identifier{{}, "t"});
const Entry kSomeTable{.possible = kind::kTable};

TEST(Key, KeepsLevelsAndKeyspacesApart) {
  EXPECT_NE(Key::of(Namespace{"a.b"}), Key::of(Namespace{"a", "b"}));
  EXPECT_NE(Key::of(Namespace{"t"}), kTableKey);
  const Key key = Key::of(Identifier{{"A", ""}, "É"});
  EXPECT_EQ(key.levels(), (Namespace{"A", "", "É"}));
  EXPECT_EQ(key.parent(), Key::of(Namespace{"A", ""}));
  EXPECT_EQ(key.folded(), Key::of(Identifier{{"A", ""}, "é"}));
}

TEST(State, TellsAbsentFromNotYetKnown) {
  EXPECT_TRUE(State(true).lookup(kTableKey).isAbsent());
  EXPECT_EQ(State(false).lookup(kTableKey).possible, kind::kAbsent | kind::kRelation);
  State knownAbsent(false);
  knownAbsent.put(kTableKey, Entry::absent());
  EXPECT_NE(knownAbsent.hash(), State(false).hash());
}

TEST(State, ACopyGoesItsOwnWay) {
  State original;
  State copy = original;
  copy.put(kTableKey, kSomeTable);
  EXPECT_EQ(original.size(), 0U);
  original = std::move(copy);
  EXPECT_TRUE(original.lookup(kTableKey).isPresent());
}

TEST(State, RollsBackToEachCheckpointInTurn) {
  State state;
  state.putNote("kept", "old");
  const std::size_t outer = state.checkpoint();
  state.put(kTableKey, kSomeTable);
  const std::size_t inner = state.checkpoint();
  state.put(kTableKey, Entry::absent());
  state.putNote("kept", "new");
  state.putNote("added", "new");

  state.rollback(inner);
  EXPECT_TRUE(state.lookup(kTableKey).isPresent());
  EXPECT_EQ(*state.note("kept"), "old");
  EXPECT_EQ(state.note("added"), nullptr);
  state.rollback(outer);
  EXPECT_EQ(state.size(), 0U);
}

TEST(State, TellsWhatWasPutSinceACheckpoint) {
  State state;
  state.checkpoint();
  state.putNote("early", "");
  const std::size_t checkpoint = state.checkpoint();
  state.put(kTableKey, kSomeTable);
  state.putNote("late", "");
  EXPECT_EQ(state.keysSince(checkpoint), std::vector{kTableKey});
  EXPECT_EQ(state.topicsSince(checkpoint), std::vector<std::string>{"late"});
}

TEST(State, WhatIsCommittedStaysAndIsSubjectToTheWindows) {
  State state(false);
  for (std::size_t count = 0; count <= State::kNoteWindow; ++count) {
    ASSERT_EQ(state.checkpoint(), 0U);
    state.put(Key::of(Identifier{{}, std::to_string(count)}), Entry::absent());
    state.putNote(std::to_string(count), "");
    state.commit();
  }
  EXPECT_EQ(state.size(), State::kAbsentWindow);
  EXPECT_EQ(state.note("0"), nullptr);
  EXPECT_NE(state.note("1"), nullptr);
}

TEST(State, ForgetsOldAbsencesButNothingThatIsThere) {
  State state(false);
  state.put(kTableKey, Entry::absent());
  state.put(kTableKey, kSomeTable);
  for (std::size_t count = 0; count < 2 * State::kAbsentWindow; ++count) {
    state.put(Key::of(Identifier{{}, std::to_string(count)}), Entry::absent());
  }
  EXPECT_LE(state.size(), State::kAbsentWindow + 1);
  EXPECT_TRUE(state.lookup(kTableKey).isPresent());
  EXPECT_FALSE(state.lookup(Key::of(Identifier{{}, "0"})).isAbsent());
}

TEST(State, ForgetsTheOldestNote) {
  State state;
  for (std::size_t count = 0; count <= State::kNoteWindow; ++count) {
    state.putNote(std::to_string(count), "");
  }
  EXPECT_EQ(state.note("0"), nullptr);
  EXPECT_NE(state.note("1"), nullptr);
}

TEST(History, KeepsAWindowAndKnowsWhenItIsNoLongerWhole) {
  History history({.cause = Revision::Cause::Creation});
  for (std::size_t count = 0; count < History::kWindow; ++count) {
    EXPECT_TRUE(history.isWhole());
    history.append(Revision::Cause::Change, nullptr);
  }
  EXPECT_EQ(history.revisions().size(), History::kWindow);
  EXPECT_FALSE(history.isWhole());
}

}  // namespace
}  // namespace catspec
