// Typed reading of a JSON document, with errors that say where.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/cli/reports/files/json_file.h"
#include "catspec/traces/codec/json_tree.h"

namespace catspec::cli {

/// A value and the way to it. It points into the document. Whatever does not fit throws
/// FormatError as `FILE: findings[2].rule: cause`.
class JsonPlace {
 public:
  JsonPlace(const Json& document, std::string file) : value_(document, std::move(file)) {}

  /// A member that must be there.
  JsonPlace operator[](const std::string& key) const;
  /// A member that may be missing or null.
  [[nodiscard]] std::optional<JsonPlace> find(const std::string& key) const;

  [[nodiscard]] std::vector<JsonPlace> items() const;
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] std::vector<std::uint64_t> counts() const;
  [[nodiscard]] bool flag() const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Value : JsonReader<Value, NlohmannTree<Json>> {
    Value(const Json& document, std::string name) : JsonReader(document), file(std::move(name)) {}
    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void failExpecting(std::string_view expected) const;

    std::string file;
  };

  explicit JsonPlace(Value value) : value_(std::move(value)) {}

  Value value_;
};

}  // namespace catspec::cli
