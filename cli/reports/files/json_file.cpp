#include "catspec/cli/reports/files/json_file.h"

#include <cerrno>
#include <fstream>

#include "catspec/cli/exit_status.h"
#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/format_error.h"
#include "catspec/traces/files/text_file.h"

namespace catspec::cli {
namespace {

constexpr int kDeepestDocument = 1024;

}  // namespace

Json readJsonFile(const std::filesystem::path& path, std::string_view what, int newestVersion) {
  const auto fail = [&](const std::string& cause) {
    return FormatError(path.string() + ": " + cause);
  };
  const auto limitDepth = [&](int depth, Json::parse_event_t, const Json&) {
    return depth <= kDeepestDocument
               ? true
               : throw fail("it nests more than " + std::to_string(kDeepestDocument) + " deep");
  };
  Json document;
  try {
    document = Json::parse(readTextFile(path), limitDepth);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw fail(printable(message.substr(message.find("] ") + 2), 300));
  }
  if (!document.is_object()) {
    throw fail("a " + std::string(what) + " must be a JSON object");
  }
  const Json version = document.value("catspec", Json(1));
  if (!version.is_number_integer() || version < 1 || version > newestVersion) {
    throw fail("this is version " + printable(version.dump()) + " of the " + std::string(what) +
               " format, and this catspec reads up to version " + std::to_string(newestVersion));
  }
  return document;
}

void writeFile(const std::filesystem::path& path, std::string_view content) {
  const std::filesystem::path draft = path.string() + ".part";
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file) {
    std::filesystem::rename(draft, path, error);
  }
  if (!file || error) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw UsageError("cannot write " + path.string() + ": " + error.message());
  }
}

void writeJsonFile(const std::filesystem::path& path, const Json& document) {
  writeFile(path, document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace catspec::cli
