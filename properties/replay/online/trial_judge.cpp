#include "catspec/properties/replay/online/trial_judge.h"

#include <algorithm>
#include <iterator>

namespace catspec::online {
namespace {

template <typename Item>
void sortDistinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void addLessonsOfProfile(const Profile& before, const Profile& after, Lessons& lessons) {
  for (std::size_t index = 0; index < kChoiceCount; ++index) {
    const auto choice = static_cast<Choice>(index);
    if (before.choices[choice] != after.choices[choice]) {
      lessons.push_back(
          {Lesson::Of::Choice, std::to_string(index), std::to_string(after.choices[choice])});
    }
  }
  for (const auto& [type, reported] : after.types) {
    if (!before.types.contains(type)) {
      lessons.push_back({Lesson::Of::Type, type, reported});
    }
  }
  for (const auto& [of, keys] : {std::pair{Lesson::Of::ReservedKey, &Profile::reservedKeys},
                                 {Lesson::Of::KeptSetting, &Profile::keptSettings}}) {
    for (const std::string& key : after.*keys) {
      if (!(before.*keys).contains(key)) {
        lessons.push_back({of, key});
      }
    }
  }
}

}  // namespace

Lessons commonLessons(const Lessons& one, const Lessons& other) {
  Lessons common;
  std::ranges::set_intersection(one, other, std::back_inserter(common));
  return common;
}

void teach(Judge& judge, const Lessons& lessons) {
  Profile& profile = judge.profileToAmend();
  for (const auto& [of, name, value] : lessons) {
    switch (of) {
      case Lesson::Of::Note: judge.stateToAmend().putNote(name, value); break;
      case Lesson::Of::Type: profile.types.try_emplace(name, value); break;
      case Lesson::Of::ReservedKey: profile.reservedKeys.insert(name); break;
      case Lesson::Of::KeptSetting: profile.keptSettings.insert(name); break;
      case Lesson::Of::Choice: {
        const auto choice = static_cast<Choice>(std::stoi(name));
        // A catalog may show that it has what it once declined.
        if (const auto ways = static_cast<Ways>(std::stoi(value));
            !profile.choices.narrow(choice, ways)) {
          profile.choices.set(choice, ways);
        }
      }
    }
  }
}

bool TrialJudge::profileHasChanged() const {
  // Its collections only grow.
  const Profile& now = judge_.profile();
  return now.choices != profile_.choices || now.types.size() != profile_.types.size() ||
         now.reservedKeys.size() != profile_.reservedKeys.size() ||
         now.keptSettings.size() != profile_.keptSettings.size();
}

void TrialJudge::begin(const Lessons& lessons) {
  if (profileHasChanged()) {
    profile_ = judge_.profile();
  }
  ready_ = judge_.stateToAmend().checkpoint();
  teach(judge_, lessons);
}

void TrialJudge::ready() { ready_ = judge_.stateToAmend().checkpoint(); }

std::vector<Key> TrialJudge::writtenKeys() const {
  std::vector<Key> keys = judge_.state().keysSince(ready_);
  sortDistinct(keys);
  return keys;
}

void TrialJudge::keep() { judge_.stateToAmend().commit(); }

void TrialJudge::undo() {
  judge_.stateToAmend().rollback(0);
  judge_.stateToAmend().commit();
  if (profileHasChanged()) {
    judge_.profileToAmend() = profile_;
  }
}

TrialEffect TrialJudge::undoAndTell() {
  const State& state = judge_.state();
  TrialEffect effect;
  for (Key& key : writtenKeys()) {
    const Entry& entry = *state.find(key);
    effect.writes.push_back({std::move(key), entry});
  }
  for (std::string& topic : state.topicsSince(0)) {
    const std::string& fact = *state.note(topic);
    effect.lessons.push_back({Lesson::Of::Note, std::move(topic), fact});
  }
  if (profileHasChanged()) {
    addLessonsOfProfile(profile_, judge_.profile(), effect.lessons);
  }
  undo();
  std::erase_if(effect.lessons, [&state](const Lesson& lesson) {
    const std::string* const known =
        lesson.of == Lesson::Of::Note ? state.note(lesson.name) : nullptr;
    return known != nullptr && *known == lesson.value;
  });
  sortDistinct(effect.lessons);
  return effect;
}

}  // namespace catspec::online
