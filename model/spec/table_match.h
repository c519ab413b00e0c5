// Holding a reported table against what is known of it.
#pragma once

#include "catspec/model/judge/inspection.h"

namespace catspec::spec {

/// What is known of the table in an entry; if nothing is, a state that says so.
TableState tableStateOf(const Entry& entry);

/// The columns alone must be those of `definition`.
bool matchTableColumns(Inspection& inspection, const Definition& definition,
                       const TableInfo& reported);

/// Every known part of `definition` must be as reported.
bool matchDefinition(Inspection& inspection, const Definition& definition,
                     const TableInfo& reported);

/// The table must be the one at `key` as it is now. Its id, version and metadata columns, and any
/// part of it that was not known, are learned.
bool matchTable(Inspection& inspection, const Key& key, const Table& reported);

/// The table at `key`.
Pattern currentTable(Key key);
/// The table at `key`, or null.
Pattern currentTableOrNothing(Key key);

}  // namespace catspec::spec
