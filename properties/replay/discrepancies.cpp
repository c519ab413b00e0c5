#include "catspec/properties/replay/discrepancies.h"

#include <algorithm>
#include <functional>
#include <map>

#include "catspec/model/contract/iceberg/metadata.h"
#include "catspec/model/state/known_properties.h"
#include "catspec/model/state/known_rows.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/replay/adaptation.h"
#include "catspec/properties/replay/engine_types.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec {
namespace {

constexpr std::size_t kMostFactsShown = 3;

/// One part of a result.
struct Fact {
  std::string name;
  /// All that is compared of it.
  std::string value;
  std::string text;
};
using Facts = std::vector<Fact>;

std::string inBrief(std::vector<std::string> texts) {
  std::ranges::sort(texts);
  std::string text;
  for (std::size_t index = 0; index < std::min(texts.size(), kMostFactsShown); ++index) {
    text += (index == 0 ? "" : ", ") + printable(texts[index]);
  }
  return texts.size() > kMostFactsShown
             ? text + " and " + std::to_string(texts.size() - kMostFactsShown) + " more"
             : text;
}

/// A default of null is the same as none.
std::string_view defaultOf(const Column& column) {
  const std::string_view text = column.defaultValue ? *column.defaultValue : std::string_view();
  return areTwins(text, "null") || areTwins(text.substr(0, 10), "cast(null ") ? "" : text;
}

template <typename SameType>
bool isSameColumn(const Column& one, const Column& other, SameType sameType) {
  return one.name == other.name && one.nullable == other.nullable &&
         one.comment.value_or("") == other.comment.value_or("") &&
         one.generationExpression.value_or("") == other.generationExpression.value_or("") &&
         one.identity == other.identity && defaultOf(one) == defaultOf(other) &&
         one.type.kind == other.type.kind &&
         (one.type.name == other.type.name || sameType(one.type.name, other.type.name)) &&
         std::ranges::equal(one.type.fields, other.type.fields, [&](auto& mine, auto& theirs) {
           return isSameColumn(mine, theirs, sameType);
         });
}

bool areSameColumns(const Column& one, const Column& other) {
  return isSameColumn(one, other, std::equal_to<>());
}

std::string textOfColumn(const Column& column) {
  return inQuotes(column.name) + " " + show(column.type) + (column.nullable ? "" : " not null") +
         (column.comment ? " comment " + inQuotes(*column.comment) : "") +
         (column.defaultValue ? " default " + printable(*column.defaultValue) : "") +
         (column.generationExpression ? " as " + printable(*column.generationExpression) : "") +
         (column.identity ? " identity(" + std::to_string(column.identity->start) + ", " +
                                std::to_string(column.identity->step) + ")"
                          : "");
}

Fact factOf(const std::string& text) { return {text, text, inQuotes(text)}; }
Fact factOf(const Namespace& ns) { return {Key::of(ns).bytes(), "", show(ns)}; }
Fact factOf(const Identifier& ident) { return {Key::of(ident).bytes(), "", show(ident)}; }
Fact factOf(const TableSummary& summary) {
  const std::string kind = summary.tableType.ends_with("VIEW") ? "view " : "table ";
  return {Key::of(summary.ident).bytes(), kind, kind + show(summary.ident)};
}
Fact factOf(const Transform& transform) {
  const std::string text = show(std::vector{transform});
  return {text, "", text};
}
Fact factOf(const Constraint& constraint) {
  return {constraint.name, show(constraint) + constraint.predicate, show(constraint)};
}
Fact factOf(const Row& row) {
  const Row normal = KnownRows().normalized(row);
  std::string cells;
  for (const auto& [field, value] : normal) {
    cells += Key::of(field).bytes() + "=" + value;
  }
  return {cells, "", show(normal)};
}

Facts refsOf(const iceberg::Metadata& metadata) {
  Facts facts;
  for (const auto& [name, ref] : metadata.refs) {
    const std::string value = printable(ref.type) + " at " + std::to_string(ref.snapshotId);
    facts.push_back({name, value, inQuotes(name) + " " + value});
  }
  return facts;
}

/// Compares two results, and collects their discrepancies.
class ResultComparison {
 public:
  explicit ResultComparison(Op op) : op_(op) {}

