// Bugs that lose or mix up part of a table's definition or of its identity.
#include <algorithm>
#include <map>
#include <utility>

#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply writingThroughToSource(Inner& inner, Call& call) {
  Reply reply = inner(call);
  if (reply.error) {
    return reply;
  }
  const Identifier copy = keyOfTableAt(inner, call.ident);
  if (call.op == CreateTableLike) {
    inner.notes.replies[copy] = Reply::ok(Idents{call.source});
  } else if (const auto source = recall<Idents>(inner, copy)) {
    std::erase_if(call.changes, [](const Change& change) { return change.kind != SetProperty; });
    if (!call.changes.empty() && source->front() != call.ident) {
      inner.alter(source->front(), call.changes);
    }
  }
  return reply;
}

Reply sharingStructsByFieldNames(Inner& inner, Call& call) {
  std::map<Texts, DataType> structs;
  for (Column& column : call.table.columns) {
    if (column.type.kind == DataType::Kind::Struct) {
      Texts names;
      for (const Column& field : column.type.fields) {
        names.push_back(field.name);
      }
      column.type = structs.try_emplace(names, column.type).first->second;
    }
  }
  return inner(call);
}

/// The id to show for a column is noted under the true ids of the table and the column.
Identifier keyOfColumn(const Table& table, const Column& column) {
  return {{*table.id}, *column.id};
}

int highestColumnId(const Table& table) {
  int highest = 0;
  for (const Column& column : table.info.columns) {
    highest = std::max(highest, std::stoi(*column.id));
  }
  return highest;
}

Reply numberingFromHighestLiveId(Inner& inner, Call& call) {
  const auto showIds = [&](Table& table) {
    for (Column& column : table.info.columns) {
      column.id = recall<std::string>(inner, keyOfColumn(table, column)).value_or(*column.id);
    }
  };
  if (call.op != AlterTable) {
    return edited<Table>(inner(call), showIds);
  }
  Table before = inner.table(call.ident);
  const int highestTrue = highestColumnId(before);
  showIds(before);
  int highestShown = highestColumnId(before);
  return edited<Table>(inner(call), [&](Table& table) {
    for (const Column& column : table.info.columns) {
      if (std::stoi(*column.id) > highestTrue) {
        inner.notes.replies[keyOfColumn(table, column)] = Reply::ok(std::to_string(++highestShown));
      }
    }
    showIds(table);
  });
}

}  // namespace

