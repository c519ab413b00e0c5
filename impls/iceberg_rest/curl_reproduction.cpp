#include "catspec/impls/iceberg_rest/curl_reproduction.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "catspec/impls/iceberg_rest/errors.h"
#include "catspec/impls/iceberg_rest/evidence.h"
#include "catspec/impls/iceberg_rest/rehearsal.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/model/contract/shell_quoting.h"

namespace catspec::iceberg_rest {
namespace {

constexpr std::string_view kScriptUsage = R"sh(#
# Needs curl and jq. Exits 1 if it reproduces the finding, 0 if not, and 2 if it cannot tell.
# Reads CATSPEC_REST_URL and, for a bearer token, CATSPEC_REST_TOKEN. It works only in namespaces
# whose names start with a fresh prefix, $p, and drops what it made.
# shellcheck disable=SC2016,SC2317
set -u
give_up() { printf '%s\n' "$1" >&2; exit 2; }
for tool in curl jq; do command -v "$tool" >/dev/null || give_up "this script needs $tool"; done
p=catspec_$(od -An -N4 -tx1 /dev/urandom | tr -d ' \n')_
)sh";

constexpr std::string_view kScriptFunctions = R"sh(
# send METHOD PATH [BODY] makes one request, and sets $status, $body and $uuid.
send() {
  method=$1 path=$2
  printf '\n> %s\n' "$*"
  printf %s "${3-}" >"$work/request"
  : >"$work/response"
  case $method in
    HEAD) set -- --head --output /dev/null ;;
    POST) set -- --header 'Content-Type: application/json' --data-binary "@$work/request" \
      --output "$work/response" ;;
    *) set -- --request "$method" --output "$work/response" ;;
  esac
  if [ -n "$ca_file" ]; then set -- "$@" --cacert "$ca_file"; fi
  status=$(headers | curl --silent --show-error --globoff --path-as-is --max-time "$timeout" \
    --header @- --write-out '%{http_code}' "$@" --url "$url/v1$prefix$path") ||
    give_up 'the server did not answer'
  # These two members can hold credentials for the storage.
  body=$(jq -ac 'del(.config, ."storage-credentials")' "$work/response" 2>/dev/null ||
    LC_ALL=C tr -cd '[:print:]' <"$work/response")
  printf '< %s %s\n' "$status" "$body"
  case $status in 401 | 419 | 429) give_up 'the server turned the request away' ;; esac
  case $status in 408 | 500 | 50[2-9] | 5[1-9]?)
    case $known_failures in *"$status"*) ;; *) unanswered=$status ;; esac ;;
  esac
  uuid=$(pick '.metadata | ."table-uuid" // ."view-uuid" // empty')
  if [ -n "$uuid" ]; then printf '%s\n' "$uuid" >>"$work/uuids"; fi
}

# pick FILTER prints a part of $body.
pick() { printf %s "$body" | jq -r "$1" 2>/dev/null; }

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

constexpr std::string_view kScriptStart = R"sh(
unanswered=''
work=$(mktemp -d) || exit 2
: >"$work/uuids"
trap '(clean_up) >/dev/null 2>&1; rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM
)sh";

