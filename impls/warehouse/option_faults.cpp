// This is stricter than Paimon in places: a number must have its plain spelling, and a file format
// must need no plugin. Column defaults, options that only a writer uses, and those of formats and
// engines, such as `parquet.*`, are not checked.
#include "catspec/impls/warehouse/option_faults.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <string_view>
#include <utility>

#include "catspec/impls/warehouse/column_options.h"
#include "catspec/impls/warehouse/layout.h"
#include "catspec/impls/warehouse/table_options.h"
#include "catspec/impls/warehouse/word_lists.h"
#include "catspec/model/contract/paimon/text.h"

namespace catspec::warehouse {
namespace {

/// What Paimon refuses: a table of which each term in a row holds. A term is `key=words`, `key` for
/// any value, or a trait of the table in brackets; `!` negates it. The first is the one at fault.
using Clash = std::array<std::string_view, 4>;

// clang-format off
constexpr auto kClashes = std::to_array<Clash>({
    // Buckets.
    {"bucket-key", "bucket=-1"},
    {"!bucket=-1", "[cross-partition updates]"},
    {"bucket=-2", "![primary key]"},
    {"!bucket=-1 -2", "![primary key]", "!bucket-key"},
    {"full-compaction.delta-commits", "![primary key]", "bucket=-1"},
    // What needs a primary key, or none.
    {"type=format-table", "[primary key]"},
    {"primary-key.nullable=true", "![primary key]"},
    {"!changelog-producer=none", "![primary key]"},
    {"streaming-read-overwrite=true", "![primary key]"},
    {"table-read.sequence-number.enabled=true", "![primary key]"},
    {"sequence.snapshot-ordering=true", "![primary key]"},
    {"pk-clustering-override=true", "![primary key]"},
    {"row-tracking.enabled=true", "[primary key]"},
    {"clustering.incremental=true", "[primary key]"},
    // Changelogs.
    {"streaming-read-overwrite=true", "changelog-producer=full-compaction lookup"},
    {"full-compaction.delta-commits", "changelog-producer=lookup"},
    {"changelog-producer=input full-compaction", "merge-engine=first-row"},
    // The order and the merging of rows.
    {"sequence.field", "merge-engine=first-row"},
    {"sequence.field", "[cross-partition updates]"},
    {"sequence.snapshot-ordering=true", "sequence.field"},
    {"!write-only=true", "sequence.snapshot-ordering=true"},
    {"ignore-delete=true", "merge-engine=partial-update", "partial-update.remove-record-on-delete=true"},
    {"ignore-delete=true", "merge-engine=partial-update", "partial-update.remove-record-on-sequence-group"},
    {"partial-update.remove-record-on-delete=true", "merge-engine=partial-update", "[sequence groups]"},
    // Deletion vectors.
    {"changelog-producer=full-compaction", "deletion-vectors.enabled=true"},
    {"deletion-vectors.enabled=true", "merge-engine=first-row", "!pk-clustering-override=true"},
    // Row tracking.
    {"row-tracking.enabled=true", "!bucket=-1"},
    {"data-evolution.enabled=true", "!row-tracking.enabled=true"},
    {"data-evolution.nested-field.enabled=true", "!data-evolution.enabled=true"},
    {"clustering.incremental=true", "data-evolution.enabled=true"},
    // Clustering and sorting.
    {"clustering.incremental=true", "!bucket=-1", "bucket-append-ordered=true"},
    {"clustering.incremental=true", "!bucket=-1", "deletion-vectors.enabled=true"},
    {"pk-clustering-override=true", "!clustering.columns"},
    {"pk-clustering-override=true", "!deletion-vectors.enabled=true", "!merge-engine=first-row"},
    {"pk-clustering-override=true", "merge-engine=partial-update aggregation"},
    {"pk-clustering-override=true", "sequence.field"},
    {"record-level.expire-time", "pk-clustering-override=true"},
    {"record-level.expire-time", "!record-level.time-field"},
    {"changelog-producer=full-compaction lookup", "pk-clustering-override=true"},
    {"manifest-sort.enabled=true", "![partitions]", "!data-evolution.enabled=true"},
    // Iceberg's metadata.
    {"!metadata.iceberg.storage=disabled", "[geospatial columns]", "!metadata.iceberg.format-version=3"},
    {"metadata.iceberg.storage=rest-catalog", "[geospatial columns]"},
    // Indexes on a table with a primary key, which other writers make.
    {"!deletion-vectors.enabled=true", "[primary-key indexes]", "!merge-engine=first-row"},
    {"deletion-vectors.merge-on-read=true", "[primary-key indexes]"},
    {"pk-clustering-override=true", "[primary-key indexes]"},
    {"bucket=-1", "[primary-key indexes]"},
    // Blobs, likewise.
    {"!data-evolution.enabled=true", "[blobs]", "![primary key]"},
});

/// Pairs of numbers, of which the first cannot exceed the second. Each is the first of its keys
/// that has a value.
constexpr auto kBounds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"snapshot.num-retained.min", "snapshot.num-retained.max"},
    {"changelog.num-retained.min snapshot.num-retained.min", "changelog.num-retained.max snapshot.num-retained.max"},
    {"variant.shredding.adaptive.retentionRatio", "variant.shredding.minFieldCardinalityRatio"},
});