  std::vector<Discrepancy> take() { return std::move(found_); }

  void operator()(const Table& before, const Table& now) {
    const TableInfo& was = before.info;
    const TableInfo& is = now.info;
    columns(was.columns, is.columns);
    if (!each(Aspect::Transforms, "transforms", was.partitioning, is.partitioning) &&
        was.partitioning != is.partitioning) {
      found_.push_back({Aspect::Transforms, "transforms"});
    }
    each(Aspect::Constraints, "constraints", was.constraints, is.constraints);
    each(Aspect::Constraints, "primary keys", was.primaryKeys, is.primaryKeys);
    (*this)(was.properties, is.properties);
    if (before.metadata && now.metadata && before.metadata->refs != now.metadata->refs) {
      facts(Aspect::History, "branches and tags", refsOf(*before.metadata), refsOf(*now.metadata));
    }
  }
  void operator()(const View& before, const View& now) {
    if (before.queryText != now.queryText) {
      found_.push_back({Aspect::Query, "query text", "query", inQuotes(before.queryText),
                        inQuotes(now.queryText)});
    }
    // The names in the query are resolved there.
    if (!before.currentNamespace.empty() && before.currentNamespace != now.currentNamespace) {
      found_.push_back({Aspect::Query, "default namespaces", "namespace",
                        show(before.currentNamespace), show(now.currentNamespace)});
    }
    columns(before.columns, now.columns);
    (*this)(before.properties, now.properties);
  }
  void operator()(const Properties& before, const Properties& now) {
    for (const auto& [key, value] : before) {
      const auto other = now.find(key);
      property(key, &value, other == now.end() ? nullptr : &other->second);
    }
    for (const auto& [key, value] : now) {
      if (!before.contains(key)) {
        property(key, nullptr, &value);
      }
    }
  }
  void operator()(const Changelog& before, const Changelog& now) {
    columns(before.columns, now.columns);
    if (before.versions && now.versions) {
      counts("numbers of commits", before.versions->size(), now.versions->size());
    }
  }
  void operator()(const std::vector<Snapshot>& before, const std::vector<Snapshot>& now) {
    counts("numbers of snapshots", before.size(), now.size());
  }
  void operator()(const std::vector<std::string>& before, const std::vector<std::string>& now) {
    if (op_ == Op::ListTags) {
      each(Aspect::History, "tags", before, now);
    }
  }
  template <typename Entry>
  void operator()(const std::vector<Entry>& before, const std::vector<Entry>& now) {
    each(Aspect::Existence, "entries", before, now);
  }
  /// A listing of tables that stands in for one of summaries.
  void operator()(const std::vector<TableSummary>& before, const std::vector<Identifier>& now) {
    std::vector<Identifier> tables;
    for (const auto& [ident, type] : before) {
      if (!type.ends_with("VIEW") || std::ranges::count(now, ident) > 0) {
        tables.push_back(ident);
      }
    }
    (*this)(tables, now);
  }
  void operator()(const Table& /*before*/, const View& /*now*/) { kinds("table", "view"); }
  void operator()(const View& /*before*/, const Table& /*now*/) { kinds("view", "table"); }
  template <typename Before, typename Now>
  void operator()(const Before& /*before*/, const Now& /*now*/) {}

  /// Compares in any order. True if they differ.
  template <typename Item>
  bool each(Aspect aspect, std::string_view sort, const std::vector<Item>& before,
            const std::vector<Item>& now) {
    const auto factsOf = [](const std::vector<Item>& items) {
      Facts all;
      for (const Item& item : items) {
        all.push_back(factOf(item));
      }
      return all;
    };
    return before != now && facts(aspect, sort, factsOf(before), factsOf(now));
  }

 private:
  bool facts(Aspect aspect, std::string_view sort, const Facts& before, const Facts& now) {
    const std::size_t known = found_.size();
    std::multimap<std::string_view, const Fact*> unmatched;
    for (const Fact& fact : now) {
      unmatched.emplace(fact.name, &fact);
    }
    for (const Fact& fact : before) {
      const auto match = unmatched.extract(fact.name);
      if (!match || match.mapped()->value != fact.value) {
        found_.push_back({aspect, sort, fact.name, fact.text, match ? match.mapped()->text : ""});
      }
    }
    for (const auto& [name, fact] : unmatched) {
      found_.push_back({aspect, sort, fact->name, "", fact->text});
    }
    return found_.size() > known;
  }

