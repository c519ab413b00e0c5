#include "catspec/cli/reports/publish.h"

#include <unistd.h>

#include <cerrno>
#include <exception>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/files/junit_report.h"
#include "catspec/cli/reports/files/report_json.h"
#include "catspec/cli/reports/html/html_report.h"
#include "catspec/cli/reports/merge/contract_coverage.h"
#include "catspec/cli/reports/terminal/terminal_report.h"

namespace catspec::cli {

void prepareOutputFolder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!folder.empty()) {
    std::filesystem::create_directories(folder / "findings", error);
    if (!error && access(folder.c_str(), W_OK) != 0) {
      error.assign(errno, std::generic_category());
    }
  }
  if (error) {
    throw UsageError("cannot write to " + folder.string() + ": " + error.message());
  }
}

void discardVerdict(const std::filesystem::path& folder) {
  const std::string coverage(kCoverageFileStem);
  for (const std::string& name : std::initializer_list<std::string>{
           "report.json", "report.html", "junit.xml", coverage + ".json", coverage + ".html"}) {
    std::error_code error;
    if (!folder.empty() && std::filesystem::is_regular_file(folder / name, error) &&
        !std::filesystem::remove(folder / name, error)) {
      throw UsageError("cannot remove " + (folder / name).string() + ": " + error.message());
    }
  }
}

void writeReportFiles(const Report& report, const Publication& publication) {
  const std::filesystem::path& folder = publication.folder;
  prepareOutputFolder(folder);
  writeFindingFiles(report, folder);
  writeJsonFile(folder / "report.json", reportAsJson(report, publication));
  writeFile(folder / "report.html", reportAsHtml(report, publication));
  writeFile(folder / "junit.xml", junitDocument(junitSuite(report, publication)));
  removeOtherFindingFiles(report, folder);
}

void publish(const Report& report, const Publication& publication) {
  std::exception_ptr unprinted;
  try {
    printReport(report, publication);
  } catch (const std::system_error&) {
    unprinted = std::current_exception();
  }
  if (!publication.folder.empty()) {
    writeReportFiles(report, publication);
  }
  if (unprinted) {
    std::rethrow_exception(unprinted);
  }
}

}  // namespace catspec::cli