struct TypedNames {
  std::string_view names;
  /// For `hasType`.
  std::string_view types;
};

/// Aggregate functions, and the columns that each takes.
constexpr auto kAggregates = std::to_array<TypedNames>({
    {"first_value first_non_null_value first_not_null_value last_value last_non_null_value primary-key", "*"},
    {"sum product", "tinyint smallint int integer bigint float double decimal"},
    {"min max", "ordered"},
    {"bool_and bool_or", "boolean"},
    {"listagg", "string"},
    {"rbm32 rbm64 hll_sketch theta_sketch", "bytes varbinary"},
    {"collect", "array<*"},
    {"nested_update nested_partial_update", "array<row>"},
    {"merge_map", "map<*"},
    {"merge_map_with_keytime", "map<*,row>"},
});

/// The file formats that Paimon has without a plugin, and the types that each cannot hold.
constexpr auto kFileFormats = std::to_array<TypedNames>({
    {"parquet", ""},
    {"orc json row", "variant geometry geography"},
    {"avro", "variant geometry geography time(4) time(5) time(6) time(7) time(8) time(9) timestamp(7) timestamp(8) timestamp(9)"},
    {"csv text", "variant geometry geography row array<* map<* multiset<* vector<*"},
});
// clang-format on

const TypedNames* rowNaming(const auto& rows, const std::string& name) {
  const auto* const row = std::ranges::find_if(
      rows, [&name](const TypedNames& each) { return isListed(each.names, name); });
  return row == rows.end() ? nullptr : row;
}

/// The first field at any depth that has one of the types, or null.
const Field* fieldOfType(const std::vector<Field>& fields, std::string_view types) {
  for (const Field& field : fields) {
    if (const Field* const found =
            hasType(field, types) ? &field : fieldOfType(field.children, types)) {
      return found;
    }
  }
  return nullptr;
}

bool hasAvroNames(const Field& field) {
  const std::string name = paimon::lowerCase(field.name);
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string::npos &&
         name.find_first_of("0123456789") != 0 && std::ranges::all_of(field.children, hasAvroNames);
}

class OptionCheck {
 public:
  explicit OptionCheck(const TableSchema& schema) : schema_(schema), options_(schema.options) {}

  SchemaFaults faults() && {
    checkForms();
    checkMentions();
    checkClashes();
    checkBounds();
    checkBuckets();
    checkFileFormat();
    checkFileIndexes();
    checkSequenceGroups();
    for (const Field& column : schema_.fields) {
      checkAggregate(column);
      checkNestedNames(column);
    }
    return std::move(faults_);
  }