  void counts(std::string_view sort, std::size_t before, std::size_t now) {
    if (before != now) {
      found_.push_back(
          {Aspect::History, sort, "count", std::to_string(before), std::to_string(now)});
    }
  }

  void kinds(const char* before, const char* now) {
    found_.push_back({Aspect::Query, "kinds", "kind", before, now});
  }

  void columns(const Columns& before, const Columns& now) {
    if (std::ranges::equal(before, now, areSameColumns)) {
      return;
    }
    std::multimap<std::string_view, const Column*> unmatched;
    for (const Column& column : now) {
      unmatched.emplace(column.name, &column);
    }
    const Column* previous = nullptr;
    bool isReordered = false;
    for (const Column& was : before) {
      const auto match = unmatched.extract(was.name);
      const Column* const is = match ? match.mapped() : nullptr;
      if (is == nullptr) {
        found_.push_back({Aspect::ColumnSet, "columns", was.name, textOfColumn(was), ""});
        continue;
      }
      isReordered = isReordered || (previous != nullptr && is < previous);
      previous = is;
      if (!areSameColumns(was, *is)) {
        found_.push_back({Aspect::ColumnSet, "columns", was.name, textOfColumn(was),
                          textOfColumn(*is), isSameColumn(was, *is, isStoredAs),
                          isSameColumn(*is, was, isStoredAs)});
      }
    }
    for (const auto& [name, column] : unmatched) {
      found_.push_back({Aspect::ColumnSet, "columns", column->name, "", textOfColumn(*column)});
    }
    if (isReordered) {
      found_.push_back({Aspect::ColumnOrder, "columns"});
    }
  }

  void property(const std::string& key, const std::string* before, const std::string* now) {
    static const Profile kAnyCatalog;
    const auto isNone = [&key](const std::string* value) {
      return value == nullptr || (key == kCommentKey && value->empty());
    };
    if ((isNone(before) && isNone(now)) ||
        (before != nullptr && now != nullptr && *before == *now) ||
        (key != kCommentKey && !isOrdinaryKey(key, kAnyCatalog))) {
      return;
    }
    bool isCompared = true;
    const auto textOf = [&](const std::string* value) {
      if (value == nullptr) {
        return std::string();
      }
      Properties masked{{key, *value}};
      Secrets secrets;
      maskSecrets(masked, secrets);
      isCompared = isCompared && !staysBehind(key, masked.begin()->second);
      return inQuotes(key) + " = " + inQuotes(*value);
    };
    Discrepancy discrepancy{Aspect::PropertySet, "properties", key, textOf(before), textOf(now)};
    if (isCompared) {
      found_.push_back(std::move(discrepancy));
    }
  }

  Op op_;
  std::vector<Discrepancy> found_;
};

}  // namespace

std::vector<Discrepancy> discrepanciesBetween(const Step& recorded, const Reply& now) {
  const Op op = recorded.call.op;
  ResultComparison comparison(op);
  if (op == Op::ReadRows && recorded.call.projection == Projection()) {
    comparison.each(Aspect::History, "rows", recorded.reply->rows, now.rows);
  } else if (op != Op::GetOptions && op != Op::ListFiles) {
    std::visit(comparison, recorded.reply->value, now.value);
  }
  return comparison.take();
}

std::string describeDiscrepancies(const std::vector<Discrepancy>& discrepancies) {
  const std::string sort(discrepancies.front().sort);
  std::vector<std::string> lost;
  std::vector<std::string> gained;
  for (const Discrepancy& it : discrepancies) {
    if (it.sort == sort && !it.before.empty()) {
      lost.push_back(it.before);
    }
    if (it.sort == sort && !it.now.empty()) {
      gained.push_back(it.now);
    }
  }
  if (lost.empty() && gained.empty()) {
    return "has its " + sort + " in another order";
  }
  return "has other " + sort + ": " + (lost.empty() ? "" : "no longer " + inBrief(lost)) +
         (lost.empty() || gained.empty() ? "" : "; ") +
         (gained.empty() ? "" : "now " + inBrief(gained));
}

}  // namespace catspec