void addDefinitionBugs(Shelf& shelf) {
  shelf.bug("nested-not-null-is-lost", "The fields of a struct all become nullable.",
            {"table.keeps-columns"}, {CreateTable}, [](Inner& inner, Call& call) {
              forEachField(call.table.columns, [](Column& parent) {
                for (Column& field : parent.type.fields) {
                  field.nullable = field.nullable || parent.type.kind == DataType::Kind::Struct;
                }
              });
              return inner(call);
            });

  shelf.bug("decimal-scale-is-lost", "A decimal keeps its precision and loses its scale.",
            {"table.keeps-columns"}, {CreateTable}, [](Inner& inner, Call& call) {
              forEachField(call.table.columns, [](Column& field) {
                std::string& type = field.type.name;
                if (type.starts_with("decimal(")) {
                  type = type.substr(0, type.find(',')) + ",0)";
                }
              });
              return inner(call);
            });

  shelf.bug("comment-two-levels-down-is-lost",
            "A field loses its comment if it lies two or more levels below a column.",
            {"table.keeps-columns"}, {CreateTable}, [](Inner& inner, Call& call) {
              for (Column& column : call.table.columns) {
                for (Column& field : column.type.fields) {
                  forEachField(field.type.fields, [](Column& deep) { deep.comment.reset(); });
                }
              }
              return inner(call);
            });

  shelf.bug("identity-step-is-lost", "An identity column always counts in ones.",
            {"table.keeps-column-details"}, {CreateTable}, [](Inner& inner, Call& call) {
              for (Column& column : call.table.columns) {
                if (column.identity) {
                  column.identity->step = 1;
                }
              }
              return inner(call);
            });

  shelf.bug("second-transform-is-lost", "Only the first partition transform is kept.",
            {"table.keeps-partitioning"}, {CreateTable}, [](Inner& inner, Call& call) {
              if (call.table.partitioning.size() > 1) {
                call.table.partitioning.resize(1);
              }
              return inner(call);
            });

  shelf.bug("constraint-rely-is-lost",
            "A constraint loses its rely flag when the table is created.",
            {"table.keeps-constraints"}, {CreateTable}, [](Inner& inner, Call& call) {
              for (Constraint& constraint : call.table.constraints) {
                constraint.rely = false;
              }
              return inner(call);
            });

  shelf.bug("empty-property-value-is-lost",
            "A property with an empty value is stored as null, and so is not kept.",
            {"table.keeps-properties"}, {CreateTable}, [](Inner& inner, Call& call) {
              std::erase_if(call.table.properties,
                            [](const auto& entry) { return entry.second.empty(); });
              return inner(call);
            });

  shelf.bug("recreated-table-inherits-properties",
            "A table starts with the properties of the dropped table of its name.",
            {"table.keeps-properties", "table.create"}, {CreateTable, DropTable},
            [](Inner& inner, Call& call) {
              if (call.op == DropTable) {
                rememberTable(inner, call.ident);
              } else if (auto old = recall<Table>(inner, call.ident)) {
                call.table.properties.merge(old->info.properties);
              }
              return inner(call);
            });

  shelf.bug("table-comment-is-never-updated",
            "The table's comment is kept apart, and a later one does not replace it.",
            {"table.reserved-properties", "alter.set-property"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(
                  inner, call, SetProperty, [](const Change& change, const TableInfo& table) {
                    return change.key == "comment" && table.properties.contains("comment");
                  });
            });

  shelf.bug("recreated-table-gets-old-id", "A table gets the id of the dropped table of its name.",
            {"table.id-unique"}, kEveryOp, [](Inner& inner, Call& call) {
              if (call.op == DropTable) {
                rememberTable(inner, call.ident);
              }
              Reply reply = inner(call);
              const auto old = recall<Table>(inner, call.ident);
              if (call.op == CreateTable && !reply.error && old) {
                showIdAs(inner, call.ident, *old->id);
              }
              return withShownId(inner, std::move(reply));
            });

  shelf.bug("column-ids-follow-position", "A column's id is its position.", {"table.column-ids"},
            kEveryOp, [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [](Table& table) {
                int position = 0;
                for (Column& column : table.info.columns) {
                  column.id = std::to_string(++position);
                }
              });
            });

  shelf.bug("create-like-shares-id", "createTableLike copies the id of its source.",
            {"table.id-unique", "table.create-like"}, kEveryOp, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (call.op == CreateTableLike && !reply.error) {
                showIdAs(inner, call.ident, *inner.table(call.source).id);
              }
              return withShownId(inner, std::move(reply));
            });

  shelf.bug("copy-writes-through-to-source",
            "A property that is set on a table made by createTableLike is set on its source too.",
            {"call.bystanders-untouched", "table.keeps-properties"}, {CreateTableLike, AlterTable},
            writingThroughToSource);

  shelf.bug("map-values-become-nullable", "A map loses valueContainsNull.", {"table.keeps-columns"},
            {CreateTable}, [](Inner& inner, Call& call) {
              forEachField(call.table.columns, [](Column& field) {
                if (field.type.kind == DataType::Kind::Map) {
                  field.type.fields.back().nullable = true;
                }
              });
              return inner(call);
            });

  shelf.bug("partition-columns-move-last",
            "The columns that a table is partitioned by go to the end.", {"table.keeps-columns"},
            {CreateTable}, [](Inner& inner, Call& call) {
              for (const Transform& transform : call.table.partitioning) {
                std::ranges::stable_partition(call.table.columns, [&](const Column& column) {
                  return transform.name != "identity" ||
                         transform.columns != std::vector<FieldPath>{{column.name}};
                });
              }
              return inner(call);
            });

  shelf.bug("not-null-column-loses-default", "A column that is not nullable loses its default.",
            {"table.keeps-column-details"}, {CreateTable}, [](Inner& inner, Call& call) {
              for (Column& column : call.table.columns) {
                if (!column.nullable) {
                  column.defaultValue.reset();
                }
              }
              return inner(call);
            });

  shelf.bug("hours-become-days", "An hours transform is stored as days.",
            {"table.keeps-partitioning"}, {CreateTable}, [](Inner& inner, Call& call) {
              for (Transform& transform : call.table.partitioning) {
                if (transform.name == "hours") {
                  transform.name = "days";
                }
              }
              return inner(call);
            });

  shelf.bug("long-property-value-is-cut", "A property keeps the first 255 bytes of its value.",
            {"table.keeps-properties"}, {CreateTable}, [](Inner& inner, Call& call) {
              for (auto& [key, value] : call.table.properties) {
                if (isAscii(value)) {
                  value = value.substr(0, 255);
                }
              }
              return inner(call);
            });

  shelf.bug("second-struct-gets-type-of-first",
            "Two struct columns with the same field names are both stored with the first's type.",
            {"table.keeps-columns", "table.create-like"}, {CreateTable, CreateTableLike},
            sharingStructsByFieldNames);

  shelf.bug("deleted-column-id-is-reused",
            "A new column's id follows the highest in use, and so can be that of a deleted one.",
            {"table.column-ids"},
            {AlterTable, LoadTable, LoadRelation, CommitData, HoldTable, HeldTable},
            numberingFromHighestLiveId);
}

}  // namespace catspec::faulty
