#include "catspec/impls/warehouse/table_options.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "catspec/impls/warehouse/errors.h"
#include "catspec/impls/warehouse/layout.h"
#include "catspec/impls/warehouse/word_lists.h"
#include "catspec/model/contract/paimon/text.h"

namespace catspec::warehouse {
namespace {

constexpr std::int64_t kMaxInt = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t kMaxPageBytes = 1 << 20;
constexpr char kDigits[] = "0123456789";

/// A form in which Paimon parses values. Each takes the plain spellings only.
struct Form {
  std::string_view description;
  bool (*fits)(const std::string& value);
};

std::int64_t magnitudeOf(std::string_view value) {
  return plainNumber(value.substr(value.starts_with('-') ? 1 : 0)).value_or(-1);
}

bool isDecimal(const std::string& value) {
  const std::vector<std::string> parts = partsOf(value, '.');
  return parts.size() <= 2 && std::ranges::all_of(parts, [](const std::string& part) {
           return !part.empty() && part.find_first_not_of(kDigits) == std::string::npos;
         });
}

/// A number and a unit, which may be left out.
struct Amount {
  explicit Amount(const std::string& value) {
    const std::size_t end = std::min(value.find_first_not_of(kDigits), value.size());
    number = plainNumber(value.substr(0, end)).value_or(-1);
    unit =
        paimon::lowerCase(value.substr(std::min(value.find_first_not_of(' ', end), value.size())));
  }

