#include "catspec/impls/process/failure_report.h"

#include <unistd.h>

#include <deque>
#include <sstream>
#include <utility>

#include "catspec/model/contract/printable.h"
#include "catspec/model/contract/shell_quoting.h"
#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

constexpr std::size_t kShownLineBytes = 400;
constexpr std::size_t kShownLogLines = 20;

std::string lastLogLines(const std::string& log) {
  std::deque<std::string> lines;
  std::istringstream stream(log);
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) {
      line.pop_back();
    }
    lines.push_back(std::move(line));
    if (lines.size() > kShownLogLines) {
      lines.pop_front();
    }
  }
  std::string shown;
  for (const std::string& line : lines) {
    shown += "\n    " + printable(line, kShownLineBytes);
  }
  return shown;
}

}  // namespace

std::string describeFailure(AdapterFailure failure, Secrets secrets) {
  Step step{.call = std::move(failure.call)};
  maskSecrets(step, secrets);
  const auto shown = [&](std::string_view text) {
    return printable(scrubSecrets(text, secrets), kShownLineBytes);
  };
  // The shell only runs the user's command line.
  const std::string name = failure.program == "/bin/sh" ? "" : shown(failure.program) + " ";
  std::string report = "the adapter " + name + shown(failure.cause);
  report += "\n  call: " + printable(encodeStep(step), kShownLineBytes);
  if (!failure.output.empty()) {
    report += "\n  it printed: " + shown(failure.output);
  }
  if (failure.log.empty()) {
    return report + "\n  its standard error is empty";
  }
  return report +
         "\n  its standard error ends with:" + lastLogLines(scrubSecrets(failure.log, secrets));
}

Secrets secretsOf(const AdapterCommand& command) {
  Secrets secrets;
  Properties environment = command.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    // Inherited variables include switches such as USE_TOKEN=1, and the shell's PWD.
    constexpr std::size_t kShortestInherited = 8;
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('='));
    if (text.size() > name.size() + kShortestInherited && name != "PWD") {
      environment.emplace(name, text.substr(name.size() + 1));
    }
  }
  maskSecrets(environment, secrets);
  std::string line;
  for (const std::string& argument : command.argv) {
    line += shellQuoted(argument) + " ";
  }
  maskCommand(line, secrets);
  return secrets;
}

std::string describeDuration(std::chrono::milliseconds duration) {
  const auto millis = duration.count();
  return millis % 1000 == 0 ? std::to_string(millis / 1000) + " s" : std::to_string(millis) + " ms";
}

}  // namespace catspec
