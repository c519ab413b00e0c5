// The replies, right and wrong, that are put before the judge.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/reply.h"
#include "catspec/model/state/state.h"
#include "catspec/properties/explore/move.h"

namespace catspec::explore {

/// The id of a table that was dropped before every exploration.
inline constexpr std::string_view kRetiredId = "retired";

/// A reply, in terms that mean the same in every state.
struct Candidate {
  enum class Answer : std::uint8_t { Ok, Yes, No, Table, View, Error };
  /// The id of the table that is there; one never used; a dropped table's; another live table's.
  enum class Id : std::uint8_t { Own, Fresh, Retired, Borrowed };

  Answer answer = Answer::Ok;
  ErrorClass error = ErrorClass::Other;
  Id id = Id::Own;
  /// Whether a table or view comes with the definition that it should have.
  bool rightContent = true;
  /// What a listing holds, as bits: namespaces and names by their numbers.
  unsigned namespaces = 0;
  unsigned tables = 0;
  unsigned views = 0;

  /// Whether it fails, or says that nothing was done or found.
  [[nodiscard]] bool isNegative() const { return answer == Answer::Error || answer == Answer::No; }
  /// The specification's name for the answer: `ok`, `aTable`, `NoSuchView`.
  [[nodiscard]] std::string answerName() const;
};

/// Every error class, and every result of the shape that the protocol gives the call: for a
/// listing, each set of the universe's names.
std::vector<Candidate> candidatesFor(const Move& move, const Universe& universe, Dialect dialect);

/// The reply that a candidate stands for in one state. `marker` makes a fresh id.
Reply replyOf(const Candidate& candidate, const Call& call, const Universe& universe,
              const State& state, std::size_t marker);

}  // namespace catspec::explore
