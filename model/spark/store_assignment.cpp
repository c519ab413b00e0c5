#include "catspec/model/spark/store_assignment.h"

#include <utf8proc.h>

#include <algorithm>

#include "catspec/model/spec/types.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"

namespace catspec {
namespace {

bool isNumeric(std::string_view type) {
  return digitsOf(type) || type == "float" || type == "double";
}
bool hasDate(std::string_view type) { return type == "date" || type.starts_with("timestamp"); }

bool isTimeOfDay(std::string_view type) { return type.starts_with("time("); }

/// The letters as Java's `equalsIgnoreCase` compares them. A byte that is not UTF-8 is itself.
std::vector<utf8proc_int32_t> caselessLetters(std::string_view name) {
  std::vector<utf8proc_int32_t> letters;
  while (!name.empty()) {
    const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(name.data());
    utf8proc_int32_t letter = 0;
    const auto size = utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(name.size()), &letter);
    letters.push_back(size > 0 ? utf8proc_tolower(utf8proc_toupper(letter)) : -*bytes);
    name.remove_prefix(size > 0 ? size : 1);
  }
  return letters;
}

bool isText(std::string_view type) {
  return type.starts_with("string") || type.starts_with("char(") || type.starts_with("varchar(");
}

std::optional<std::string> fieldsProblem(const Columns& target, const Columns& source,
                                         FieldMatching matching, bool topLevel);

std::optional<std::string> typeProblem(const Column& target, const DataType& source,
                                       FieldMatching matching) {
  const DataType& type = target.type;
  if (source.name == "void") {
    return std::nullopt;
  }
  if (type.kind != source.kind ||
      (type.kind == DataType::Kind::Atomic && !canStoreAssign(source.name, type.name))) {
    return show(source) + " cannot be cast to " + show(type) + " for " + inQuotes(target.name);
  }
  if (type.kind == DataType::Kind::Struct) {
    return fieldsProblem(type.fields, source.fields, matching, false);
  }
  for (std::size_t part = 0; part < type.fields.size(); ++part) {
    if (auto problem = typeProblem(type.fields[part], source.fields[part].type, matching)) {
      return problem;
    }
  }
  return std::nullopt;
}

std::optional<std::string> fieldsProblem(const Columns& target, const Columns& source,
                                         FieldMatching matching, bool topLevel) {
  for (const Column& field : source) {
    const Column* const place = matching.counterpart(field, source, target);
    if (place == nullptr) {
      return "the table has no place for " + inQuotes(field.name);
    }
    if (matching.counterpart(*place, target, source) != &field) {
      return "the write has several fields for " + inQuotes(place->name);
    }
  }
  for (const Column& field : target) {
    const Column* const value = matching.counterpart(field, target, source);
    if (value == nullptr) {
      if (!topLevel || !matching.byName || !(field.nullable || field.defaultValue)) {
        return "the write has nothing for " + inQuotes(field.name);
      }
    } else if (auto problem = typeProblem(field, value->type, matching)) {
      return problem;
    }
  }
  return std::nullopt;
}

}  // namespace

bool FieldMatching::sameName(std::string_view one, std::string_view other) const {
  if (one == other || caseSensitive) {
    return one == other;
  }
  const auto isAscii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  return std::ranges::all_of(one, isAscii) && std::ranges::all_of(other, isAscii)
             ? one.size() == other.size() && asciiLower(one) == asciiLower(other)
             : caselessLetters(one) == caselessLetters(other);
}

const Column* FieldMatching::counterpart(const Column& field, const Columns& own,
                                         const Columns& others) const {
  if (!byName) {
    const auto index = static_cast<std::size_t>(&field - own.data());
    return index < others.size() ? &others[index] : nullptr;
  }
  const auto found = std::ranges::find_if(
      others, [&](const Column& other) { return sameName(other.name, field.name); });
  return found == others.end() ? nullptr : &*found;
}

bool canStoreAssign(std::string_view from, std::string_view to) {
  // No table has a column of Spark's calendar interval, and no write casts one.
  if (from == "interval" || to == "interval") {
    return false;
  }
  return from == to || from == "void" || isText(to) || (isNumeric(from) && isNumeric(to)) ||
         (hasDate(from) && hasDate(to)) || (isTimeOfDay(from) && isTimeOfDay(to));
}

std::optional<std::string> storeAssignmentProblem(const Columns& target, const Columns& source,
                                                  FieldMatching matching) {
  return fieldsProblem(target, source, matching, true);
}

}  // namespace catspec
