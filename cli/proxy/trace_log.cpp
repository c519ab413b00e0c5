#include "catspec/cli/proxy/trace_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/model/contract/mark.h"
#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/codec/json_writer.h"

namespace catspec::proxy {
namespace {

constexpr std::size_t kMostLatestSecrets = 256;
/// Room in a line for a step's client and times.
constexpr std::size_t kTimingBytes = 128;

/// A shorter secret, or a number, may stand in a step by chance.
bool isUnmistakable(const std::string& secret) {
  constexpr std::size_t kShortest = 12;
  return secret.size() >= kShortest && secret.find_first_not_of("0123456789") != std::string::npos;
}

std::string asInJson(std::string_view text) {
  JsonWriter out;
  out.string(text);
  const std::string quoted = out.take();
  return quoted.substr(1, quoted.size() - 2);
}

/// `t.1.jsonl` for `t.jsonl`, or the next such name that is free.
std::filesystem::path freeNameBeside(const std::filesystem::path& path) {
  for (int number = 1;; ++number) {
    std::filesystem::path other = path;
    other.replace_extension(fmt::format(".{}{}", number, path.extension().string()));
    if (!exists(symlink_status(other))) {
      return other;
    }
  }
}

}  // namespace

TraceLog::TraceLog(const std::filesystem::path& path, const TraceHeader& header, Warn warn)
    : warn_(std::move(warn)) {
  try {
    if (is_regular_file(path) && file_size(path) > 0) {
      const std::filesystem::path file = is_symlink(path) ? canonical(path) : path;
      const std::filesystem::path aside = freeNameBeside(file);
      rename(file, aside);
      warn_(fmt::format("{} was there already, and is now {}", printable(file.string()),
                        printable(aside.string())));
    }
    writer_.emplace(path, header);
  } catch (const std::system_error& error) {
    stop(error.what());
  }
}

Micros TraceLog::now() {
  const Micros elapsed =
      (std::chrono::steady_clock::now() - origin_) / std::chrono::microseconds(1);
  return lastReading_ = std::max(elapsed, lastReading_ + 1);
}

void TraceLog::hide(const Secrets& secrets) {
  for (const std::string& secret : secrets) {
    std::erase(latestSecrets_, secret);
    latestSecrets_.push_back(secret);
  }
  while (latestSecrets_.size() > std::max(kMostLatestSecrets, secrets.size())) {
    latestSecrets_.pop_front();
  }
}

bool TraceLog::write(Step step, Micros start) {
  if (problem_) {
    return true;
  }
  std::optional<Step> safe = masked(std::move(step));
  if (!safe) {
    return false;
  }
  // With times, metrics that are sent in the background would make a lone client look like two.
  if (const std::optional<Mark> mark = markIn(safe->call);
      !mark || mark->changed != Changed::Nothing) {
    safe->timing = timingFrom(start);
  }
  try {
    writer_->write(*safe);
  } catch (const std::system_error& error) {
    stop(error.what());
  }
  return true;
}

void TraceLog::stop(const std::string& problem) {
  if (!problem_) {
    problem_ = problem;
    warn_("requests are passed on, but no more are recorded: " + problem);
  }
}

Timing TraceLog::timingFrom(Micros start) {
  const auto client =
      std::ranges::find_if(busyUntil_, [start](Micros end) { return end < start; }) -
      busyUntil_.begin();
  busyUntil_.resize(std::max<std::size_t>(busyUntil_.size(), client + 1));
  return {.client = static_cast<int>(client), .start = start, .end = busyUntil_[client] = now()};
}

std::optional<Step> TraceLog::masked(Step step) {
  Secrets known = echoedSecrets_;
  known.insert(latestSecrets_.begin(), latestSecrets_.end());
  maskSecrets(step, known);
  step.reply->message = iceberg_rest::asciiLine(step.reply->message);
  if (std::optional<Mark> mark = markIn(step.call)) {
    mark->reason = iceberg_rest::asciiLine(scrubSecrets(mark->reason, known));
    step.call = callFor(*mark);
  }

  // A credential may also have been put where nothing marks it as one.
  std::string line = encodeStep(step);
  bool hasEcho = false;
  const auto maskEchoes = [&](const std::string& secret) {
    if (const std::string spelling = asInJson(secret);
        isUnmistakable(secret) && line.contains(spelling)) {
      line = iceberg_rest::replaceAll(line, spelling, kSecretMask);
      echoedSecrets_.insert(secret);
      hasEcho = true;
    }
  };
  std::ranges::for_each(echoedSecrets_, maskEchoes);
  std::ranges::for_each(latestSecrets_, maskEchoes);
  if (line.size() + kTimingBytes > kMaxLineBytes) {
    return std::nullopt;
  }
  try {
    return hasEcho ? decodeStep(line) : std::move(step);
  } catch (const FormatError&) {
    return std::nullopt;
  }
}

}  // namespace catspec::proxy
