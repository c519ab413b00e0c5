// The credentials that pass through the proxy.
#pragma once

#include <string_view>

#include "catspec/cli/proxy/http_message.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::proxy {

/// Adds to `found` the credentials in a message, whose decoded body is `content`: those in its
/// headers, in the form of a sign-in, in a token response, and in a configuration or the storage
/// credentials that come with a table.
void findSecrets(const Message& message, std::string_view content, Secrets& found);

}  // namespace catspec::proxy
