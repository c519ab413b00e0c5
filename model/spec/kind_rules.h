// The rules and choices that tables and views each have their own of.
#pragma once

#include "catspec/model/judge/ruling.h"

namespace catspec::spec {

struct KindRules {
  Kinds kind;
  Rule exists, existsOnOther, drop, dropMissing, dropOnOther, invalidate;
  Rule rename, renameMissing, renameFromOther, renameOntoSame, renameOntoOther, renameOntoItself;
  Rule renameAcross, renameIntoMissing;
  Choice moves, ontoItself;
};

inline constexpr KindRules kTableRules{kind::kTable,
                                       Rule::TableExists,
                                       Rule::RelationTableExistsOnView,
                                       Rule::TableDrop,
                                       Rule::TableDropMissing,
                                       Rule::RelationDropTableOnView,
                                       Rule::TableInvalidate,
                                       Rule::TableRename,
                                       Rule::TableRenameMissing,
                                       Rule::RelationRenameTableFromView,
                                       Rule::TableRenameOntoExisting,
                                       Rule::RelationRenameTableOverView,
                                       Rule::TableRenameOntoItself,
                                       Rule::TableRenameAcrossNamespaces,
                                       Rule::TableRenameMissingNamespace,
                                       Choice::TableMoves,
                                       Choice::TableRenameOntoItself};

inline constexpr KindRules kViewRules{kind::kView,
                                      Rule::ViewExists,
                                      Rule::RelationViewExistsOnTable,
                                      Rule::ViewDrop,
                                      Rule::ViewDropMissing,
                                      Rule::RelationDropViewOnTable,
                                      Rule::ViewInvalidate,
                                      Rule::ViewRename,
                                      Rule::ViewRenameMissing,
                                      Rule::RelationRenameViewFromTable,
                                      Rule::ViewRenameOntoExisting,
                                      Rule::RelationRenameViewOverTable,
                                      Rule::ViewRenameOntoItself,
                                      Rule::ViewRenameAcrossNamespaces,
                                      Rule::ViewRenameMissingNamespace,
                                      Choice::ViewMoves,
                                      Choice::ViewRenameOntoItself};

/// Those of the kind that a call is about.
inline const KindRules& rulesOf(const Call& call) {
  return describe(call.op).keyspace == Keyspace::Views ? kViewRules : kTableRules;
}

}  // namespace catspec::spec
