// Typed reading of parsed JSON, with errors that name the place. It is the same for every tree:
// json_document.h applies it to traces and the protocol, and json_tree.h to nlohmann's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/format_error.h"

namespace catspec {

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// A value in a tree, or a key that an object lacks. A missing key reads as null, and null as an
/// empty array or object. Each accessor throws FormatError, with the value's path, if the value is
/// of another kind.
///
/// `Value` is the class that derives from this one. It may declare a `failExpecting` of its own, to
/// throw something else. `Tree` tells a node's kind and content, and a `Tree::Node` has `begin`,
/// `end` and `find` as nlohmann's has.
template <typename Value, typename Tree>
class JsonReader {
 public:
  using Node = typename Tree::Node;
  class Children;

  [[nodiscard]] JsonKind kind() const { return exists_ ? Tree::kind(*node_) : JsonKind::Null; }
  [[nodiscard]] bool is(JsonKind other) const { return kind() == other; }
  [[nodiscard]] bool isNull() const { return is(JsonKind::Null); }
  /// False for a missing key, and true for one whose value is null.
  [[nodiscard]] bool exists() const { return exists_; }
  /// The key of a member of an object.
  [[nodiscard]] std::string_view key() const { return key_; }
  /// The value in its tree; for a missing key, the object that lacks it.
  [[nodiscard]] const Node& node() const { return *node_; }

  /// This value, after checking that it is of the kind `wanted`.
  Value expect(JsonKind wanted) const {
    if (!is(wanted)) {
      self().failExpecting(wanted == JsonKind::Boolean ? "true or false" : nameOfKind(wanted));
    }
    return self();
  }

  /// A member of an object. `name` outlives the result if there is no such member.
  Value operator[](std::string_view name) const {
    if (!isNull()) {
      if (const auto found = expect(JsonKind::Object).node_->find(name); found != node_->end()) {
        return at(*found, found.key());
      }
    }
    Value missing = at(*node_, exists_ ? name : key_);
    missing.exists_ = false;
    return missing;
  }
  [[nodiscard]] Children elements() const { return childrenOf(JsonKind::Array); }
  [[nodiscard]] Children members() const { return childrenOf(JsonKind::Object); }

  [[nodiscard]] std::string_view string() const {
    return Tree::string(*expect(JsonKind::String).node_);
  }
  [[nodiscard]] std::optional<std::string> optionalString() const {
    return isNull() ? std::nullopt : std::optional<std::string>(string());
  }
  [[nodiscard]] bool boolean() const { return Tree::boolean(*expect(JsonKind::Boolean).node_); }
  [[nodiscard]] bool booleanOr(bool fallback) const { return isNull() ? fallback : boolean(); }
  /// A whole number, in any spelling that `Tree` takes for one.
  [[nodiscard]] std::int64_t integer() const {
    const std::optional<std::int64_t> whole = isNull() ? std::nullopt : Tree::integer(*node_);
    if (!whole) {
      self().failExpecting("a whole number of 64 bits");
    }
    return *whole;
  }
  [[nodiscard]] std::optional<std::int64_t> optionalInteger() const {
    return isNull() ? std::nullopt : std::optional(integer());
  }

  /// An array of strings, which must be there.
  [[nodiscard]] std::vector<std::string> strings() const {
    std::vector<std::string> all;
    for (const Value& element : expect(JsonKind::Array).elements()) {
      all.emplace_back(element.string());
    }
    return all;
  }
  /// An object of strings, which must be there.
  [[nodiscard]] std::map<std::string, std::string> stringMap() const {
    std::map<std::string, std::string> all;
    for (const Value& member : expect(JsonKind::Object).members()) {
      all.emplace(member.key(), member.string());
    }
    return all;
  }

