// Call sequences as RapidCheck values: generated on the model alone, to be run on any catalog.
#pragma once

#include <rapidcheck/Gen.h>

#include <iosfwd>
#include <optional>
#include <vector>

#include "catspec/properties/session/session.h"

namespace catspec {

/// Calls with the model's replies, which say what the versions and times in later calls stand for.
struct CallSequence {
  std::vector<Step> steps;
};

/// Prints a counterexample for RapidCheck, one call to a line.
void showValue(const CallSequence& sequence, std::ostream& out);

/// What the Generator plays on the model: up to about 60 calls, and two more for each unit of
/// RapidCheck's size. A sequence shrinks by dropping steps.
rc::Gen<CallSequence> callSequences(Dialect dialect);

/// Asks a session's catalog for its capabilities, which `isOffered` goes by.
void learnCapabilities(Session& session);

/// Whether the catalog has the operation, and each optional feature that the call makes use of.
bool isOffered(const Session& session, const Call& call);

/// Runs the calls that the catalog offers before the judge, and describes the first violation that
/// is more than advice.
std::optional<std::string> firstViolation(Catalog& catalog, const CallSequence& sequence);

}  // namespace catspec
