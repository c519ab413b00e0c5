#include "catspec/cli/reports/files/json_place.h"

#include "catspec/model/text.h"
#include "catspec/traces/codec/format_error.h"

namespace catspec::cli {

JsonPlace JsonPlace::operator[](const std::string& key) const {
  std::optional<JsonPlace> member = find(key);
  if (!member) {
    fail(inQuotes(key) + " is missing");
  }
  return std::move(*member);
}

std::optional<JsonPlace> JsonPlace::find(const std::string& key) const {
  const Value member = value_.expect(JsonKind::Object)[key];
  return member.isNull() ? std::nullopt : std::optional(JsonPlace(member));
}

std::vector<JsonPlace> JsonPlace::items() const {
  std::vector<JsonPlace> all;
  for (const Value& item : value_.expect(JsonKind::Array).elements()) {
    all.push_back(JsonPlace(item));
  }
  return all;
}

std::vector<std::string> JsonPlace::keys() const {
  std::vector<std::string> all;
  for (const Value& member : value_.expect(JsonKind::Object).members()) {
    all.emplace_back(member.key());
  }
  return all;
}

std::string JsonPlace::text() const { return std::string(value_.string()); }

std::vector<std::string> JsonPlace::texts() const { return value_.strings(); }

std::uint64_t JsonPlace::count() const {
  if (!value_.node().is_number_unsigned()) {
    value_.failExpecting("a whole number that is not negative");
  }
  return value_.node().get<std::uint64_t>();
}

std::vector<std::uint64_t> JsonPlace::counts() const {
  std::vector<std::uint64_t> all;
  for (const JsonPlace& item : items()) {
    all.push_back(item.count());
  }
  return all;
}

bool JsonPlace::flag() const { return value_.boolean(); }

void JsonPlace::fail(const std::string& cause) const { value_.fail(cause); }

void JsonPlace::Value::fail(const std::string& cause) const {
  const std::string place = path();
  throw FormatError(file + ": " + (place.empty() ? "" : place + ": ") + cause);
}

void JsonPlace::Value::failExpecting(std::string_view expected) const {
  fail("it must be " + std::string(expected));
}

}  // namespace catspec::cli
