// Checking a result that has holes in it, and learning what fills them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "catspec/model/judge/ruling.h"

namespace catspec {

/// How a result departs from its pattern.
struct Departure {
  enum class Of : std::uint8_t {
    /// A listing has or lacks an entry.
    Listing,
    /// An object is not what its history made it; whoever last wrote it may be at fault.
    Content,
    /// The result is wrong in itself.
    Result,
  };

  Of of = Of::Result;
  Rule rule = kNoRule;
  /// The entry concerned, where it is not the call's own subject.
  std::optional<Key> subject;
  std::string detail;
};

/// One result held against one outcome. The outcome takes up what the result teaches.
class Inspection {
 public:
  Inspection(const Circumstances& given, const Value& value, Outcome& outcome)
      : given_(given), value_(value), outcome_(outcome) {}
  Inspection(const Circumstances& given, const Reply& reply, Outcome& outcome)
      : given_(given), value_(reply.value), rows_(reply.rows), outcome_(outcome) {}

  [[nodiscard]] const Circumstances& given() const { return given_; }
  [[nodiscard]] Choices& choices() { return outcome_.choices; }
  [[nodiscard]] Rule rule() const { return outcome_.rule; }
  [[nodiscard]] bool isNothing() const { return value_.index() == 0; }
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }

  /// The result, or null, having rejected it, if it is of another type.
  template <typename T>
  const T* expect() {
    const T* const result = std::get_if<T>(&value_);
    if (result == nullptr) {
      reject(rule(), "expected " + std::string(outcome_.pattern.shape));
    }
    return result;
  }

  /// Rejects the result. Only the first rejection is kept. False, to end a check with, unless the
  /// rule does not bind this catalog: then nothing is rejected.
  bool reject(Departure departure);
  bool reject(Rule rule, std::string detail);
  bool rejectContent(Rule rule, std::string detail);
  /// Notes how the content breaks a rule, where the result can be taken for the truth all the same.
  /// The first is kept, unless that only goes against advice.
  void noteDeparture(Rule rule, std::string detail);
  [[nodiscard]] const std::optional<Departure>& departure() const { return departure_; }

  /// How the result would depart under `check`, with nothing kept or learned.
  [[nodiscard]] std::optional<Departure> trial(const std::function<void(Inspection&)>& check) const;

  void reach(Rule rule) { outcome_.alsoReached.insert(rule); }
  void advise(Rule rule, std::string detail = {}) {
    outcome_.advice = rule;
    outcome_.detail = std::move(detail);
  }
  /// Whether the leniency is granted to this catalog. If so, the result leans on it.
  bool leanOn(Leniency leniency);
  /// Narrows a choice to the ways that the result fits; false if none is open. If they are a
  /// leniency, the result leans on it.
  bool chose(Choice choice, Ways ways);
  /// Notes that the catalog has been seen to have something.
  void shows(Choice observed) { choices().set(observed, way::kYes); }

  /// The entry at a key, as the outcome leaves it.
  [[nodiscard]] Entry entry(const Key& key) const;
  void learn(const Key& key, Entry entry);
  /// Learns that nothing is at a key, or under it.
  void learnAbsent(const Key& key);
  [[nodiscard]] const std::string* note(const std::string& topic) const;
  void learnNote(std::string topic, std::string fact);
  /// Learns that the catalog consumes a property.
  void learnReserved(std::string key) { outcome_.reservedKeys.push_back(std::move(key)); }
  /// Learns that it keeps a setting, named as in `Profile::keptSettings`.
  void learnKept(std::string setting) { outcome_.keptSettings.push_back(std::move(setting)); }
  /// Whether an atomic type may come back as `reported`, for `holder` "table" or "view". The first
  /// lossless mapping that is seen for a type becomes its only one.
  bool mapsType(std::string_view holder, const std::string& type, const std::string& reported);

 private:
  const Circumstances& given_;
  const Value& value_;
  std::span<const Row> rows_;
  Outcome& outcome_;
  std::optional<Departure> departure_;
};

}  // namespace catspec
