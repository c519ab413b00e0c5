#include "catspec/impls/iceberg_rest/curl_reproduction.h"

#include <fmt/core.h>

#include "catspec/impls/iceberg_rest/curl_race.h"
#include "catspec/impls/iceberg_rest/curl_script.h"
#include "catspec/impls/iceberg_rest/errors.h"
#include "catspec/impls/iceberg_rest/evidence.h"
#include "catspec/impls/iceberg_rest/rehearsal.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/model/contract/shell_quoting.h"

namespace catspec::iceberg_rest {
namespace {

constexpr std::string_view kListFunction = R"sh(
# list PATH follows the page tokens, and leaves the entries of all pages in $body.
list() {
  token='' pages=0
  : >"$work/pages"
  while send GET "$1$token"; [ "$status" = 200 ]; do
    printf '%s\n' "$body" >>"$work/pages"
    token=$(pick '."next-page-token" // empty | @uri')
    if [ -z "$token" ]; then
      body=$(jq -sc '{namespaces: map(.namespaces[]?), identifiers: map(.identifiers[]?)}' \
        "$work/pages")
      return
    fi
    [ $((pages += 1)) -lt 100000 ] || give_up 'the listing does not end'
  done
}
)sh";

constexpr std::string_view kScriptVerdict = R"sh(
[ -z "$unanswered" ] || give_up "a request got HTTP $unanswered, which is no part of the finding"
ids=$(sort -u "$work/uuids" | wc -l) versions=$(sort -u "$work/versions" | wc -l)
if [ "$status" = "$found_status" ] && { [ -z "$part" ] || printf %s "$body" |
  jq -e --arg p "$p" --argjson ids "$ids" --argjson versions "$versions" --argjson keys "$keys" \
    --argjson found "$found" '
    def ours: (. // {}) | with_entries(select(.key as $k | any($keys[]; . == $k)));
    def unordered: if type == "object" and has("entries") then .entries |= sort else . end;
    ('"$part"' | unordered) == ($found | unordered)' >/dev/null 2>&1; }; then
  printf '\nreproduced\n'
  exit 1
fi
printf '\nthe last response differs from the finding\n'
exit 0
)sh";

// The bare failures that belong to the finding. Any other leaves a script unable to tell.
std::string knownFailures(const Rehearsal& rehearsal) {
  std::vector<std::string> statuses;
  for (const RehearsedStep& step : rehearsal.steps) {
    for (const Exchange& exchange : step.exchanges) {
      if (isBareStatus(exchange.response.status)) {
        statuses.push_back(std::to_string(exchange.response.status));
      }
    }
  }
  return fmt::format("known_failures={}\n", shellQuoted(join(statuses, " ")));
}

std::string stepCommands(const RehearsedStep& step, const Rehearsal& rehearsal) {
  if (step.exchanges.empty()) {
    return commentLines(step.reply.message);
  }
  if (const std::string& path = step.exchanges[0].request.path; path.ends_with("&pageToken=")) {
    return fmt::format("list {}\n", scriptWord(path, rehearsal));
  }
  return join(sendCommands(step, rehearsal), "");
}

}  // namespace
}  // namespace catspec::iceberg_rest

namespace catspec {

std::string curlReproduction(const RestOptions& target, const Properties& options,
                             std::span<const Step> steps, std::string_view comment,
                             const Secrets& secrets) {
  using namespace iceberg_rest;
  if (isRace(steps)) {
    return curlRace(target, options, steps, comment, secrets);
  }
  const Rehearsal rehearsal = rehearse(target, options, steps);
  const Evidence evidence = evidenceOf(rehearsal);

  std::string script = scriptOpening(comment, readSettings(target, options), secrets, rehearsal);
  script += kListFunction;
  script += scriptStart(rehearsal);
  script += knownFailures(rehearsal);
  int number = 0;
  for (const RehearsedStep& step : rehearsal.steps) {
    script += fmt::format("\n# {}. {}\n{}", ++number, nameOf(step.call.op),
                          stepCommands(step, rehearsal));
  }
  const auto jsonWord = [&](const Json& value) {
    return scriptWord(value.dump(-1, ' ', true, Json::error_handler_t::replace), rehearsal);
  };
  script += fmt::format(
      "\n# The finding: the last status, and what the jq filter $part picked from the last body.\n"
      "found_status={}\npart={}\nfound={}\nkeys={}\n",
      rehearsal.steps.back().exchanges.back().response.status,
      scriptWord(evidence.filter, rehearsal), jsonWord(evidence.found),
      jsonWord(rehearsal.propertyKeys));
  script += kScriptVerdict;
  return script;
}

}  // namespace catspec
