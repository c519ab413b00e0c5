// What a trace found already there, which another catalog needs before it can run the trace.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "catspec/traces/files/trace.h"

namespace catspec {

class TraceSource;

/// A call that makes something which a trace took for granted.
struct SetUpCall {
  Call call;
  /// The step that first showed it; the first for what the header names.
  std::size_t step = 0;
  /// That step's line, if the trace has lines.
  std::uint64_t line = 0;
  /// Whether its definition is made up, in whole or in part.
  bool isGuessed = true;
};

/// The calls that make the header's namespaces and, unless the header says `empty`, each namespace,
/// table and view that a reply shows to have been there from the start. Parents come first.
///
/// An object has the definition in which it was first loaded, less the top-level column changes
/// that the trace made before that. One that was never loaded gets a plain one. Names that differ
/// only in letter case are one object, unless the trace shows two.
std::vector<SetUpCall> setUpCalls(const Trace& trace);
std::vector<SetUpCall> setUpCalls(const TraceSource& trace);

}  // namespace catspec
