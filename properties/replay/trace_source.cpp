#include "catspec/properties/replay/trace_source.h"

#include "catspec/properties/replay/rerun.h"
#include "catspec/traces/files/trace_reader.h"

namespace catspec {

TraceSource::TraceSource(const std::filesystem::path& path) : name_(traceName(path)) {
  TraceReader reader(path);
  header_ = reader.header();
  std::error_code unknown;
  if (path != "-" && std::filesystem::is_regular_file(path, unknown)) {
    path_ = std::filesystem::canonical(path, unknown);
  }
  while (const std::optional<Step> step = reader.next()) {
    note(*step, reader.line());
    if (path_.empty()) {
      spool_.add(reader.text(), reader.line());
    }
  }
  if (steps_ == 0) {
    throw FormatError(name_ + ": the trace has no steps");
  }
  warnings_ = reader.warnings();
}

TraceSource::TraceSource(const TraceFile& file)
    : name_(file.name), header_(file.trace.header), warnings_(file.warnings), file_(&file) {
  for (std::size_t index = 0; index < file.lines.size(); ++index) {
    note(file.trace.steps[index], file.lines[index]);
  }
}

void TraceSource::note(const Step& step, Position line) {
  const int client = step.timing ? step.timing->client : 0;
  if (steps_++ == 0) {
    firstLine_ = line;
    firstClient_ = client;
  } else if (client != firstClient_ && !secondClientLine_) {
    secondClientLine_ = line;
  }
  if (const auto* const info = step.reply ? step.reply->get<CatalogInfo>() : nullptr) {
    header_.catalog = *info;
  }
  homeFinder_.count(step.call);
}

Namespace TraceSource::moveHome() {
  if (!home_) {
    home_ = homeFinder_.home(header_);
    for (Namespace& ns : header_.namespaces) {
      exchangeWithHome(*home_, ns);
    }
  }
  return *home_;
}

void TraceSource::forEach(const Visitor& visit) const {
  const auto give = [&](Step&& step, Position line) {
    if (beforeEachStep) {
      beforeEachStep();
    }
    if (home_) {
      exchangeWithHome(*home_, step);
    }
    visit(step, line);
  };
  if (path_.empty()) {
    for (std::size_t index = 0; index < steps_; ++index) {
      file_ != nullptr ? give(Step(file_->trace.steps[index]), file_->lines[index])
                       : give(spool_.at(index), spool_.positionAt(index));
    }
    return;
  }
  TraceReader reader(path_);
  for (std::size_t index = 0; index < steps_; ++index) {
    std::optional<Step> step = reader.next();
    if (!step) {
      throw FormatError(name_ + ": the trace has become shorter since it was first read");
    }
    give(std::move(*step), reader.line());
  }
}

}  // namespace catspec
