// Holding a reported view against the one that was given.
#pragma once

#include "catspec/model/judge/inspection.h"

namespace catspec::spec {

/// The view must be the one at `key`; if that is not known, it is learned. Of the optional fields a
/// catalog keeps each always or never, and may fill in those that were not given.
bool matchView(Inspection& inspection, const Key& key, const View& reported);

/// The view at `key`.
Pattern currentView(Key key);

}  // namespace catspec::spec
