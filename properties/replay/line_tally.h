// Naming the lines of traces to which something applies, without a sentence for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "catspec/model/state/entry.h"

namespace catspec {

/// What a trace is called in messages.
std::string traceName(const std::filesystem::path& path);

/// Counts lines, and keeps the first `kMostNamed`.
class LineTally {
 public:
  static constexpr std::size_t kMostNamed = 100;

  void add(const std::string& file, Position line);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// `a.jsonl:3, 8, b.jsonl:5 and 2 more`, less the first `skipped` lines.
  [[nodiscard]] std::string text(std::size_t skipped = 0) const;

 private:
  std::vector<std::pair<std::string, Position>> named_;
  std::uint64_t count_ = 0;
};

/// Sentences about lines, one for each topic.
class Remarks {
 public:
  /// The first sentence of a topic stands for all its lines. Without a topic, it is its own.
  void add(const std::string& file, Position line, std::string sentence, std::string topic = {});

  [[nodiscard]] std::uint64_t lines() const;
  /// Adds each to `notes`, as `FILE:LINE: sentence`, with the other lines after it.
  void appendTo(std::vector<std::string>& notes) const;

 private:
  struct Remark {
    std::string topic;
    std::string first;
    LineTally lines;
  };

  std::vector<Remark> remarks_;
};

}  // namespace catspec
