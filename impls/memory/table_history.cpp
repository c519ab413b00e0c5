#include "catspec/impls/memory/table_history.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <limits>
#include <span>
#include <utility>

#include "catspec/impls/memory/data_file.h"
#include "catspec/impls/memory/table_changes.h"

namespace catspec::memory {
namespace {

Column required(std::string name, std::string type) {
  return {.name = std::move(name), .type = DataType::atomic(std::move(type)), .nullable = false};
}

const Columns& metadataColumns() {
  static const Columns kColumns{required("_file", "string"), required("_pos", "long")};
  return kColumns;
}

bool hasColumn(const Columns& columns, const std::string& name) {
  return std::ranges::find(columns, name, &Column::name) != columns.end();
}

Reply namesIn(const Projection& projection, const Columns& columns) {
  std::vector<std::string> names = projection.columns;
  for (const std::string& name : names) {
    if (!hasColumn(columns, name)) {
      return rejected("no column " + name);
    }
  }
  for (const MetadataField& field : projection.metadataColumns) {
    if (!hasColumn(metadataColumns(), field.column)) {
      return rejected("no metadata column " + field.column);
    }
    names.push_back(field.name);
  }
  return Reply::ok(std::move(names));
}

Row projected(Row row, const DataFile& file, const Projection& projection) {
  std::erase_if(row, [&](const auto& cell) {
    return std::ranges::count(projection.columns, cell.first.front()) == 0;
  });
  for (const MetadataField& field : projection.metadataColumns) {
    row[{field.name}] = field.column == "_file" ? file.name : "0";
  }
  return row;
}

}  // namespace

TableHistory::TableHistory(std::string id, TableInfo definition, Micros now) : id_(std::move(id)) {
  for (Column& column : definition.columns) {
    column.id.reset();
  }
  append(std::move(definition), {.committed = now});
}

Reply TableHistory::load(const Call& call) const {
  if (call.version) {
    const auto index = indexOf(*call.version);
    return index ? Reply::ok(report(*index)) : rejected("no version " + *call.version);
  }
  if (call.timestamp) {
    const auto later =
        std::ranges::upper_bound(versions_, *call.timestamp, {}, &Version::committed);
    return later == versions_.begin() ? rejected("the table did not exist at that time")
                                      : Reply::ok(report(later - versions_.begin() - 1));
  }
  return Reply::ok(current());
}

Reply TableHistory::changelog(const ChangelogRange& range) const {
  Micros start = std::numeric_limits<Micros>::min();
  Micros end = std::numeric_limits<Micros>::max();
  if (range.kind == ChangelogRange::Kind::Timestamps) {
    start = range.startTimestamp;
    end = range.endTimestamp.value_or(end);
  } else if (range.kind == ChangelogRange::Kind::Versions) {
    const auto first = indexOf(range.startVersion);
    const auto last = range.endVersion ? indexOf(*range.endVersion) : first;
    if (!first || !last) {
      return rejected("no version " + (first ? *range.endVersion : range.startVersion));
    }
    start = versions_[*first].committed;
    end = range.endVersion ? versions_[*last].committed : end;
  }

  Changelog log{.columns = definition().columns, .versions = std::vector<std::string>()};
  log.columns.push_back(required("_change_type", "string"));
  log.columns.push_back(required("_commit_version", "long"));
  log.columns.push_back(required("_commit_timestamp", "timestamp"));
  if (Refusal refusal = checkNames(log.columns)) {
    return rejected(*refusal);
  }
  for (std::size_t index = 0; index < versions_.size(); ++index) {
    const Micros at = versions_[index].committed;
    if (versions_[index].file && (range.startInclusive ? at >= start : at > start) &&
        (range.endInclusive ? at <= end : at < end)) {
      log.versions->push_back(std::to_string(index + 1));
    }
  }
  return Reply::ok(std::move(log));
}

Reply TableHistory::prune(const Projection& projection) const {
  return namesIn(projection, definition().columns);
}

Reply TableHistory::read(const Call& call) const {
  const auto last = call.version ? indexOf(*call.version) : versions_.size() - 1;
  if (!last) {
    return rejected("no version " + *call.version);
  }
  if (Reply names = namesIn(call.projection, versions_[*last].layout->columns); names.error) {
    return names;
  }
  Rows rows;
  std::vector<const DataFile*> sources;
  for (const Version& version : std::span(versions_).first(*last + 1)) {
    for (const Change& change : version.moves) {
      for (Row& row : rows) {
        followChange(row, change);
      }
    }
    if (version.file && !version.file->row.empty()) {
      rows.push_back(version.file->row);
      sources.push_back(version.file.get());
    }
  }
  if (call.projection != Projection()) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index] = projected(std::move(rows[index]), *sources[index], call.projection);
    }
  }
  return Reply::ofRows(std::move(rows));
}

std::vector<std::shared_ptr<const DataFile>> TableHistory::files() const {
  std::vector<std::shared_ptr<const DataFile>> all;
  for (const Version& version : versions_) {
    if (version.file) {
      all.push_back(version.file);
    }
  }
  return all;
}

Reply TableHistory::alter(const std::vector<Change>& changes, Micros now) {
  TableInfo draft = definition();
  for (const Change& change : changes) {
    if (Refusal refusal = applyChange(draft, change)) {
      return rejected(*refusal);
    }
  }
  Version version{.committed = now};
  std::ranges::copy_if(changes, std::back_inserter(version.moves), movesValues);
  append(std::move(draft), std::move(version));
  return Reply::ok(current());
}

Reply TableHistory::commitData(Micros now, const Row& row) {
  if (Refusal refusal = checkRow(definition().columns, row)) {
    return unfitRow(*refusal);
  }
  std::string name = "memory:/data/" + id_ + "/" + std::to_string(versions_.size() + 1);
  append(definition(),
         {.committed = now, .file = std::make_shared<const DataFile>(std::move(name), row)});
  return Reply::ok(current());
}

void TableHistory::append(TableInfo definition, Version version) {
  for (Column& column : definition.columns) {
    if (!column.id) {
      column.id = std::to_string(++lastColumnId_);
    }
  }
  version.properties = std::exchange(definition.properties, {});
  version.layout = !versions_.empty() && *versions_.back().layout == definition
                       ? versions_.back().layout
                       : std::make_shared<const TableInfo>(definition);
  definition_ = std::move(definition);
  definition_.properties = version.properties;
  versions_.push_back(std::move(version));
}

Table TableHistory::report(std::size_t index) const {
  TableInfo info = *versions_[index].layout;
  info.properties = versions_[index].properties;
  return {.info = std::move(info),
          .id = id_,
          .version = std::to_string(index + 1),
          .timestamp = versions_[index].committed,
          .capabilities = {std::string(kAutomaticSchemaEvolution)},
          .metadataColumns = metadataColumns(),
          .canRenameConflictingMetadataColumns = true};
}

std::optional<std::size_t> TableHistory::indexOf(const std::string& version) const {
  std::size_t number = 0;
  std::from_chars(version.data(), version.data() + version.size(), number);
  if (number == 0 || number > versions_.size() || std::to_string(number) != version) {
    return std::nullopt;
  }
  return number - 1;
}

}  // namespace catspec::memory
