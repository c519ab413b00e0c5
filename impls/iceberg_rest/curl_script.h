// The parts that every script of curl calls has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catspec/impls/iceberg_rest/rehearsal.h"
#include "catspec/impls/iceberg_rest/settings.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::iceberg_rest {

/// A shell word for the text, in which the rehearsal's scratch prefix is the script's own, `$p`.
std::string scriptWord(std::string_view text, const Rehearsal& rehearsal);

/// Any text as lines of a comment.
std::string commentLines(std::string_view comment);

/// The comment, the settings, and the functions `give_up`, `send` and `pick`. The shell lines
/// `beforeRequest` run when curl has started, and it waits for them. A setting that holds one of
/// `secrets` comes from the environment.
std::string scriptOpening(std::string_view comment, const Settings& settings,
                          const Secrets& secrets, const Rehearsal& rehearsal,
                          std::string_view beforeRequest = {});

/// The folder `$work`, and the function `clean_up`, which also runs at the exit.
std::string scriptStart(const Rehearsal& rehearsal);

/// A `send` command for each of the step's requests, with its line's end.
std::vector<std::string> sendCommands(const RehearsedStep& step, const Rehearsal& rehearsal);

}  // namespace catspec::iceberg_rest
