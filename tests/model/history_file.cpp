#include "model/history_file.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "catspec/traces/codec/codec.h"
#include "catspec/traces/codec/json_document.h"
#include "catspec/traces/files/trace_header.h"

namespace catspec::testing {
namespace {

Premises premisesOf(const TraceHeader& header) {
  const auto profile = Profile::fromEntries(header.profile, header.catalog.dialect);
  if (!profile) {
    throw std::runtime_error(profile.error());
  }
  return {header.catalog, *profile, header.empty, header.namespaces};
}

void readExpectation(WrittenStep& step, const std::string& text) {
  if (text == "~") {
    step.verdict = "follow-on";
  } else if (text.starts_with("! ")) {
    step.verdict = text.substr(2);
  } else if (text.starts_with('?')) {
    step.leanedOn = text.substr(1);
  } else if (text.starts_with("+ ")) {
    std::istringstream ids(text.substr(2));
    for (std::string id; ids >> id;) {
      const auto rule = ruleNamed(id);
      if (!rule) {
        throw std::runtime_error("no rule " + id);
      }
      step.reached.push_back(*rule);
    }
  } else {
    throw std::runtime_error("neither a step nor a verdict");
  }
}

void readLine(WrittenHistory& history, const std::string& text, int line) {
  if (text == "needs its start") {
    history.needsItsStart = true;
    return;
  }
  if (!text.starts_with('{')) {
    readExpectation(history.steps.at(history.steps.size() - 1), text);
    return;
  }
  JsonDocument document;
  if (const JsonValue object = document.parse(text); isTraceHeader(object)) {
    history.premises = premisesOf(readTraceHeader(object));
  } else {
    history.steps.push_back({.step = decodeStep(text), .line = line});
  }
}

}  // namespace

std::vector<WrittenHistory> readHistories(const std::filesystem::path& file) {
  std::vector<WrittenHistory> histories;
  std::ifstream input(file);
  int line = 0;
  for (std::string text; std::getline(input, text);) {
    ++line;
    try {
      if (text.starts_with("== ")) {
        histories.push_back({.file = file, .line = line, .name = text.substr(3)});
      } else if (!text.empty() && !text.starts_with('#')) {
        readLine(histories.at(histories.size() - 1), text, line);
      }
    } catch (const std::exception& error) {
      throw std::runtime_error(file.string() + ":" + std::to_string(line) + ": " + error.what());
    }
  }
  return histories;
}

}  // namespace catspec::testing
