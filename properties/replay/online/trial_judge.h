// Puts calls before a judge on trial: what they change is noted and taken back.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "catspec/model/judge/judge.h"

namespace catspec::online {

/// A fact that the judge has learned and that belongs to no one name: a note of the state, or a
/// part of the profile. To forget one can hide a violation but not invent one.
struct Lesson {
  enum class Of : std::uint8_t { Note, Choice, Type, ReservedKey, KeptSetting };

  Of of = Of::Note;
  std::string name;
  std::string value;

  friend auto operator<=>(const Lesson&, const Lesson&) = default;
};
/// Sorted.
using Lessons = std::vector<Lesson>;

Lessons commonLessons(const Lessons& one, const Lessons& other);
void teach(Judge& judge, const Lessons& lessons);

/// What a trial has changed.
struct TrialEffect {
  std::vector<Write> writes;
  /// Those that it began with are among them.
  Lessons lessons;
};

class TrialJudge {
 public:
  /// The judge must outlive it.
  explicit TrialJudge(Judge& judge) : judge_(judge), profile_(judge.profile()) {}

  [[nodiscard]] Judge& judge() const { return judge_; }

  /// Begins a trial with these lessons. The caller then puts the entries that it is to start from.
  void begin(const Lessons& lessons);
  /// Says that the entries are in place, so that what follows is the trial's effect.
  void ready();
  [[nodiscard]] std::vector<Key> writtenKeys() const;

  // Each ends the trial.
  void keep();
  void undo();
  TrialEffect undoAndTell();

 private:
  [[nodiscard]] bool profileHasChanged() const;

  Judge& judge_;
  /// As it was when the trial began.
  Profile profile_;
  std::size_t ready_ = 0;
};

}  // namespace catspec::online
