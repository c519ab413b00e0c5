// Iceberg's raw calls as the plain ones that a catalog without its metadata takes.
#pragma once

#include <optional>

#include "catspec/model/contract/step.h"

namespace catspec {

struct PlainCall {
  /// None if it needs no call: it only prepares one, writes data, or has failed.
  std::optional<Call> call;
  bool writesData = false;
};

/// What does the same as a recorded call that needs the feature `icebergMetadata`. Definitions come
/// from its reply. Nothing if no plain call does, as for a new schema, a sort order or a branch.
std::optional<PlainCall> plainCallFor(const Step& recorded);

}  // namespace catspec