 private:
  void fault(const std::string& option, const std::string& what) {
    faults_.push_back({option, "option " + inQuotes(option) + " " + what});
  }

  [[nodiscard]] std::string word(const std::string& key) const {
    return paimon::lowerCase(settingOf(options_, key).value_or(""));
  }

  [[nodiscard]] bool hasOption(std::string_view keys) const {
    return std::ranges::any_of(options_,
                               [keys](const auto& option) { return isListed(keys, option.first); });
  }

  [[nodiscard]] bool hasTrait(std::string_view trait) const {
    if (trait == "[primary key]") {
      return !schema_.primaryKeys.empty();
    }
    if (trait == "[partitions]") {
      return !schema_.partitionKeys.empty();
    }
    if (trait == "[cross-partition updates]") {
      return !schema_.primaryKeys.empty() &&
             std::ranges::any_of(schema_.partitionKeys, [this](const std::string& key) {
               return !isAmong(schema_.primaryKeys, key);
             });
    }
    if (trait == "[sequence groups]") {
      return hasOption("fields.*.sequence-group");
    }
    if (trait == "[primary-key indexes]") {
      return hasOption("pk-*.index.columns");
    }
    return fieldOfType(schema_.fields, trait == "[blobs]" ? "blob" : "geometry geography") !=
           nullptr;
  }

  [[nodiscard]] bool holds(std::string_view term) const {
    if (term.starts_with('!')) {
      return !holds(term.substr(1));
    }
    if (term.starts_with('[')) {
      return hasTrait(term);
    }
    const std::size_t sign = term.find('=');
    const std::string key(term.substr(0, sign));
    return sign == std::string_view::npos ? settingOf(options_, key).has_value()
                                          : isListed(term.substr(sign + 1), word(key));
  }

  /// A term that holds, in words: `with bucket=-1`, `without primary key`.
  [[nodiscard]] std::string inWords(std::string_view term) const {
    const bool negated = term.starts_with('!');
    term.remove_prefix(negated ? 1 : 0);
    if (term.starts_with('[')) {
      return (negated ? "without " : "with ") + std::string(term.substr(1, term.size() - 2));
    }
    const std::string key(term.substr(0, term.find('=')));
    const std::optional<std::string> value = settingOf(options_, key);
    if (!value) {
      return "without " + std::string(term);
    }
    return "with " + key + (term.contains('=') ? "=" + inQuotes(*value) : "");
  }

  void checkForms() {
    for (const auto& [key, value] : options_) {
      if (const std::string form = missedForm(key, value); !form.empty()) {
        fault(key, "is " + inQuotes(value) + ", not " + form);
      }
    }
  }

  void checkMentions() {
    std::set<std::pair<std::string, std::string>> seen;
    for (const ColumnMention& mention : columnMentions(options_)) {
      const std::string names = "names " + inQuotes(mention.column);
      const Field* const column = schema_.field(mention.column);
      if (column == nullptr) {
        fault(mention.option, names + ", which is not a column");
      } else if (!hasType(*column, mention.types)) {
        fault(mention.option, names + ", whose type it does not take");
      } else if (!seen.emplace(mention.option, mention.column).second && column->type != "MAP") {
        fault(mention.option, names + " twice");
      } else if (column->isRow() && std::ranges::count(mention.option, '.') > 2 &&
                 mention.option.starts_with("fields")) {
        fault(mention.option, "reaches into the struct " + inQuotes(mention.column));
      } else if (mention.option == "manifest-sort.partition-field" &&
                 !isAmong(schema_.partitionKeys, mention.column)) {
        fault(mention.option, names + ", which is not a partition key");
      }
    }
  }

  void checkClashes() {
    for (const Clash& clash : kClashes) {
      if (!std::ranges::all_of(clash, [this](auto term) { return term.empty() || holds(term); })) {
        continue;
      }
      std::string description;
      for (const std::string_view term : clash) {
        if (!term.empty()) {
          description += (description.empty() ? "Paimon refuses a table " : ", ") + inWords(term);
        }
      }
      const std::string_view first = clash[0].substr(clash[0].starts_with('!') ? 1 : 0);
      faults_.push_back({std::string(first.substr(0, first.find('='))), description});
    }
  }