  /// Where the value is, such as `table.columns[2].type`; empty for the root.
  [[nodiscard]] std::string path() const {
    const std::string steps = pathTo(node_);
    return exists_ ? steps : steps + (steps.empty() ? "" : ".") + printable(key_, kLongestKey);
  }
  /// The path of any node under the same root; empty if it is not there.
  [[nodiscard]] std::string pathTo(const Node* target) const {
    const std::string steps = stepsTo(target, *root_, 0).value_or("");
    return steps.substr(steps.starts_with('.') ? 1 : 0);
  }

  /// Throws FormatError with the path and `cause`.
  [[noreturn]] void fail(const std::string& cause) const {
    const std::string place = path();
    throw FormatError(place.empty() ? cause : place + ": " + cause);
  }
  /// Throws FormatError that says what was `expected` and what is here.
  [[noreturn]] void failExpecting(std::string_view expected) const {
    const std::string_view found = exists_ ? nameOfKind(kind()) : "no such key";
    fail("expected " + std::string(expected) + ", found " + std::string(found));
  }

 private:
  friend Value;
  static constexpr std::size_t kLongestKey = 60;

  /// Paths start at `root`, which outlives every value that is read from it.
  explicit JsonReader(const Node& root) : root_(&root), node_(&root) {}

  static std::string_view nameOfKind(JsonKind kind) {
    constexpr std::array<std::string_view, 6> kNames{"null",     "a boolean", "a number",
                                                     "a string", "an array",  "an object"};
    return kNames[std::to_underlying(kind)];
  }

  /// A path is searched for when an error needs it, so that reading keeps no record.
  static std::optional<std::string> stepsTo(const Node* target, const Node& from,
                                            std::size_t depth) {
    if (&from == target) {
      return "";
    }
    const bool inObject = Tree::kind(from) == JsonKind::Object;
    if (depth < kMaxJsonDepth && (inObject || Tree::kind(from) == JsonKind::Array)) {
      std::size_t index = 0;
      for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        if (const auto rest = stepsTo(target, *child, depth + 1)) {
          return inObject ? "." + printable(child.key(), kLongestKey) + *rest
                          : "[" + std::to_string(index) + "]" + *rest;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] const Value& self() const { return static_cast<const Value&>(*this); }

  [[nodiscard]] Value at(const Node& inner, std::string_view name) const {
    Value value = self();
    value.node_ = &inner;
    value.key_ = name;
    return value;
  }

  [[nodiscard]] Children childrenOf(JsonKind container) const {
    return Children(isNull() ? self() : expect(container));
  }

  const Node* root_;
  const Node* node_;
  std::string_view key_;
  bool exists_ = true;
};

/// The elements of an array or the members of an object, in order. It is its own iterator.
template <typename Value, typename Tree>
class JsonReader<Value, Tree>::Children {
 public:
  using Position = decltype(std::declval<const Node&>().begin());

  /// A null `container` has none.
  explicit Children(Value container)
      : container_(std::move(container)),
        next_(container_.isNull() ? container_.node_->end() : container_.node_->begin()),
        end_(container_.node_->end()),
        hasKeys_(container_.is(JsonKind::Object)) {}
  /// For a JsonDocument: `first` and its siblings before the node with the index `end`.
  [[deprecated]] Children(Value first, std::uint32_t end)
      : container_(std::move(first)), next_{container_.node_}, end_{container_.root_ + end} {}

  [[nodiscard]] Children begin() const { return *this; }
  [[nodiscard]] std::nullptr_t end() const { return nullptr; }
  bool operator==(std::nullptr_t) const { return next_ == end_; }
  Value operator*() const {
    return container_.at(*next_, hasKeys_ ? std::string_view(next_.key()) : "");
  }
  void operator++() { ++next_; }

  [[nodiscard]] std::size_t count() const {
    std::size_t total = 0;
    for (Children rest = *this; rest != nullptr; ++rest) {
      ++total;
    }
    return total;
  }

 private:
  Value container_;
  Position next_;
  Position end_;
  bool hasKeys_ = true;
};

}  // namespace catspec
