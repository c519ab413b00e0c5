// The credentials that a target and its flags may spell out.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "catspec/cli/targets/target.h"
#include "catspec/model/contract/catalog.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {

/// The secrets in a target, its flags and the variables that it logs in with.
Secrets secretsOf(const Target& target);

/// What follows the target's colon, with its secrets masked.
std::string maskedArgument(const Target& target);

/// What `open` gives, or throws, without `secrets` in the messages of its replies and failures.
std::unique_ptr<Catalog> openScrubbed(const Secrets& secrets,
                                      const std::function<std::unique_ptr<Catalog>()>& open);

}  // namespace catspec::cli