  void checkBounds() {
    const auto bound = [this](std::string_view keys) {
      std::pair<std::string, double> found;
      for (const std::string& key : partsOf(keys, ' ')) {
        if (const std::string text = word(key); found.first.empty() && !text.empty()) {
          found.first = key;
          std::from_chars(text.data(), text.data() + text.size(), found.second);
        }
      }
      return found;
    };
    for (const auto& [lower, upper] : kBounds) {
      const auto [leastKey, least] = bound(lower);
      const auto [mostKey, most] = bound(upper);
      if (least > most) {
        fault(leastKey, "is above " + inQuotes(mostKey));
      }
    }
  }

  void checkBuckets() {
    std::vector<std::string> keys = columnsListedBy(options_, "bucket-key");
    for (const std::string& key : keys) {
      if (isAmong(schema_.partitionKeys, key) ||
          (!schema_.primaryKeys.empty() && !isAmong(schema_.primaryKeys, key))) {
        fault("bucket-key",
              "names " + inQuotes(key) + ", which is a partition key or outside the primary key");
      }
    }
    if (word("bucket-function.type") != "mod") {
      return;
    }
    if (keys.empty()) {
      keys = schema_.primaryKeys;
      std::erase_if(keys, [this](const auto& key) { return isAmong(schema_.partitionKeys, key); });
    }
    const Field* const only = keys.size() == 1 ? schema_.field(keys[0]) : nullptr;
    if (only == nullptr || !hasType(*only, "int integer bigint")) {
      fault("bucket-function.type", "can be mod only for one bucket key, an INT or a BIGINT");
    }
  }

  void checkFileFormat() {
    const std::string name = word("file.format");
    const TypedNames* const format = rowNaming(kFileFormats, name);
    if (format == nullptr) {
      faults_.push_back({"", "Paimon has no file format " + inQuotes(name) + " without a plugin"});
      return;
    }
    std::size_t storedColumns = 0;
    for (const Field& column : schema_.fields) {
      storedColumns +=
          schema_.isFormatTable() && isAmong(schema_.partitionKeys, column.name) ? 0 : 1;
      if (fieldOfType({column}, format->types) != nullptr ||
          (name == "avro" && !hasAvroNames(column))) {
        faults_.push_back(
            {"", "the file format " + name + " cannot hold " + inQuotes(column.name)});
      }
    }
    if (name == "text" && (!schema_.isFormatTable() || storedColumns != 1)) {
      faults_.push_back({"", "the file format text is for a format table of one column"});
    }
  }

  /// Keys are `file-index.KIND.columns` and `file-index.KIND.COLUMN.SETTING`.
  void checkFileIndexes() {
    for (const auto& [key, value] : options_) {
      const std::vector<std::string> segments = partsOf(key, '.');
      if (isListed("file-index.*.columns", key)) {
        if (columnsListedBy(options_, key).empty()) {
          fault(key, "is for no kind of index that Paimon has");
        }
      } else if (segments.size() == 4 && segments[0] == "file-index") {
        const std::string list = "file-index." + segments[1] + ".columns";
        if (std::ranges::none_of(columnsListedBy(options_, list), [&](const std::string& name) {
              return name == segments[2] || name.starts_with(segments[2] + "[");
            })) {
          fault(key, "is for a column that " + inQuotes(list) + " does not name");
        }
      }
    }
  }

