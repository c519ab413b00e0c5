#include "catspec/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "catspec/model/contract/mark.h"
#include "catspec/model/iceberg/value_text.h"
#include "catspec/model/rules/plainness.h"

namespace catspec {
namespace {

constexpr std::size_t kLongestName = 48;
constexpr std::size_t kLongestQuote = 80;
constexpr std::size_t kMostItems = 12;

template <typename Items, typename Show>
std::string joined(const Items& items, Show showItem, std::string_view separator = ", ") {
  std::string text;
  std::size_t count = 0;
  for (const auto& item : items) {
    if (count == kMostItems) {
      return text + fmt::format("{}… ({} in all)", separator, items.size());
    }
    text.append(count++ == 0 ? "" : separator).append(showItem(item));
  }
  return text;
}

constexpr auto kShow = [](const auto& item) { return show(item); };

/// Follows a text that is cut short, so that it differs from a shorter one with the same start.
std::string sizeOf(std::string_view text) { return fmt::format(" ({} bytes)", text.size()); }

/// Both ends of a name that is too long to show.
std::string endsOf(std::string_view name) {
  std::size_t tail = name.size() - kLongestName / 4;
  while (tail < name.size() && (name[tail] & 0xC0) == 0x80) {
    ++tail;
  }
  return printable(name, kLongestName / 2) + printable(name.substr(tail));
}

std::string showName(const std::string& name) {
  const bool simple = !name.empty() && std::ranges::all_of(name, [](char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
  });
  const bool isLong = name.size() > kLongestName;
  const std::string text = isLong ? endsOf(name) : printable(name);
  return (simple ? text : "`" + text + "`") + (isLong ? sizeOf(name) : "");
}

std::string showMap(const Properties& properties) {
  const auto showEntry = [](const auto& entry) {
    return showName(entry.first) + "=" + inQuotes(entry.second);
  };
  return "{" + joined(properties, showEntry) + "}";
}

std::string showColumn(const Column& column) {
  return showName(column.name) + ": " + show(column.type) + (column.nullable ? "" : " not null") +
         (column.comment ? " comment " + inQuotes(*column.comment) : "") +
         (column.defaultValue ? " default " + printable(*column.defaultValue) : "") +
         (column.generationExpression ? " as " + printable(*column.generationExpression) : "") +
         (column.identity
              ? fmt::format(" identity({}, {}{})", column.identity->start, column.identity->step,
                            column.identity->allowExplicitInsert ? ", by default" : "")
              : "");
}

std::string showPosition(const std::optional<ColumnPosition>& position) {
  if (!position) {
    return "";
  }
  return position->after ? " after " + showName(*position->after) : " first";
}

std::string showTable(const TableInfo& table) {
  return show(table.columns) +
         (table.partitioning.empty() ? "" : " by " + show(table.partitioning)) +
         (table.primaryKeys.empty() ? "" : " key (" + joined(table.primaryKeys, showName) + ")") +
         (table.constraints.empty() ? "" : " with " + joined(table.constraints, kShow));
}

std::string showSettings(const View& view) {
  return (view.currentCatalog.empty() ? "" : " currentCatalog " + showName(view.currentCatalog)) +
         (view.currentNamespace.empty() ? "" : " currentNamespace " + show(view.currentNamespace)) +
         (view.sqlConfigs.empty() ? "" : " sqlConfigs " + showMap(view.sqlConfigs)) +
         (view.schemaMode.empty() ? "" : " schemaMode " + inQuotes(view.schemaMode)) +
         (view.queryColumnNames.empty()
              ? ""
              : " queryColumnNames (" + joined(view.queryColumnNames, showName) + ")") +
         (view.viewDependencies.empty() ? "" : " with dependencies");
}

std::string showDefinition(const Call& call, bool withColumns) {
  const Operation& operation = describe(call.op);
  std::string text;
  // Later calls may name the columns, so only the one that stands for "any" goes without saying.
  const auto isTrivial = [](const Columns& columns) {
    return columns.size() == 1 && columns[0].name == "x" && columns[0].type.name == "integer";
  };
  if (operation.takes(args::kTable) &&
      (withColumns || !isPlain(call.table) || !isTrivial(call.table.columns))) {
    text += " " + showTable(call.table);
  }
  if (operation.takes(args::kView) && !isPlain(call.view)) {
    text += " " + inQuotes(call.view.queryText) + " " + show(call.view.columns) +
            showSettings(call.view);
  } else if (operation.takes(args::kView) && withColumns) {
    text += " " + show(call.view.columns);
  }
  for (const Properties* each : {&call.properties, &call.table.properties, &call.view.properties}) {
    text += each->empty() ? "" : " " + showMap(*each);
  }
  return text;
}

std::string showRange(const ChangelogRange& range) {
  if (range.kind == ChangelogRange::Kind::Unbounded) {
    return "";
  }
  const bool byVersion = range.kind == ChangelogRange::Kind::Versions;
  const std::string endTime = range.endTimestamp ? std::to_string(*range.endTimestamp) : "";
  return fmt::format(
      " {}{}, {}{}", range.startInclusive ? '[' : '(',
      byVersion ? printable(range.startVersion) : std::to_string(range.startTimestamp),
      byVersion ? printable(range.endVersion.value_or("")) : endTime,
      range.endInclusive ? ']' : ')');
}

std::string showAllArguments(const Call& call, bool withColumns) {
  const Operation& operation = describe(call.op);
  const auto showField = [](const MetadataField& field) { return showName(field.name); };
  std::string text;
  text += operation.takes(args::kNamespace) ? " " + show(call.ns) : "";
  text += operation.takes(args::kIdent) ? " " + show(call.ident) : "";
  if (const std::optional<Mark> mark = markIn(call)) {
    text += " (a mark: " + printable(mark->reason) + ")";
  }
  text += operation.takes(args::kTo) ? " → " + show(call.to) : "";
  text += operation.takes(args::kSource) ? " like " + show(call.source) : "";
  text += operation.takes(args::kName) ? " " + showName(call.name) : "";
  text += showDefinition(call, withColumns);
  text += call.changes.empty() ? "" : " " + joined(call.changes, kShow, "; ");
  text += call.row.empty() ? "" : " row " + show(call.row);
  text += call.request ? iceberg::showRequest(call) : "";
  text += call.retried ? " sent twice with one key" : "";
  text += call.cascade ? " cascade" : "";
  text += call.ignoreIfExists ? " ignoreIfExists" : "";
  text += call.ignoreIfNotExists ? " ignoreIfNotExists" : "";
  text += call.version ? " version " + inQuotes(*call.version) : "";
  text += call.timestamp ? " at " + std::to_string(*call.timestamp) : "";
  text += call.writePrivileges.empty() ? "" : " for " + joined(call.writePrivileges, showName);
  text += call.branch.empty() ? "" : " branch " + showName(call.branch);
  text += call.context ? showRange(call.context->range) : "";
  if (operation.takes(args::kProjection) || call.projection != Projection()) {
    text += " (" + joined(call.projection.columns, showName) + "; " +
            joined(call.projection.metadataColumns, showField) + ")";
  }
  return text.empty() ? text : text.substr(1);
}

struct ShowValue {
  std::string operator()(std::monostate /*nothing*/) const { return "ok"; }
  std::string operator()(bool answer) const { return answer ? "true" : "false"; }
  std::string operator()(const std::string& text) const { return inQuotes(text); }
  std::string operator()(const std::vector<std::string>& texts) const {
    return "[" + joined(texts, showName) + "]";
  }
  std::string operator()(const Properties& properties) const { return showMap(properties); }
  std::string operator()(const std::vector<Namespace>& all) const {
    return "[" + joined(all, kShow) + "]";
  }
  std::string operator()(const std::vector<Identifier>& all) const {
    return "[" + joined(all, kShow) + "]";
  }
  std::string operator()(const std::vector<TableSummary>& all) const {
    const auto showSummary = [](const TableSummary& summary) {
      return show(summary.ident) + " " + printable(summary.tableType);
    };
    return "[" + joined(all, showSummary) + "]";
  }
  std::string operator()(const std::vector<Snapshot>& all) const {
    return "[" + joined(all, [](const Snapshot& each) { return std::to_string(each.id); }) + "]";
  }
  std::string operator()(const CatalogInfo& info) const { return (*this)(info.interfaces); }
  std::string operator()(const Table& /*table*/) const { return "ok"; }
  std::string operator()(const View& /*view*/) const { return "ok"; }
  std::string operator()(const Changelog& /*changelog*/) const { return "ok"; }
};

}  // namespace

std::string inQuotes(std::string_view text) {
  return "\"" + printable(text, kLongestQuote) + (text.size() > kLongestQuote ? sizeOf(text) : "") +
         "\"";
}

std::string show(const Namespace& levels) {
  return levels.empty() ? "(root)" : joined(levels, showName, ".");
}

std::string show(const Identifier& ident) {
  return (ident.ns.empty() ? "" : show(ident.ns) + ".") + showName(ident.name);
}

std::string show(const DataType& type) {
  const auto showPart = [](const Column& part) {
    return show(part.type) + (part.nullable || part.name == "key" ? "" : " not null");
  };
  switch (type.kind) {
    case DataType::Kind::Struct: return "struct<" + joined(type.fields, showColumn) + ">";
    case DataType::Kind::Array: return "array<" + joined(type.fields, showPart) + ">";
    case DataType::Kind::Map: return "map<" + joined(type.fields, showPart) + ">";
    case DataType::Kind::Atomic: break;
  }
  return printable(type.name);
}

std::string show(const Columns& columns) { return "(" + joined(columns, showColumn) + ")"; }

std::string show(const std::vector<Transform>& partitioning) {
  const auto showTransform = [](const Transform& transform) {
    std::string arguments;
    for (const std::int64_t argument : transform.arguments) {
      arguments += std::to_string(argument) + ", ";
    }
    return printable(transform.name) + "(" + arguments + joined(transform.columns, kShow) + ")";
  };
  return "[" + joined(partitioning, showTransform) + "]";
}

std::string show(const Constraint& constraint) {
  constexpr std::array<std::string_view, 4> kKinds{"check", "unique", "primary key", "foreign key"};
  return fmt::format("{} {} ({}{}){}{}", showName(constraint.name),
                     kKinds[static_cast<std::size_t>(constraint.kind)],
                     printable(constraint.predicate), joined(constraint.columns, kShow),
                     constraint.enforced ? " enforced" : "", constraint.rely ? " rely" : "");
}

std::string show(const Change& change) {
  const std::string field = show(change.field);
  const std::string ifExists = change.ifExists ? " if exists" : "";
  switch (change.kind) {
    case ChangeKind::SetProperty:
      return "set " + showName(change.key) + "=" + inQuotes(change.value);
    case ChangeKind::RemoveProperty: return "unset " + showName(change.key);
    case ChangeKind::AddColumn:
      return "add " + field +
             showColumn({"x", change.type, change.nullable, change.comment, change.defaultValue})
                 .substr(1) +
             showPosition(change.position);
    case ChangeKind::RenameColumn: return "rename " + field + " to " + showName(change.newName);
    case ChangeKind::UpdateColumnType: return "retype " + field + " to " + show(change.type);
    case ChangeKind::UpdateColumnNullability:
      return "make " + field + (change.nullable ? " nullable" : " not null");
    case ChangeKind::UpdateColumnComment:
      return "comment " + field + " " + inQuotes(change.comment.value_or(""));
    case ChangeKind::UpdateColumnPosition: return "move " + field + showPosition(change.position);
    case ChangeKind::UpdateColumnDefaultValue:
      return "default " + field + " " + printable(change.defaultValue.value_or("none"));
    case ChangeKind::DeleteColumn: return "delete " + field + ifExists;
    case ChangeKind::ClusterBy: return "cluster by (" + joined(change.columns, kShow) + ")";
    case ChangeKind::AddConstraint:
      return "add constraint " + show(change.constraint.value_or(Constraint{}));
    case ChangeKind::DropConstraint: break;
  }
  return "drop constraint " + showName(change.name) + ifExists;
}

std::string show(const Row& row) {
  const auto showCell = [](const auto& cell) {
    return show(cell.first) + ": " + printable(cell.second, kLongestName);
  };
  return "{" + joined(row, showCell) + "}";
}

std::string showArguments(const Call& call) { return showAllArguments(call, false); }

std::string showArgumentsWithColumns(const Call& call) { return showAllArguments(call, true); }

std::string show(const Reply& reply) {
  if (!reply.rows.empty()) {
    return "[" + joined(reply.rows, kShow) + "]";
  }
  return reply.error ? std::string(nameOf(*reply.error)) : std::visit(ShowValue{}, reply.value);
}

}  // namespace catspec
