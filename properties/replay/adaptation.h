// Makes a recorded call fit to be sent to another catalog.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catspec/properties/session/session.h"

namespace catspec {

/// A call, or a part of one, that is not sent though a job would miss it.
struct Gap {
  /// Whether the target is known to lack it. Otherwise catspec could not ask.
  bool isLacked = false;
  /// What is lacked, such as `views`; or else why such calls are not sent as they were.
  std::string what;
};

/// What to send in place of one recorded call.
struct Adaptation {
  /// None if the call is skipped. The last one's reply stands for the recorded one.
  std::vector<Call> calls;
  /// What was left out or changed, and why.
  std::vector<std::string> remarks;
  std::vector<Gap> gaps{};
};

/// Whether a property belongs to the recorded catalog alone: it names a place, or is masked.
bool staysBehind(std::string_view key, std::string_view value);

/// Whether a call is about the catalog's own set-up or a client's cache, so that a job needs no
/// particular answer to it, or any.
bool isAuxiliary(const Call& call);

/// Leaves out the properties that stay behind and the arguments that the catalog lacks, and puts
/// calls that it has in place of those that it has not. `state` is that of the new run.
///
/// A call with a name that could lead out of the catalog's folders is skipped, unless `anyName` is
/// set, or the session allows such names and this one stays within a scratch folder.
Adaptation adapt(const Step& recorded, Dialect recordedDialect, const Session& session,
                 const State& state, bool anyName);

}  // namespace catspec
