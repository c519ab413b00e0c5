// The file of accepted deviations that --known reads and --write-known writes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/judge/violation.h"
#include "catspec/properties/causes/harm.h"
#include "catspec/traces/files/trace.h"

namespace catspec::cli {

/// The version of the format that this release writes, and the newest that it reads.
inline constexpr int kKnownFormatVersion = 1;

/// One accepted cause, by the finding that stands for it.
struct KnownDeviation {
  Signature signature;
  std::string reason;
  /// Whether the trace shows it only now and then.
  bool intermittent = false;
  Trace trace;
  /// For the reader only.
  std::string title{};
  /// As it was when it was accepted, if the file says.
  std::optional<Harm> harm{};
  /// The cause's other findings. They have no reason of their own.
  std::vector<KnownDeviation> variants{};

  /// Whether both have one signature and one trace.
  [[nodiscard]] bool repeats(const KnownDeviation& other) const {
    return signature == other.signature && trace.steps == other.trace.steps;
  }
};

struct KnownFile {
  /// For the reader only.
  std::string product;
  Dialect dialect = Dialect::Spark;
  std::vector<KnownDeviation> deviations;
  /// The choices that must not change, in the stored form.
  Properties profile;
  /// The rules that must not turn unsupported.
  RuleSet held;

  /// The first entry with that signature, or null.
  [[nodiscard]] const KnownDeviation* find(const Signature& signature) const;
};

/// `RULE (OP, MISMATCH)`.
std::string labelOf(const Signature& signature);

/// Throws FormatError with the file, the entry and the cause.
KnownFile readKnownFile(const std::filesystem::path& path);

/// Writes a line for each step, rule and choice, so that a change makes a small diff. Throws
/// UsageError, and then leaves the old file.
void writeKnownFile(const std::filesystem::path& path, const KnownFile& known);

}  // namespace catspec::cli
