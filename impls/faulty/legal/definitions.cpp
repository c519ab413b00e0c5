// Legal choices about what a catalog makes of the types, columns and properties that it is given.
#include <algorithm>
#include <array>

#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// Refuses a write; tells `supportsColumnChange` that the change is not supported.
Reply refuseDefinition(Inner& inner, const Call& call) {
  return call.op == SupportsColumnChange
             ? edited<bool>(inner(call), [](bool& supported) { supported = false; })
             : fail(IllegalArgument);
}

bool namesMetadataColumn(const Call& call) {
  const auto isMetadata = [](const std::string& name) { return name == "_file" || name == "_pos"; };
  return std::ranges::any_of(call.table.columns, isMetadata, &Column::name) ||
         std::ranges::any_of(call.changes, [&](const Change& change) {
           const bool adds = change.kind == AddColumn;
           return change.field.size() == 1 && isMetadata(adds ? change.field[0] : change.newName);
         });
}

Reply addingAndConsumingProperties(Inner& inner, Call& call) {
  const auto isConsumed = [](const std::string& key) {
    return key == "format-version" || key == "provider";
  };
  if (call.op == AlterTable) {
    std::erase_if(call.changes, [&](const Change& change) { return isConsumed(change.key); });
  }
  std::erase_if(call.table.properties, [&](const auto& entry) { return isConsumed(entry.first); });
  call.table.properties.insert({{"owner", "admin"}, {"table_type", "MANAGED"}, {"format", "orc"}});
  call.view.properties.insert({{"owner", "admin"}, {"table_type", "VIEW"}});
  call.properties.insert({{"owner", "admin"}, {"location", "memory:/" + dotted(call.ns)}});
  return inner(call);
}

// createTableLike lets a connector clone custom state from the source's properties.
Reply cloningCustomProperties(Inner& inner, Call& call) {
  static constexpr std::array<std::string_view, 8> kReserved{
      "comment",  "collation",           "location",  "owner", "provider",
      "external", "is_managed_location", "table_type"};
  const Table source = inner.table(call.source);
  for (const auto& [key, value] : source.info.properties) {
    if (std::ranges::find(kReserved, key) == kReserved.end()) {
      call.table.properties.try_emplace(key, value);
    }
  }
  return inner(call);
}

// alterTable may reject any change, and nothing says that it must judge all tables alike.
Reply protectingWrittenColumns(Inner& inner, Call& call) {
  const bool needsRewrite = std::ranges::any_of(call.changes, [](const Change& change) {
    return change.kind == RenameColumn || change.kind == UpdateColumnType;
  });
  if (!needsRewrite || !hasData(inner, call.ident)) {
    return inner(call);
  }
  return call.op == SupportsColumnChange ? Reply::ok(false) : fail(IllegalArgument);
}

}  // namespace

void addDefinitionOddities(Shelf& shelf) {
  shelf.oddity("lossless-type-mapping", "It stores byte and short as integer, at every depth.",
               kEveryOp, [](Inner& inner, Call& call) {
                 forEachField(call, [](Column& field) {
                   if (field.type.name == "byte" || field.type.name == "short") {
                     field.type.name = "integer";
                   }
                 });
                 return inner(call);
               });

  shelf.oddity("flat-types-only", "It refuses structs, arrays and maps.", kEveryOp,
               [](Inner& inner, Call& call) {
                 bool nested = false;
                 forEachField(call, [&](const Column& field) {
                   nested = nested || field.type.kind != DataType::Kind::Atomic;
                 });
                 return nested ? refuseDefinition(inner, call) : inner(call);
               });

  shelf.oddity("added-and-consumed-properties",
               "It adds an owner and other keys, and consumes provider and format-version.",
               {CreateNamespace, CreateTable, CreateTableLike, AlterTable, CreateView, ReplaceView,
                CreateOrReplaceView},
               addingAndConsumingProperties);

  shelf.oddity("rejects-metadata-conflicts",
               "It cannot rename metadata columns, and refuses a data column of such a name.",
               kEveryOp, [](Inner& inner, Call& call) {
                 if (namesMetadataColumn(call)) {
                   return refuseDefinition(inner, call);
                 }
                 return edited<Table>(inner(call), [](Table& table) {
                   table.canRenameConflictingMetadataColumns = false;
                 });
               });

  shelf.oddity("create-like-clones-properties",
               "createTableLike adds the source's own properties to those that it is given.",
               {CreateTableLike}, cloningCustomProperties);

  shelf.oddity("data-freezes-names-and-types",
               "Once a table has data, none of its fields can be renamed or change its type.",
               {AlterTable, SupportsColumnChange}, protectingWrittenColumns);
}

}  // namespace catspec::faulty