constexpr std::string_view kScriptVerdict = R"sh(
[ -z "$unanswered" ] || give_up "a request got HTTP $unanswered, which is no part of the finding"
ids=$(sort -u "$work/uuids" | wc -l)
if [ "$status" = "$found_status" ] && { [ -z "$part" ] || printf %s "$body" |
  jq -e --arg p "$p" --argjson ids "$ids" --argjson keys "$keys" --argjson found "$found" '
    def ours: (. // {}) | with_entries(select(.key as $k | any($keys[]; . == $k)));
    def unordered: if type == "object" and has("entries") then .entries |= sort else . end;
    ('"$part"' | unordered) == ($found | unordered)' >/dev/null 2>&1; }; then
  printf '\nreproduced\n'
  exit 1
fi
printf '\nthe last response differs from the finding\n'
exit 0
)sh";

// Takes the path and query of the configuration, and the headers' names as JSON.
constexpr std::string_view kServerHeaders = R"sh(
# The headers that the server's configuration asks for.
server_headers=$(headers | curl --silent --fail --globoff --max-time "$timeout" --header @- \
  ${{ca_file:+--cacert "$ca_file"}} --url "$given_url"{} | jq -er --argjson names {} '
  (.defaults + .overrides) as $all | $names[] |
  "\(.): \($all["header." + .] // "" | gsub("[[:cntrl:]]"; ""))"') ||
  give_up 'the server gave no configuration'
)sh";

// A word in which the scratch prefix is the script's own.
std::string scriptWord(std::string_view text, const Rehearsal& rehearsal) {
  return replaceAll(shellQuoted(text), rehearsal.scratchPrefix, "'\"$p\"'");
}

std::string commentLines(std::string_view comment) {
  std::string lines = "# ";
  for (const char c : comment) {
    if (c == '\n') {
      lines += "\n# ";
    } else {
      lines += hasControlCharacter({&c, 1}) ? ' ' : c;
    }
  }
  return lines + "\n";
}

std::string scriptSettings(const Settings& settings, const Rehearsal& rehearsal) {
  std::string text = fmt::format(
      "url=${{CATSPEC_REST_URL:-{}}}\nurl=${{url%/}}\nprefix=${{CATSPEC_REST_PREFIX-{}}}\n"
      "ca_file=${{CATSPEC_REST_CA_FILE-{}}}\ntimeout={}\n",
      shellQuoted(settings.url), shellQuoted(rehearsal.pathPrefix), shellQuoted(settings.caFile),
      std::chrono::ceil<std::chrono::seconds>(settings.timeout).count());
  if (!rehearsal.serverHeaders.empty()) {
    text += "given_url=$url server_headers=''\n";
  }
  if (rehearsal.baseUrl != settings.url) {
    text +=
        fmt::format("# The server's configuration moves the API.\n[ \"$url\" != {} ] || url={}\n",
                    shellQuoted(settings.url), shellQuoted(rehearsal.baseUrl));
  }
  std::string headers =
      "\nheaders() {\n  echo 'Accept: application/json'\n"
      "  [ -z \"${CATSPEC_REST_TOKEN-}\" ] ||"
      " printf 'Authorization: Bearer %s\\n' \"$CATSPEC_REST_TOKEN\"\n";
  // A header's value may be a secret, so it comes from the environment too.
  for (const auto& [name, value] : settings.headers) {
    std::string variable = "CATSPEC_REST_HEADER_" + name;
    std::ranges::transform(variable, variable.begin(), [](unsigned char c) {
      return static_cast<char>(std::isalnum(c) != 0 ? std::toupper(c) : '_');
    });
    text += fmt::format("[ -n \"${{{0}+set}}\" ] || give_up 'set {0} to the value of {1}'\n",
                        variable, name);
    const bool overridden = std::ranges::any_of(
        rehearsal.serverHeaders,
        [lower = asciiLower(name)](const std::string& it) { return asciiLower(it) == lower; });
    headers += fmt::format("  {}printf '%s: %s\\n' '{}' \"${}\"\n",
                           overridden ? "[ -n \"$server_headers\" ] || " : "", name, variable);
  }
  if (rehearsal.serverHeaders.empty()) {
    return text + headers + "}\n";
  }
  const std::string query =
      settings.warehouse ? "?warehouse=" + percentEncode(*settings.warehouse) : "";
  return text + headers + "  printf '%s\\n' \"$server_headers\"\n}\n" +
         fmt::format(kServerHeaders, shellQuoted("/v1/config" + query),
                     shellQuoted(serialize(rehearsal.serverHeaders)));
}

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
  std::string commands;
  std::string loadedUuid;
  for (const auto& [request, response] : step.exchanges) {
    commands += fmt::format("send {} {}", request.method, scriptWord(request.path, rehearsal));
    if (!request.body.empty()) {
      commands +=
          " \\\n  " + replaceAll(scriptWord(request.body, rehearsal),
                                 fmt::format(R"("uuid":"{}")", loadedUuid),
                                 loadedUuid.empty() ? R"("uuid":"")" : R"("uuid":"'"$uuid"'")");
    }
    commands += '\n';
    loadedUuid = uuidIn(response);
  }
  return commands;
}

}  // namespace
}  // namespace catspec::iceberg_rest

namespace catspec {

std::string curlReproduction(const RestOptions& target, const Properties& options,
                             std::span<const Step> steps, std::string_view comment) {
  using namespace iceberg_rest;
  const Rehearsal rehearsal = rehearse(target, options, steps);
  const Evidence evidence = evidenceOf(rehearsal);

  std::string script = "#!/bin/sh\n" + commentLines(comment);
  script += kScriptUsage;
  script += scriptSettings(readSettings(target, options), rehearsal);
  script += kScriptFunctions;
  script += "\nclean_up() {\n";
  for (const Exchange& exchange : rehearsal.cleanUp) {
    script += fmt::format("  send DELETE {}\n", scriptWord(exchange.request.path, rehearsal));
  }
  script += rehearsal.cleanUp.empty() ? "  :\n}\n" : "}\n";
  script += kScriptStart;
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
