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
  expect(value_->is_object(), "an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) {
    return std::nullopt;
  }
  return inner(*member, (path_.empty() ? "" : ".") + printable(key));
}

std::vector<JsonPlace> JsonPlace::items() const {
  expect(value_->is_array(), "an array");
  std::vector<JsonPlace> all;
  for (const Json& item : *value_) {
    all.push_back(inner(item, "[" + std::to_string(all.size()) + "]"));
  }
  return all;
}

std::vector<std::string> JsonPlace::keys() const {
  expect(value_->is_object(), "an object");
  std::vector<std::string> all;
  for (const auto& member : value_->items()) {
    all.push_back(member.key());
  }
  return all;
}

std::string JsonPlace::text() const {
  expect(value_->is_string(), "a string");
  return value_->get<std::string>();
}

std::vector<std::string> JsonPlace::texts() const {
  std::vector<std::string> all;
  for (const JsonPlace& item : items()) {
    all.push_back(item.text());
  }
  return all;
}

std::uint64_t JsonPlace::count() const {
  expect(value_->is_number_unsigned(), "a whole number that is not negative");
  return value_->get<std::uint64_t>();
}

std::vector<std::uint64_t> JsonPlace::counts() const {
  std::vector<std::uint64_t> all;
  for (const JsonPlace& item : items()) {
    all.push_back(item.count());
  }
  return all;
}

bool JsonPlace::flag() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

void JsonPlace::fail(const std::string& cause) const {
  throw FormatError(file_ + ": " + (path_.empty() ? "" : path_ + ": ") + cause);
}

void JsonPlace::expect(bool fits, std::string_view kind) const {
  if (!fits) {
    fail("it must be " + std::string(kind));
  }
}

JsonPlace JsonPlace::inner(const Json& value, const std::string& step) const {
  JsonPlace place(value, file_);
  place.path_ = path_ + step;
  return place;
}

}  // namespace catspec::cli
