#include "catspec/properties/causes/features.h"

#include <algorithm>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/rules/profile.h"
#include "catspec/model/state/known_properties.h"

namespace catspec {
namespace {

constexpr std::size_t kLongName = 16;
constexpr std::size_t kLongValue = 32;
constexpr std::size_t kManyColumns = 8;

class FeatureCounter {
 public:
  explicit FeatureCounter(Features& features) : features_(features) {}

  void count(const Call& call) {
    for (const Properties* each :
         {&call.properties, &call.table.properties, &call.view.properties}) {
      for (const auto& [key, value] : *each) {
        countProperty(key, value);
      }
    }
    count(call.table);
    count(call.view);
    for (const Change& change : call.changes) {
      count(change);
    }
  }

  [[nodiscard]] const std::set<std::string>& marksOfColumns() const { return marksOfColumns_; }

 private:
  void countColumnName(const std::string& name) {
    std::set<std::string> marks = marksOf(name);
    add(std::string(name.starts_with('_')                         ? kUnderscoreColumnFeature
                    : marks == std::set<std::string>{"a capital"} ? kCapitalColumnFeature
                                                                  : kColumnNameFeature),
        !marks.empty());
    marksOfColumns_.merge(marks);
  }

  void add(const std::string& feature, bool isPresent = true) {
    if (isPresent) {
      ++features_[feature];
    }
  }

  void countProperty(const std::string& key, const std::string& value) {
    static const Profile kAnyCatalog;
    add(std::string(kPropertyFeature));
    const bool ordinary = isOrdinaryKey(key, kAnyCatalog);
    add("the property " + key, !ordinary);
    add("a key with a dot or a hyphen", ordinary && isSpelledLikeASetting(key));
    add("a blank value", value.find_first_not_of(' ') == std::string::npos);
    add("a long key", key.size() > kLongValue);
    add("a long value", value.size() > kLongValue);
  }

  void count(const DataType& type) {
    if (type.kind == DataType::Kind::Atomic) {
      add(std::string(kTypeFeature) + " " + type.name.substr(0, type.name.find('(')),
          !type.name.empty() && type.name != "integer");
    }
    add(std::string(kNestingFeature), type.kind != DataType::Kind::Atomic);
    add("an array", type.kind == DataType::Kind::Array);
    add("a map", type.kind == DataType::Kind::Map);
    for (const Column& field : type.fields) {
      if (type.kind == DataType::Kind::Struct) {
        count(field);
      } else {
        add("a not-null field", !field.nullable && field.name != "key");
        count(field.type);
      }
    }
  }

  void count(const Column& column) {
    countColumnName(column.name);
    add("a not-null field", !column.nullable);
    add("a column comment", column.comment.has_value());
    add(std::string(kDefaultFeature), column.defaultValue.has_value());
    add("a generated column", column.generationExpression.has_value());
    add("an identity column", column.identity.has_value());
    count(column.type);
  }

  void count(const Columns& columns) {
    add("many columns", columns.size() > kManyColumns);
    for (const Column& column : columns) {
      count(column);
    }
  }

  void count(const Constraint& constraint) {
    add("a constraint");
    add("a constraint that is relied on", constraint.rely);
  }

  void count(const TableInfo& table) {
    count(table.columns);
    add("partitioning", !table.partitioning.empty());
    add("several transforms", table.partitioning.size() > 1);
    for (const Transform& transform : table.partitioning) {
      add("the transform " + transform.name, transform.name != "identity");
    }
    for (const Constraint& constraint : table.constraints) {
      count(constraint);
    }
    add("a primary key", !table.primaryKeys.empty());
  }

  void count(const View& view) {
    count(view.columns);
    add("a view's current catalog", !view.currentCatalog.empty());
    add("a view's current namespace", !view.currentNamespace.empty());
    add("a view's SQL settings", !view.sqlConfigs.empty());
    add("a view's schema mode", !view.schemaMode.empty());
    add("a view's query column names", !view.queryColumnNames.empty());
    add("a view's dependencies", !view.viewDependencies.empty());
  }

  void count(const Change& change) {
    if (change.kind == ChangeKind::SetProperty) {
      countProperty(change.key, change.value);
    } else if (change.kind == ChangeKind::AddColumn) {
      count(Column{change.field.empty() ? "x" : change.field.back(), change.type, change.nullable,
                   change.comment, change.defaultValue});
    }
    add("partitioning", change.kind == ChangeKind::ClusterBy && !change.columns.empty());
    if (!change.newName.empty()) {
      countColumnName(change.newName);
    }
    if (change.constraint) {
      count(*change.constraint);
    }
  }

  Features& features_;
  std::set<std::string> marksOfColumns_;
};

}  // namespace

std::set<std::string> marksOf(std::string_view name) {
  std::set<std::string> marks;
  if (isPlain(name)) {
    return marks;
  }
  // The underscore of `t$branch_b` is Paimon's spelling, and no choice of the name's.
  const std::size_t branch = name.find("$branch_");
  for (const char byte : branch == std::string_view::npos ? name : name.substr(0, branch + 1)) {
    if ((byte & 0x80) != 0) {
      marks.emplace("a character beyond ASCII");
    } else if (byte >= 'A' && byte <= 'Z') {
      marks.emplace("a capital");
    } else if ((byte < 'a' || byte > 'z') && (byte < '0' || byte > '9')) {
      marks.insert(byte < ' ' || byte > '~' ? "a control character"
                                            : std::string{'\'', byte, '\''});
    }
  }
  if (marks.empty()) {
    marks.emplace(name.empty()                                            ? "no letters"
                  : name.size() > kLongName                               ? "very many letters"
                  : name.find_first_of("0123456789") != std::string::npos ? "a digit"
                                                                          : "a reserved word");
  }
  return marks;
}

std::set<std::string> marksOfColumnNames(const Call& call) {
  Features features;
  FeatureCounter counter(features);
  counter.count(call);
  return counter.marksOfColumns();
}

bool hasAll(const Features& features, const Features& wanted) {
  return std::ranges::all_of(wanted, [&](const auto& it) {
    // It may take a second property to show what became of the first.
    const int fewest = it.first == kPropertyFeature ? std::min(it.second, 2) : 1;
    const auto found = features.find(it.first);
    return found != features.end() && found->second >= fewest;
  });
}

int countIn(const Features& features, const Features& wanted) {
  int count = 0;
  for (const auto& [feature, occurrences] : features) {
    count += wanted.contains(feature) ? occurrences : 0;
  }
  return count;
}

void addDefinitionFeatures(const Call& call, Features& features) {
  FeatureCounter(features).count(call);
}

}  // namespace catspec
