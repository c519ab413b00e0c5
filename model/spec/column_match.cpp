#include "catspec/model/spec/column_match.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

constexpr Ways kFolding = way::kLower | way::kUpper;

/// An empty comment or text counts as none.
bool isSameText(const std::optional<std::string>& one, const std::optional<std::string>& other) {
  return one == other || (one.value_or("").empty() && other.value_or("").empty());
}

/// As in `NULL`, `(null)`, `NULL::text` and `CAST(NULL AS INT)`.
bool isNull(const std::string& expression) {
  std::string text = asciiLower(expression);
  std::ranges::replace_if(
      text, [](char byte) { return byte == '(' || byte == ')' || byte == ':'; }, ' ');
  return !text.contains('\'') && (" " + text + " ").contains(" null ");
}

class ColumnMatcher {
 public:
  ColumnMatcher(Inspection& inspection, const ColumnsOf& of) : inspection_(inspection), of_(of) {}

  bool fields(const Columns& expected, const Columns& reported, bool named) {
    if (expected.size() != reported.size()) {
      return differ("has " + show(reported) + ", expected " + show(expected));
    }
    for (std::size_t index = 0; index < expected.size(); ++index) {
      if (named && !isSameName(expected[index].name, reported[index].name)) {
        return differ("has " + show(reported) + ", expected " + show(expected));
      }
      topColumn_ = path_.empty() ? &reported[index] : topColumn_;
      path_.push_back(&expected[index].name);
      if (!field(expected[index], reported[index])) {
        return false;
      }
      path_.pop_back();
    }
    return true;
  }

 private:
  bool isSameName(const std::string& given, const std::string& reported) {
    const Choices& choices = inspection_.choices();
    if (!choices.mayBe(Choice::ColumnCase, kFolding)) {
      return given == reported;
    }
    // Only a table's own columns show the mode; catalogs differ on nested fields and on views.
    const Ways modes = modesReporting(given, reported);
    if (path_.empty() && !mayBeAsGiven() && of_.holder == "table") {
      return inspection_.chose(Choice::ColumnCase, modes);
    }
    return given == reported ||
           (choices.mayBe(Choice::ColumnCase, modes) && inspection_.leanOn(Leniency::IgnoreCase));
  }

  bool field(const Column& expected, const Column& reported) {
    if (!isSameType(expected.type, reported.type)) {
      return differ("is " + show(reported.type) + ", expected " + show(expected.type));
    }
    const bool named = expected.type.kind == DataType::Kind::Struct;
    if (!fields(expected.type.fields, reported.type.fields, named)) {
      return false;
    }
    if (expected.nullable != reported.nullable &&
        !(expected.nullable && isKey(expected) && inspection_.leanOn(Leniency::MakeKeysNotNull))) {
      return differ(reported.nullable ? "is nullable, expected not null"
                                      : "is not null, expected nullable");
    }
    if (!isSameText(expected.comment, reported.comment)) {
      return differ("has the comment " + inQuotes(reported.comment.value_or("")) + ", expected " +
                    inQuotes(expected.comment.value_or("")));
    }
    return details(expected, reported);
  }

  bool details(const Column& expected, const Column& reported) {
    const bool ownDefault = !expected.defaultValue && reported.defaultValue &&
                            isNull(*reported.defaultValue) &&
                            inspection_.leanOn(Leniency::ShowNullDefault);
    if ((!ownDefault && !isSameText(expected.defaultValue, reported.defaultValue)) ||
        !isSameText(expected.generationExpression, reported.generationExpression) ||
        expected.identity != reported.identity) {
      return inspection_.rejectContent(
          Rule::TableKeepsColumnDetails,
          "a column is " + show(Columns{reported}) + ", expected " + show(Columns{expected}));
    }
    if (expected.defaultValue || expected.generationExpression || expected.identity) {
      inspection_.reach(Rule::TableKeepsColumnDetails);
    }
    return true;
  }

  bool isSameType(const DataType& given, const DataType& reported) {
    if (given.kind != DataType::Kind::Atomic || reported.kind != DataType::Kind::Atomic) {
      return given.kind == reported.kind;
    }
    if (given.name != reported.name) {
      return inspection_.mapsType(of_.holder, given.name, reported.name);
    }
    // A wide table has few types, and one look at the profile serves all columns of a type.
    if (!mayBeAsGiven() && std::ranges::find(keptTypes_, given.name) == keptTypes_.end()) {
      keptTypes_.emplace_back(given.name);
      return inspection_.mapsType(of_.holder, given.name, reported.name);
    }
    return true;
  }

  /// A write may answer with what it was given, which shows nothing of what is stored.
  [[nodiscard]] bool mayBeAsGiven() const {
    return of_.fromReply || describe(inspection_.given().call.op).writes;
  }

  [[nodiscard]] bool isKey(const Column& column) const {
    return path_.size() == 1 && of_.primaryKeys != nullptr &&
           std::ranges::find(*of_.primaryKeys, column.name) != of_.primaryKeys->end();
  }

  bool differ(const std::string& how) {
    FieldPath path;
    for (const std::string* step : path_) {
      path.push_back(*step);
    }
    const std::string what =
        path.empty() ? "the " + std::string(of_.holder) : "column " + show(path);
    // The rest of the column shows whether a change went to another of its fields.
    const std::string whole = path_.size() > 1 ? " (all of " + show(FieldPath{path.front()}) +
                                                     " is " + show(topColumn_->type) + ")"
                                               : "";
    return inspection_.rejectContent(of_.rule, what + " " + how + whole);
  }

  Inspection& inspection_;
  const ColumnsOf& of_;
  boost::container::small_vector<const std::string*, 8> path_;
  /// The column at which `path_` starts, as it was reported.
  const Column* topColumn_ = nullptr;
  /// The types that have been reported as they were given.
  boost::container::small_vector<std::string_view, 8> keptTypes_;
};

}  // namespace

bool matchColumns(Inspection& inspection, const Columns& expected, const Columns& reported,
                  const ColumnsOf& of) {
  inspection.reach(of.rule);
  return ColumnMatcher(inspection, of).fields(expected, reported, true);
}

bool mayBeSameField(const Choices& choices, const FieldPath& one, const FieldPath& other) {
  return one == other || (choices.mayBe(Choice::ColumnCase, way::kInsensitive) &&
                          std::ranges::equal(one, other, areTwins));
}

}  // namespace catspec::spec
