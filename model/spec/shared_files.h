// Tables and views that have the same files, since one was registered from the other's metadata.
#pragma once

#include "catspec/model/judge/ruling.h"
#include "catspec/model/state/known_metadata.h"

namespace catspec::spec {

/// Follows the registering at `key` of a file, which is null if no reply has shown it. Adds to the
/// effect that whatever may own that file now shares it, and gives the ownership of the new one.
FileOwnership shareFiles(Ruling& ruling, const MetadataReport* file, const Key& key);

/// Follows a drop that may remove the files of what is at or under `dropped`. If some of those are
/// shared, adds to the effect that the others which share them may have lost them.
void endangerSharedFiles(Ruling& ruling, const Key& dropped);

/// Lets a call fail that may open each table and view under `ns`, if one may have lost its files.
void allowForLostFilesUnder(Ruling& ruling, const Key& ns);

}  // namespace catspec::spec