  /// Negative if there is none.
  std::int64_t number = -1;
  std::string unit;
};

/// Negative if it is no size.
std::int64_t bytesIn(const std::string& value) {
  constexpr auto kUnits = std::to_array<std::string_view>(
      {"b bytes", "k kb kibibytes", "m mb mebibytes", "g gb gibibytes", "t tb tebibytes"});
  const Amount size(value);
  std::int64_t scale = 1;
  for (const std::string_view units : kUnits) {
    if (size.unit.empty() || isListed(units, size.unit)) {
      return size.number <= std::numeric_limits<std::int64_t>::max() / scale ? size.number * scale
                                                                             : -1;
    }
    scale *= 1024;
  }
  return -1;
}

bool isDuration(const std::string& value) {
  const Amount time(value);
  return time.number >= 0 && time.number <= kMaxInt &&
         (time.unit.empty() ||
          isListed("d day days h hour hours m min minute minutes s sec secs second seconds ms "
                   "milli millis millisecond milliseconds",
                   time.unit));
}

bool isStatisticsMode(const std::string& value) {
  constexpr std::string_view kStart = "truncate(";
  const std::string mode = paimon::lowerCase(value);
  if (!mode.starts_with(kStart) || !mode.ends_with(')')) {
    return isListed("none counts full", mode);
  }
  const auto length = plainNumber(mode.substr(kStart.size(), mode.size() - kStart.size() - 1));
  return length > 0 && length <= kMaxInt;
}

bool isPerLevel(const std::string& value) {
  return std::ranges::all_of(partsOf(value, ','), [](const std::string& entry) {
    const std::vector<std::string> parts = partsOf(entry, ':');
    return parts.size() == 2 && plainNumber(parts[0]).value_or(kMaxInt) < kMaxInt &&
           !parts[1].empty();
  });
}

constexpr Form kBoolean{"true or false", [](const std::string& value) {
                          return isListed("true false", paimon::lowerCase(value));
                        }};
constexpr Form kCount{"a positive integer of 32 bits", [](const std::string& value) {
                        return plainNumber(value) > 0 && plainNumber(value) <= kMaxInt;
                      }};
constexpr Form kSeveral{"an integer above 1", [](const std::string& value) {
                          return kCount.fits(value) && value != "1";
                        }};
constexpr Form kBuckets{"a count, -1 or -2", [](const std::string& value) {
                          return isListed("-1 -2", value) || kCount.fits(value);
                        }};
constexpr Form kInteger{"an integer of 32 bits", [](const std::string& value) {
                          return magnitudeOf(value) >= 0 && magnitudeOf(value) <= kMaxInt;
                        }};
constexpr Form kLongCount{"a positive integer",
                          [](const std::string& value) { return plainNumber(value) > 0; }};
constexpr Form kLong{"an integer",
                     [](const std::string& value) { return magnitudeOf(value) >= 0; }};
constexpr Form kNumber{"a decimal number", isDecimal};
constexpr Form kRatio{"a number from 0 to 1", [](const std::string& value) {
                        return isDecimal(value) &&
                               (value.starts_with("0.") || isListed("0 1 1.0", value));
                      }};
constexpr Form kDirectory{"the name of one directory", [](const std::string& value) {
                            return isUsable(NameKind::File, value) && !value.contains(':') &&
                                   !isListed("branch manifest schema snapshot tag", value);
                          }};
constexpr Form kSize{"a size such as 128 mb",
                     [](const std::string& value) { return bytesIn(value) >= 0; }};
constexpr Form kPage{"a power of two from 1 kb to 1 mb", [](const std::string& value) {
                       const std::int64_t bytes = bytesIn(value);
                       return bytes >= 1024 && bytes <= kMaxPageBytes &&
                              std::has_single_bit(static_cast<std::uint64_t>(bytes));
                     }};
constexpr Form kBuffer{"a size of 3 mb or more", [](const std::string& value) {
                         return bytesIn(value) >= 3 * kMaxPageBytes;
                       }};
constexpr Form kDuration{"a duration such as 10 min", isDuration};
constexpr Form kStatistics{"none, counts, full or truncate(N)", isStatisticsMode};
constexpr Form kPerLevel{"a list of LEVEL:VALUE", isPerLevel};

/// A row of table_options.def, of which one member beside `keys` is set.
struct OptionRow {
  std::string_view keys;
  std::string_view withheldBecause;
  const Form* form = nullptr;
  std::string_view choices;
};

constexpr auto kOptionRows = std::to_array<OptionRow>({
#define WITHHELD(why, list) {.keys = (list), .withheldBecause = (why)},
#define FORM(name, list) {.keys = (list), .form = &k##name},
#define CHOICE(words, list) {.keys = (list), .choices = (words)},
#include "catspec/impls/warehouse/table_options.def"
#undef WITHHELD
#undef FORM
#undef CHOICE
});

struct KeyedText {
  std::string_view key;
  std::string_view text;
};

/// The keys that Paimon falls back to, in its order.
constexpr auto kFormerKeys = std::to_array<KeyedText>({
    {"clustering.columns", "sink.clustering.by-columns"},
    {"clustering.strategy", "sink.clustering.strategy"},
    {"commit.last-safe-snapshot", "commit.strict-mode.last-safe-snapshot"},
    {"file-operation.thread-num", "delete-file.thread-num"},
    {"ignore-delete", "first-row.ignore-delete"},
    {"ignore-delete", "deduplicate.ignore-delete"},
    {"ignore-delete", "partial-update.ignore-delete"},
    {"lookup-wait", "changelog-producer.lookup-wait"},
    {"snapshot.clean-empty-directories", "snapshot.expire.clean-empty-directories"},
    {"write-only", "write.compaction-skip"},
    {"write.batch-size", "orc.write.batch-size"},
});

/// A boolean that is not here is false by default, or nothing depends on it.
constexpr auto kDefaults = std::to_array<KeyedText>({
    {"bucket", "-1"},
    {"bucket-append-ordered", "true"},
    {"bucket-function.type", "default"},
    {"changelog-producer", "none"},
    {"file.format", "parquet"},
    {"merge-engine", "deduplicate"},
    {"metadata.iceberg.storage", "disabled"},
    {"snapshot.num-retained.max", "2147483647"},
    {"snapshot.num-retained.min", "10"},
    {"type", "table"},
    {"variant.shredding.adaptive.retentionRatio", "0.05"},
    {"variant.shredding.minFieldCardinalityRatio", "0.1"},
});

/// Paimon's immutable options. Then two that it lets change, for a user who rewrites the rows.
constexpr std::string_view kFixedByRows =
    "aggregation.remove-record-on-delete blob-descriptor-field blob-field blob-view-field "
    "blob.stored-descriptor-fields bucket-function.type bucket-key data-evolution.enabled "
    "data-file.path-directory dynamic-bucket.initial-buckets force-lookup "
    "index-file-in-data-file-dir merge-engine partial-update.remove-record-on-delete "
    "partial-update.remove-record-on-sequence-group partition pk-clustering-override primary-key "
    "primary-key.nullable row-tracking.enabled rowkind.field sequence.snapshot-ordering type "
    "video-frame-field "
    "bucket sequence.field";

/// Paimon lets these change, but they name the directories in which it looks for the rows.
constexpr std::string_view kFixedByPaths = "partition.default-name partition.legacy-name";

std::string presentKey(const std::string& key) {
  const auto* const former = std::ranges::find(kFormerKeys, key, &KeyedText::text);
  return former == kFormerKeys.end() ? key : std::string(former->key);
}

const OptionRow* rowFor(const std::string& key) {
  const std::string present = presentKey(key);
  const auto* const row = std::ranges::find_if(
      kOptionRows, [&present](const OptionRow& each) { return isListed(each.keys, present); });
  return row == kOptionRows.end() ? nullptr : row;
}

}  // namespace

std::optional<std::string> settingOf(const Properties& options, const std::string& key) {
  if (const auto set = options.find(key); set != options.end()) {
    return set->second;
  }
  for (const auto& [present, former] : kFormerKeys) {
    if (present == key && options.contains(std::string(former))) {
      return options.at(std::string(former));
    }
  }
  const auto* const usual = std::ranges::find(kDefaults, key, &KeyedText::key);
  return usual == kDefaults.end() ? std::nullopt : std::optional(std::string(usual->text));
}

bool isEnabled(const Properties& options, const std::string& key) {
  return paimon::lowerCase(settingOf(options, key).value_or("")) == "true";
}

std::string missedForm(const std::string& key, const std::string& value) {
  const OptionRow* const row = rowFor(key);
  if (row != nullptr && row->form != nullptr && !row->form->fits(value)) {
    return std::string(row->form->description);
  }
  if (row != nullptr && !row->choices.empty() &&
      !isListed(row->choices, paimon::lowerCase(value))) {
    return "one of: " + std::string(row->choices);
  }
  return {};
}

void refuseIfWithheld(const std::string& key) {
  if (const OptionRow* const row = rowFor(key); row != nullptr && !row->withheldBecause.empty()) {
    refuse("option " + inQuotes(key) + " cannot be set: " + std::string(row->withheldBecause));
  }
}

bool changesHowRowsAreStored(const std::string& key, const Properties& before,
                             const Properties& after) {
  const std::string present = presentKey(key);
  if (settingOf(before, present) == settingOf(after, present)) {
    return false;
  }
  const bool wasEnabled = isEnabled(before, present);
  const bool flips = wasEnabled != isEnabled(after, present);
  if (present == "deletion-vectors.enabled") {
    return flips && !isEnabled(before, "deletion-vectors.modifiable");
  }
  if (isListed("ignore-delete ignore-update-before", present)) {
    return flips && wasEnabled;
  }
  if (present == "clustering.columns") {
    return before.contains("pk-clustering-override");
  }
  if (present == "file.format") {
    return paimon::lowerCase(*settingOf(before, "type")) == "format-table";
  }
  return isListed(kFixedByRows, present) || isListed(kFixedByPaths, present);
}

}  // namespace catspec::warehouse
