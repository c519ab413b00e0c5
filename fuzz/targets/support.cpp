#include "support.h"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/json_document.h"

namespace catspec::fuzz {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  fs::path path;

  ScratchFolder() {
    std::string name = fs::temp_directory_path() / "catspec-fuzz-XXXXXX";
    require(mkdtemp(name.data()) != nullptr, "a scratch folder can be made", name);
    path = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

void requireSameJson(JsonValue ours, std::string_view text) {
  const auto theirs = nlohmann::json::parse(text, nullptr, false);
  require(!theirs.is_discarded(), "what the codec takes for JSON is JSON", text);
  require(nlohmann::json::parse(ours.compact()) == theirs, "the codec reads JSON as nlohmann does",
          text);
}

}  // namespace

void require(bool holds, std::string_view claim, std::string_view evidence) {
  if (!holds) {
    std::cerr << "catspec: it does not hold that " << claim << "\n  " << printable(evidence, 4000)
              << '\n';
    std::abort();
  }
}

void requireEqual(std::string_view one, std::string_view other, std::string_view claim) {
  if (one != other) {
    require(false, claim, std::string(one) + "  <>  " + std::string(other));
  }
}

void requirePrintable(std::string_view text) {
  require(printable(text, text.size()) == text, "a message is safe to print", text);
}

void requireAgreementOnJson(std::string_view text) {
  JsonDocument document;
  std::string_view start = text;
  if (const auto first = document.parseFirst(start)) {
    requireSameJson(*first, start);
  }
  try {
    requireSameJson(document.parse(text), text);
  } catch (const FormatError& error) {
    requirePrintable(error.what());
    // RapidJSON refuses any exponent past 308, even that of a zero.
    const std::string_view cause = error.what();
    const bool beyondOurLimits = cause.contains("than the limit") || cause.contains("too big");
    require(beyondOurLimits || !isJson(text), "the codec takes all JSON", text);
  }
}

bool isUtf8(std::string_view text) {
  while (const std::size_t length = utf8Length(text)) {
    text.remove_prefix(length);
  }
  return text.empty();
}

// nlohmann takes a NUL for the end of the text.
bool isJson(std::string_view text) { return !text.contains('\0') && nlohmann::json::accept(text); }

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

const fs::path& emptyScratchFolder() {
  static const ScratchFolder folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path)) {
    fs::remove_all(entry.path());
  }
  return folder.path;
}

std::string contentOf(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

void writeFile(const fs::path& file, std::string_view content) {
  fs::create_directories(file.parent_path());
  std::ofstream out(file, std::ios::binary);
  require(static_cast<bool>(out << content << std::flush), "a scratch file can be written",
          file.string());
}

}  // namespace catspec::fuzz
