#include "catspec/properties/replay/online/call_stream.h"

#include <algorithm>
#include <system_error>

#include "catspec/properties/replay/line_tally.h"
#include "catspec/properties/session/session.h"
#include "catspec/traces/codec/format_error.h"
#include "catspec/traces/replay/step_window.h"

namespace catspec::online {

CallStream::CallStream(const std::filesystem::path& path, Options options)
    : path_(path), options_(std::move(options)), reader_(path), header_(reader_->header()) {
  if (!options_.ignoresTimes && (path == "-" || !is_regular_file(path))) {
    copy_.emplace();
  }
}

SharedFlight CallStream::next(const CatalogInfo& catalog) {
  for (;;) {
    if (options_.shouldStop && options_.shouldStop()) {
      throw Interrupted();
    }
    const Moment readUpTo = isAtEnd_ ? kNever : clock_.completeBefore();
    const bool isLateLineDue =
        isSecondReading_ && !late_.empty() && late_.back().stamp.start <= readUpTo;
    if (SharedFlight call = queue_.take(isLateLineDue ? late_.back().stamp.start : readUpTo,
                                        isConcurrent_, catalog)) {
      return call;
    }
    if (isLateLineDue) {
      enqueue(lineIn(lateText_, late_.back().index), late_.back().stamp);
      late_.pop_back();
    } else if (isAtEnd_) {
      return nullptr;
    } else {
      readMore();
    }
  }
}

CallStream::Line CallStream::lineIn(const Spool& spool, std::size_t index) {
  return {spool.at(index), spool.positionAt(index), std::string(spool.textAt(index))};
}

bool CallStream::readLine(Line& line) {
  if (isSecondReading_ && linesReadAgain_++ == lines_) {
    return false;
  }
  if (isSecondReading_ && copy_) {
    line = lineIn(*copy_, linesReadAgain_ - 1);
    return true;
  }
  std::optional<Step> step = reader_->next();
  if (!step && isSecondReading_) {
    throw FormatError(traceName(path_) + ": the trace has become shorter since it was first read");
  }
  if (!step) {
    return false;
  }
  if (!step->reply) {
    reader_->fail(
        "the step has neither \"ok\" nor \"error\", so there is no reply to judge; to run a "
        "script, give --against TARGET");
  }
  position_ = positionAfter(position_, reader_->line());
  line = {std::move(*step), position_, std::string(reader_->text())};
  if (!isSecondReading_) {
    ++lines_;
    keepCopyOf(line);
  }
  return true;
}

void CallStream::keepCopyOf(const Line& line) {
  try {
    if (copy_ && !copyFailure_) {
      copy_->add(line.text, line.position);
    }
  } catch (const std::system_error&) {
    copyFailure_ = std::current_exception();
  }
}

void CallStream::readMore() {
  Line line;
  try {
    isAtEnd_ = !readLine(line);
  } catch (const FormatError&) {
    failure_ = std::current_exception();
    isAtEnd_ = true;
  }
  if (isAtEnd_) {
    warnings_ = isSecondReading_ ? warnings_ : reader_->warnings();
    return;
  }
  const LineClock::Stamp stamp =
      clock_.stamp(options_.ignoresTimes ? std::nullopt : line.step.timing, line.text.size());
  isConcurrent_ = isConcurrent_ || clock_.isConcurrent();
  if (stamp.isLate && !isSecondReading_) {
    putAside(line, stamp);
  } else if (!stamp.isLate && (isSecondReading_ || late_.empty())) {
    enqueue(std::move(line), stamp);
  }
}

void CallStream::putAside(const Line& line, const LineClock::Stamp& stamp) {
  if (late_.size() == kMostLateLines) {
    reader_->fail(
        "more than " + std::to_string(kMostLateLines) +
        " lines stand far below calls that began after them; sort the steps by \"start\"");
  }
  late_.push_back({stamp, lateText_.size()});
  lateText_.add(line.text, line.position);
  queue_ = {};
}

void CallStream::enqueue(Line&& line, const LineClock::Stamp& stamp) {
  auto call = std::make_shared<Flight>(std::move(line.step), std::move(line.text), line.position);
  call->client = call->step.timing ? call->step.timing->client : 0;
  call->start = stamp.start;
  call->end = stamp.end;
  call->footprint.paths = pathsOf(call->step.call);
  queue_.add(std::move(call));
}

void CallStream::startAgain() {
  if (copyFailure_) {
    std::rethrow_exception(copyFailure_);
  }
  std::ranges::stable_sort(late_, {}, [](const LateLine& it) { return it.stamp.start; });
  std::ranges::reverse(late_);
  isSecondReading_ = true;
  isAtEnd_ = false;
  clock_ = {};
  position_ = 0;
  if (!copy_) {
    reader_.emplace(path_);
  }
}

}  // namespace catspec::online
