// A mark as a line of a trace. The protocol has none.
#pragma once

#include "catspec/model/contract/mark.h"
#include "catspec/model/contract/step.h"
#include "catspec/traces/codec/json_document.h"
#include "catspec/traces/codec/json_writer.h"

namespace catspec {

/// Whether an object of a trace is a mark.
bool isMarkLine(JsonValue line);

/// Fills the call and the reply of a fresh `step`. The reply is nothing, or `Unknown` if the change
/// may still come.
void readMark(JsonValue line, Step& step);

/// Adds the keys of a mark, without those of its timing.
void addMark(JsonWriter& out, const Mark& mark, bool isUnfinished);

}  // namespace catspec
