// Bugs in metadata columns and in schema evolution.
#include <algorithm>

#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {

void addScanBugs(Shelf& shelf) {
  shelf.bug("partitioned-table-repeats-metadata-column",
            "A partitioned table reports one of its metadata columns twice.",
            {"metadata.distinct-names"}, kEveryOp, [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [](Table& table) {
                if (!table.info.partitioning.empty()) {
                  table.metadataColumns.push_back(table.metadataColumns[0]);
                }
              });
            });

  shelf.bug("renamed-metadata-column-is-unreadable",
            "A scan looks a metadata column up by the name that it has after a conflict.",
            {"metadata.projection"}, {PruneColumns}, [](Inner& inner, Call& call) {
              for (MetadataField& field : call.projection.metadataColumns) {
                field.column = field.name;
              }
              return inner(call);
            });

  shelf.bug("data-column-hides-metadata-column",
            "It neither renames a metadata column nor refuses a data column of its name.",
            {"metadata.conflict-hidden"}, kEveryOp, [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [](Table& table) {
                table.canRenameConflictingMetadataColumns = false;
              });
            });

  shelf.bug("asking-applies-the-change",
            "supportsColumnChange finds out whether a column can be added by adding it.",
            {"evolution.answers", "table.keeps-columns", "call.failure-changes-nothing"},
            {SupportsColumnChange}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (isTrue(reply) && call.changes[0].kind == AddColumn) {
                inner.as(AlterTable, call);
              }
              return reply;
            });

  shelf.bug("supported-nested-add-is-refused",
            "Adding a nested field is called supported and then refused.",
            {"evolution.supported-change-refused"}, {AlterTable}, [](Inner& inner, Call& call) {
              const bool nestedAdd = std::ranges::any_of(call.changes, [](const Change& change) {
                return change.kind == AddColumn && change.field.size() > 1;
              });
              return nestedAdd && inner.hasTable(call.ident) ? fail(IllegalArgument) : inner(call);
            });

  shelf.bug("second-metadata-column-is-not-read",
            "A scan reads only the first of the metadata columns asked for.",
            {"metadata.projection"}, {PruneColumns}, [](Inner& inner, Call& call) {
              if (call.projection.metadataColumns.size() > 1) {
                call.projection.metadataColumns.resize(1);
              }
              return inner(call);
            });

  shelf.bug("asking-about-nested-field-crashes", "supportsColumnChange fails for a nested field.",
            {"evolution.answers"}, {SupportsColumnChange}, [](Inner& inner, Call& call) {
              const Reply reply = inner(call);
              return isTrue(reply) && call.changes[0].field.size() > 1 ? fail(Other) : reply;
            });
}

}  // namespace catspec::faulty