  /// Keys are `fields.ORDERING.sequence-group`, and the values name what those columns order.
  void checkSequenceGroups() {
    if (word("merge-engine") != "partial-update") {
      return;
    }
    for (const auto& [key, value] : options_) {
      if (!key.starts_with("fields") || !key.ends_with("sequence-group")) {
        continue;
      }
      const std::vector<std::string> segments = partsOf(key, '.');
      if (segments.size() != 3 || !isListed("fields.*.sequence-group", key)) {
        fault(key, "is not of the form fields.COLUMNS.sequence-group");
        continue;
      }
      const auto join = [&, &option = key](const std::string& name, std::set<std::string>& role) {
        if (isAmong(schema_.primaryKeys, name) || ordered_.contains(name) ||
            (&role == &ordered_ && ordering_.contains(name))) {
          fault(option, "names " + inQuotes(name) + ", which is in the primary key or in a group");
        }
        role.insert(name);
      };
      for (const std::string& name : partsOf(segments[1], ',')) {
        join(name, ordering_);
      }
      for (const std::string& name : columnsListedBy(options_, key)) {
        join(name, ordered_);
      }
    }
    const std::string removing = "partial-update.remove-record-on-sequence-group";
    for (const std::string& name : columnsListedBy(options_, removing)) {
      if (!ordering_.contains(name)) {
        fault(removing, "names " + inQuotes(name) + ", which orders no sequence group");
      }
    }
  }

  void checkAggregate(const Field& column) {
    const std::string own = "fields." + column.name + ".aggregate-function";
    const std::string key = options_.contains(own) ? own : "fields.default-aggregate-function";
    const std::optional<std::string> function = settingOf(options_, key);
    if (!function) {
      return;
    }
    const bool isSequence = isAmong(columnsListedBy(options_, "sequence.field"), column.name);
    const bool isPartial = word("merge-engine") == "partial-update";
    const bool isApplied = !isAmong(schema_.primaryKeys, column.name) &&
                           (isPartial ? !ordering_.contains(column.name)
                                      : word("merge-engine") == "aggregation" && !isSequence);
    const TypedNames* const aggregate = rowNaming(kAggregates, *function);
    const std::string subject = inQuotes(column.name);
    if (aggregate == nullptr) {
      fault(key, "is " + inQuotes(*function) + ", which is no function of Paimon's");
    } else if (isSequence && key == own) {
      fault(key, "aggregates a sequence field");
    } else if (isApplied && !hasType(column, aggregate->types)) {
      fault(key, "does not take the type of " + subject);
    } else if (isApplied && isPartial && *function != "last_non_null_value" &&
               !ordered_.contains(column.name)) {
      fault(key, "needs a sequence group for " + subject);
    } else if (*function == "nested_partial_update" &&
               !options_.contains("fields." + column.name + ".nested-key")) {
      fault(key, "needs a nested key for " + subject);
    } else if (isApplied && *function == "merge_map_with_keytime" &&
               column.children[1].children.size() < 2) {
      fault(key, "needs a value and a time in each entry of " + subject);
    }
  }

  /// The options that name fields of the structs in an array or a map.
  void checkNestedNames(const Field& column) {
    const std::string prefix = "fields." + column.name + ".";
    for (const char* const suffix : {"nested-key", "nested-sequence-field", "ts-field"}) {
      const auto option = options_.find(prefix + suffix);
      if (option == options_.end()) {
        continue;
      }
      for (const std::string& name : partsOf(option->second, ',')) {
        if (!hasType(column, "array<row> map<*,row>") ||
            std::ranges::count(column.children.back().children, name, &Field::name) == 0) {
          fault(option->first, "names " + inQuotes(name) + ", which is not a field in that column");
        }
      }
    }
    for (const char* const suffix : {"nested-sequence-field", "nested-key-null-strategy"}) {
      if (options_.contains(prefix + suffix) && !options_.contains(prefix + "nested-key")) {
        fault(prefix + suffix, "needs a nested key");
      }
    }
  }

  const TableSchema& schema_;
  const Properties& options_;
  /// The columns that order a sequence group, and those that one orders.
  std::set<std::string> ordering_;
  std::set<std::string> ordered_;
  SchemaFaults faults_;
};

}  // namespace

SchemaFaults optionFaults(const TableSchema& schema) {
  return schema.options.empty() ? SchemaFaults{} : OptionCheck(schema).faults();
}

}  // namespace catspec::warehouse
