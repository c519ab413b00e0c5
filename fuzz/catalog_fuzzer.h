// Fuzzing a C++ catalog with libFuzzer, guided by its own code's coverage.
// See docs/reference/library.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/spark/catalog_plugin.h"
#include "catspec/properties/check.h"

namespace catspec {

struct FuzzOptions {
  /// Rules whose violations are passed over, as ids or shell globs. The variable CATSPEC_FUZZ_SKIP
  /// adds more, with commas between them.
  std::vector<std::string> skip;
  /// Declared choices, in the stored form. The probe settles the others.
  Properties profile;
  /// The options for `initialize`, and where the calls may work.
  SessionOptions session;
};

/// What came of one input.
struct FuzzRun {
  /// The first violation that is neither advice nor skipped, shrunk.
  std::optional<Finding> finding;
  RuleHits hits{};
};

/// Runs and mutates inputs, each of which is a sequence of calls. It needs nothing of libFuzzer.
///
/// Any bytes are an input: what is no call, or is a call that the contract gives no meaning to, is
/// passed over. The factory is called for each input. It may give a new store each time or another
/// client of one store, since an input works under names of its own and removes them.
class CatalogFuzzer {
 public:
  /// Probes the catalog. Throws TargetError if it cannot be used, or if an option is wrong.
  explicit CatalogFuzzer(CatalogFactory open, FuzzOptions options = {});
  /// Likewise for a factory of a catalog that has Spark's typed interfaces.
  explicit CatalogFuzzer(const std::function<std::unique_ptr<CatalogPlugin>()>& open,
                         FuzzOptions options = {});
  /// Likewise for several catalogs, of which each input picks one.
  explicit CatalogFuzzer(const std::vector<CatalogFactory>& catalogs, FuzzOptions options = {});
  CatalogFuzzer(CatalogFuzzer&&) noexcept;
  CatalogFuzzer& operator=(CatalogFuzzer&&) noexcept;
  ~CatalogFuzzer();

  /// What the probe found, before any input.
  [[nodiscard]] const std::optional<Finding>& probeFinding() const;

  /// Makes the input's calls, reads back all that they left, and judges each reply. Throws
  /// TargetError if the catalog is lost.
  [[nodiscard]] FuzzRun run(std::string_view input) const;

  /// An input of at most `maxSize` bytes that differs a little, or a new one for an input without
  /// calls. The catalog is not asked.
  [[nodiscard]] std::string mutate(std::string_view input, std::size_t maxSize, std::uint64_t seed);
  /// An input of at most `maxSize` bytes with calls of both.
  [[nodiscard]] std::string crossOver(std::string_view input, std::string_view other,
                                      std::size_t maxSize, std::uint64_t seed) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// What CATSPEC_FUZZ_CATALOG forwards libFuzzer's calls to.
namespace fuzz::entry_points {
int initialize(int& argc, char**& argv, const std::function<CatalogFuzzer()>& make);
int testOneInput(const std::uint8_t* data, std::size_t size);
std::size_t mutate(std::uint8_t* data, std::size_t size, std::size_t maxSize, unsigned seed);
std::size_t crossOver(const std::uint8_t* data, std::size_t size, const std::uint8_t* other,
                      std::size_t otherSize, std::uint8_t* out, std::size_t maxSize, unsigned seed);
}  // namespace fuzz::entry_points

}  // namespace catspec

/// Makes a program that is linked with -fsanitize=fuzzer a fuzzer of a catalog. Use it once,
/// outside any namespace, with the arguments of a CatalogFuzzer. A finding is printed and saved as
/// the trace RULE.jsonl in the working directory, and ends the program.
#define CATSPEC_FUZZ_CATALOG(...)                                                               \
  extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {                                \
    return ::catspec::fuzz::entry_points::initialize(                                           \
        *argc, *argv, [] { return ::catspec::CatalogFuzzer(__VA_ARGS__); });                    \
  }                                                                                             \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {           \
    return ::catspec::fuzz::entry_points::testOneInput(data, size);                             \
  }                                                                                             \
  extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,          \
                                                 std::size_t maxSize, unsigned seed) {          \
    return ::catspec::fuzz::entry_points::mutate(data, size, maxSize, seed);                    \
  }                                                                                             \
  extern "C" std::size_t LLVMFuzzerCustomCrossOver(                                             \
      const std::uint8_t* data, std::size_t size, const std::uint8_t* other,                    \
      std::size_t otherSize, std::uint8_t* out, std::size_t maxSize, unsigned seed) {           \
    return ::catspec::fuzz::entry_points::crossOver(data, size, other, otherSize, out, maxSize, \
                                                    seed);                                      \
  }
