// Trace files. The input is the file, in any encoding, and is read, written again and judged.
#include "catspec/properties/replay/recorded.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/files/trace.h"
#include "support.h"

namespace catspec::fuzz {
namespace {

void requireReadableMessage(std::string_view message, const std::filesystem::path& file) {
  requirePrintable(message);
  require(message.contains(file.string()), "a message about a trace names the file", message);
}

std::optional<Trace> readOrRefuse(const std::filesystem::path& file) {
  try {
    std::vector<std::string> warnings;
    Trace trace = readTrace(file, &warnings);
    for (const std::string& warning : warnings) {
      requireReadableMessage(warning, file);
    }
    return trace;
  } catch (const FormatError& error) {
    requireReadableMessage(error.what(), file);
    return std::nullopt;
  }
}

void checkRoundTrip(const Trace& trace, const std::filesystem::path& file) {
  writeTrace(file, trace);
  const std::string written = contentOf(file);
  const std::optional<Trace> again = readOrRefuse(file);
  require(again && again->steps.size() == trace.steps.size(), "a written trace can be read",
          written);
  writeTrace(file, *again);
  requireEqual(contentOf(file), written, "a trace reads as it was written");
}

void checkJudging(const std::filesystem::path& file, bool isReadable, bool shared) {
  const Report report = judgeRecorded({&file, 1}, {.shared = shared});
  require(isReadable || report.failure, "a malformed trace does not pass");
  if (report.failure) {
    requireReadableMessage(*report.failure, file);
  }
  for (const Finding& finding : report.findings) {
    requirePrintable(finding.violation.allowed);
    requirePrintable(finding.violation.detail);
    require(!finding.trace.steps.empty(), "a finding shows its step");
  }
  require(report.causes().empty() == report.findings.empty(), "every finding has a cause");
}

void checkTraceFile(std::string_view input) {
  requireAgreementOnJson(input);
  const std::filesystem::path file = emptyScratchFolder() / "trace.jsonl";
  writeFile(file, input);
  const std::optional<Trace> trace = readOrRefuse(file);
  checkJudging(file, trace.has_value(), input.size() % 4 == 0);
  if (trace) {
    checkRoundTrip(*trace, file);
  }
}

}  // namespace
}  // namespace catspec::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  catspec::fuzz::checkTraceFile(catspec::fuzz::textOf(data, size));
  return 0;
}
