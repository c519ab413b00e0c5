// A finding as a shell script that a server's maintainer can run without catspec.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "catspec/impls/iceberg_rest/iceberg_rest.h"
#include "catspec/model/contract/step.h"

namespace catspec {

/// A POSIX shell script, needing curl and jq, that sends the requests of `steps` and prints each
/// response. It exits 1 with `reproduced` if the last one is as in the finding, 0 if it is not, and
/// 2 if it cannot tell. `options` are those of `initialize`, and `comment` heads the script.
/// If calls overlap, it repeats the race until every call of a round is answered as recorded. A
/// URL, prefix, CA file or warehouse that holds one of `secrets` is left out, and the script asks
/// for it in its environment.
///
/// The names in `steps` carry no run's prefix. To learn the requests, this runs the steps against
/// the server in scratch namespaces and cleans up. Throws `TargetError` if the server cannot be
/// used, the last reply of calls in turn does not recur, or a reply is one that a script cannot
/// recognise.
std::string curlReproduction(const RestOptions& target, const Properties& options,
                             std::span<const Step> steps, std::string_view comment,
                             const std::set<std::string>& secrets = {});

}  // namespace catspec
