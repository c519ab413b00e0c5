// The mark that tells one run's objects from everything else in a catalog.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace catspec {

/// Ten characters of `[a-z0-9]`: `cs`, six random ones, and two that check them.
class RunId {
 public:
  /// A new one. It does not come from the seed, so runs never meet each other's leftovers.
  static RunId fresh();
  /// Reads an id as `text` gives it.
  static std::optional<RunId> parse(std::string_view text);
  /// The run whose prefix a name starts with, in any letter case.
  static std::optional<RunId> owning(std::string_view name);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// The prefix of one sequence of the run: the id, the sequence's number, and `_`.
  [[nodiscard]] std::string prefix(std::uint64_t sequence) const;

  bool operator==(const RunId&) const = default;

 private:
  explicit RunId(std::string text) : text_(std::move(text)) {}

  std::string text_;
};

}  // namespace catspec
