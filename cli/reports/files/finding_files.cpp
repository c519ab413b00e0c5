#include "catspec/cli/reports/files/finding_files.h"

#include <algorithm>
#include <set>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/files/json_file.h"

namespace catspec::cli {
namespace {

std::string stemOf(const Report& report, const Finding& finding) {
  const Signature& signature = finding.signature();
  std::string name(describe(signature.rule).id);
  const auto breaksTheRule = [&](const Finding& other) {
    return other.signature().rule == signature.rule;
  };
  if (std::ranges::count_if(report.findings, breaksTheRule) > 1) {
    name += "." + std::string(nameOf(signature.op)) + "." +
            std::string(nameOf(signature.mismatch)) + ordinalOf(report, finding);
  }
  return "findings/" + name;
}

bool isNamedLikeAFinding(const std::filesystem::path& file) {
  const std::filesystem::path stem = file.stem();
  const std::string last = stem.extension();
  const std::size_t dash = last.find('-');
  const bool isNumbered = dash != std::string::npos &&
                          last.find_first_not_of("0123456789", dash + 1) == std::string::npos;
  const std::string mismatch = isNumbered ? last.substr(0, dash) : last;
  return (file.extension() == ".jsonl" || file.extension() == ".sql" ||
          isProgramExtension(file.extension().string())) &&
         (ruleNamed(stem.string()) || (!mismatch.empty() && mismatchNamed(mismatch.substr(1)) &&
                                       ruleNamed(stem.stem().stem().string())));
}

void replaceTrace(const std::filesystem::path& path, const Trace& trace) {
  const std::filesystem::path draft = path.string() + ".part";
  writeTrace(draft, trace);
  std::error_code error;
  std::filesystem::rename(draft, path, error);
  if (error) {
    throw UsageError("cannot write " + path.string() + ": " + error.message());
  }
}

void replaceProgram(const std::filesystem::path& path, const std::string& text) {
  using std::filesystem::perms;
  writeFile(path, text);
  // Some file systems have no such bits, and the program still runs through its interpreter.
  std::error_code ignored;
  std::filesystem::permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec,
                               std::filesystem::perm_options::add, ignored);
}

}  // namespace

std::string tracePathOf(const Report& report, const Finding& finding) {
  return stemOf(report, finding) + ".jsonl";
}

std::string reproductionPathOf(const Report& report, const Finding& finding) {
  return stemOf(report, finding) + "." + finding.reproduction->extension;
}

std::string sqlPathOf(const Report& report, const Finding& finding) {
  return stemOf(report, finding) + ".sql";
}

std::string ordinalOf(const Report& report, const Finding& finding) {
  std::size_t number = 1;
  for (const Finding& other : report.findings) {
    if (&other == &finding) {
      return number == 1 ? "" : "-" + std::to_string(number);
    }
    number += other.signature() == finding.signature() ? 1 : 0;
  }
  return "";
}

bool isProgramExtension(std::string_view extension) {
  return extension == ".py" || extension == ".java" || extension == ".sh";
}

void writeFindingFiles(const Report& report, const std::filesystem::path& folder) {
  for (const Finding& finding : report.findings) {
    replaceTrace(folder / tracePathOf(report, finding), finding.trace);
    if (finding.reproduction) {
      replaceProgram(folder / reproductionPathOf(report, finding), finding.reproduction->text);
    }
    if (!finding.sql.script.empty()) {
      writeFile(folder / sqlPathOf(report, finding), finding.sql.script);
    }
  }
}

void removeOtherFindingFiles(const Report& report, const std::filesystem::path& folder) {
  std::set<std::string> current;
  for (const Finding& finding : report.findings) {
    current.insert(tracePathOf(report, finding));
    if (finding.reproduction) {
      current.insert(reproductionPathOf(report, finding));
    }
    if (!finding.sql.script.empty()) {
      current.insert(sqlPathOf(report, finding));
    }
  }
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder / "findings", ignored)) {
    if (file.is_regular_file(ignored) && isNamedLikeAFinding(file.path()) &&
        !current.contains("findings/" + file.path().filename().string())) {
      std::filesystem::remove(file, ignored);
    }
  }
}

}  // namespace catspec::cli
