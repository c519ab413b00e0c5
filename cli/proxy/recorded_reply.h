// What a response to an engine's request means. Unlike the REST client, the proxy cannot ask the
// server again where that is in doubt.
#pragma once

#include <expected>
#include <optional>
#include <string>

#include "catspec/cli/proxy/upstream.h"
#include "catspec/model/contract/step.h"

namespace catspec::proxy {

struct RecordedReply {
  Reply reply;
  /// Of a listing that goes on.
  std::string nextToken;
};

/// The reply to the call that a request stands for, or why the response is none. `content` is the
/// response's. `hasEndpoint` says whether the server is known to have the request's endpoint.
std::expected<RecordedReply, std::string> recordedReply(const Call& call, const Request& request,
                                                        const Forwarded& forwarded,
                                                        const std::optional<std::string>& content,
                                                        bool hasEndpoint);

/// Whether a request may have had an effect, and whether that may still come.
enum class Effect : std::uint8_t { None, Done, Unfinished };
Effect effectOf(const Forwarded& forwarded);

}  // namespace catspec::proxy
