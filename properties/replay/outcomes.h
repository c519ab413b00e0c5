// How a call ends for the job that made it, whichever dialect says so.
#pragma once

#include <cstdint>
#include <string>

#include "catspec/model/contract/step.h"

namespace catspec {

enum class Ending : std::uint8_t {
  Worked,
  // The failures that a job can rely on.
  /// What it names is not there, by an error or by `false`.
  Absent,
  Taken,
  NotEmpty,
  /// A commit's requirement does not hold.
  Conflict,
  /// Any other failure.
  Refused,
};

Ending endingOf(const Call& call, const Reply& reply);

/// Whether a recorded call that is skipped would be missed: it did something, or gave something.
bool isMissedIfSkipped(const Step& recorded);

/// Whether the job could go on from `now` as it did from the recorded reply, a result's content
/// aside. `from` and `to` are the dialects of the two catalogs.
bool endsAlike(const Step& recorded, const Reply& now, Dialect from, Dialect to);

/// `gives X, and gave Y`.
std::string contrastOf(const Reply& before, const Reply& now);

/// ` (it says: …)` with the call's secrets masked, or nothing if the reply has no message.
std::string quotationOf(const Call& call, const Reply& reply);

/// The operation and its arguments in brief, with secrets masked.
std::string inOneLine(const Call& call);

}  // namespace catspec
