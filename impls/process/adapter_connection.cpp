#include "catspec/impls/process/adapter_connection.h"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <tuple>
#include <utility>

#include "catspec/impls/process/failure_report.h"
#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

/// How often a wait looks for an adapter that has died while a descendant holds its pipes open.
constexpr std::chrono::milliseconds kLivenessInterval{200};

/// Enough of a bad line to find a whole secret in the part that is shown.
constexpr std::size_t kKeptOutputBytes = 8192;

/// Stands for the cause until the timeout that ran out is known.
constexpr const char* kTimedOut = "gave no reply";

Deadline deadlineAfter(std::chrono::milliseconds timeout) {
  constexpr std::chrono::milliseconds kForEver = std::chrono::years(100);
  return Deadline::clock::now() + std::min(timeout, kForEver);
}

}  // namespace

AdapterConnection::AdapterConnection(AdapterCommand command)
    : command_(std::move(command)),
      child_(command_),
      log_(std::move(child_.log())),
      secrets_(secretsOf(command_)) {}

AdapterConnection::~AdapterConnection() {
  child_.input().close();
  std::ignore = child_.awaitExit(deadlineAfter(command_.exitTimeout));
  child_.kill();
}

std::chrono::milliseconds AdapterConnection::timeoutOf(Op op) const {
  return op == Op::Initialize ? command_.startTimeout : command_.callTimeout;
}

Reply AdapterConnection::exchange(const Call& call, int client) {
  const Deadline deadline = deadlineAfter(timeoutOf(call.op));
  std::int64_t seq = 0;
  {
    const std::lock_guard lock(mutex_);
    if (failure_) {
      throw TargetError(*failure_);
    }
    seq = ++lastSeq_;
    pending_.emplace(seq, Pending{.op = call.op});
    if (call.op == Op::Initialize) {
      Properties options = call.options;
      maskSecrets(options, secrets_);
    }
  }
  try {
    send(encodeCall(call, {.seq = seq, .client = client}), deadline);
    return awaitReply(seq, deadline);
  } catch (const Breach& breach) {
    return giveUp(call, seq, breach);
  }
}

void AdapterConnection::send(std::string line, Deadline deadline) {
  line += '\n';
  const int fd = child_.input().get();
  const std::lock_guard lock(sending_);
  for (std::string_view rest = line; !rest.empty();) {
    if (const ssize_t written = writeSome(fd, rest); written >= 0) {
      rest.remove_prefix(written);
    } else if (errno != EAGAIN) {
      return;  // It no longer listens. Its output or its exit will say why.
    } else if (!awaitReady(fd, POLLOUT, deadline)) {
      throw Breach{"does not read its input, and " + std::string(kTimedOut)};
    }
  }
}

Reply AdapterConnection::awaitReply(std::int64_t seq, Deadline deadline) {
  std::unique_lock lock(mutex_);
  std::optional<Reply>& slot = pending_.at(seq).reply;
  while (!slot) {
    const auto mayGoOn = [&] { return slot || !someoneReads_ || failure_ || killed_; };
    if (!changed_.wait_until(lock, deadline, mayGoOn)) {
      throw Breach{kTimedOut};
    }
    if (slot) {
      break;
    }
    if (failure_ || killed_) {
      throw Breach{};
    }
    // A breach leaves this set, since nothing after it can be trusted.
    someoneReads_ = true;
    lock.unlock();
    receiveOne(deadline);
    lock.lock();
    someoneReads_ = false;
    changed_.notify_all();
  }
  Reply reply = std::move(*slot);
  pending_.erase(seq);
  if (!reply.message.empty()) {
    reply.message = scrubSecrets(reply.message, secrets_);
  }
  return reply;
}

void AdapterConnection::receiveOne(Deadline deadline) {
  const std::string_view line = readLine(deadline);
  const auto breach = [&](std::string cause) {
    return Breach{std::move(cause), std::string(line.substr(0, kKeptOutputBytes))};
  };
  const std::lock_guard lock(mutex_);
  try {
    WireReply wire = decodeReply(line, [&](std::int64_t seq) {
      const auto found = pending_.find(seq);
      if (found == pending_.end() || found->second.reply) {
        throw breach("replied with seq " + std::to_string(seq) + ", which no call is waiting for");
      }
      return found->second.op;
    });
    pending_.at(wire.seq).reply = std::move(wire.reply);
  } catch (const FormatError& error) {
    throw breach("printed a line that is not a reply (" + std::string(error.what()) + ")");
  }
}

std::string_view AdapterConnection::readLine(Deadline deadline) {
  const int fd = child_.output().get();
  for (bool open = true;;) {
    if (const std::optional<std::string_view> line = replies_.nextLine()) {
      return *line;
    }
    if (!open) {
      throw Breach{
          child_.awaitExit(deadlineAfter(std::chrono::seconds(1))).value_or("closed its output")};
    }
    const Deadline now = Deadline::clock::now();
    if (now >= deadline) {
      const std::string_view started = replies_.unfinished().substr(0, kKeptOutputBytes);
      throw Breach{
          (started.empty() ? "" : "left a line without its newline, and ") + std::string(kTimedOut),
          std::string(started)};
    }
    if (awaitReady(fd, POLLIN, std::min(deadline, now + kLivenessInterval))) {
      open = replies_.readFrom(fd);
    } else if (child_.awaitExit(now)) {
      open = awaitReady(fd, POLLIN, now);
    }
  }
}

Reply AdapterConnection::giveUp(const Call& call, std::int64_t seq, const Breach& breach) {
  const std::lock_guard lock(mutex_);
  pending_.erase(seq);
  if (killed_) {
    return Reply::failure(ErrorClass::Unknown, "the adapter was killed before it replied",
                          Attribution::Transient);
  }
  if (!failure_) {
    child_.kill();
    std::string cause = breach.cause;
    if (cause.ends_with(kTimedOut)) {
      cause += " within " + describeDuration(timeoutOf(call.op));
    }
    failure_ = describeFailure({.program = command_.argv[0],
                                .cause = cause,
                                .call = call,
                                .output = breach.output,
                                .log = log_.finish()},
                               secrets_);
    changed_.notify_all();
  }
  throw TargetError(*failure_);
}

void AdapterConnection::kill() {
  const std::lock_guard lock(mutex_);
  killed_ = true;
  child_.kill();
  // The log ends when the last descendant has gone, and with it the locks that it held.
  log_.finish();
  std::ignore = child_.awaitExit(deadlineAfter(command_.exitTimeout));
  changed_.notify_all();
}

}  // namespace catspec
