#include "catspec/impls/iceberg_rest/curl_script.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "catspec/impls/iceberg_rest/evidence.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/model/contract/shell_quoting.h"

namespace catspec::iceberg_rest {
namespace {

constexpr std::string_view kScriptUsage = R"sh(#
# Needs curl and jq. Exits 1 if it reproduces the finding, 0 if not, and 2 if it cannot tell.
# Reads CATSPEC_REST_URL and, for a bearer token, CATSPEC_REST_TOKEN. It works only in namespaces
# whose names start with a fresh prefix, $p, and drops what it made.
# shellcheck disable=SC2016,SC2030,SC2031,SC2034,SC2317
set -u
give_up() { printf '%s\n' "$1" >&2; exit 2; }
for tool in curl jq; do command -v "$tool" >/dev/null || give_up "this script needs $tool"; done
p=catspec_$(od -An -N4 -tx1 /dev/urandom | tr -d ' \n')_
)sh";

constexpr std::string_view kScriptFunctions = R"sh(
# send METHOD PATH [BODY [HEADER]] makes one request, and sets $status, $body, $uuid and $etag.
send() {
  method=$1 path=$2 header=${4-}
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
  if [ -n "$header" ]; then set -- "$@" --header "$header"; fi
  status=$(headers | request "$url/v1$prefix$path" --silent --show-error --globoff --max-time "$timeout" \
    --header @- --dump-header "$work/headers" --write-out '%{http_code}' "$@") ||
    give_up 'the server did not answer'
  # These two members can hold credentials for the storage.
  body=$(jq -ac 'del(.config, ."storage-credentials")' "$work/response" 2>/dev/null ||
    LC_ALL=C tr -cd '[:print:]' <"$work/response")
  printf '< %s %s\n' "$status" "$body"
  case $status in 401 | 419 | 429 | "${bad_signature-}") give_up 'the server turned the request away' ;; esac
  case $status in 408 | 500 | 50[2-9] | 5[1-9]?)
    case $known_failures in *"$status"*) ;; *) unanswered=$status ;; esac ;;
  esac
  uuid=$(pick '.metadata | ."table-uuid" // ."view-uuid" // empty')
  if [ -n "$uuid" ]; then printf '%s\n' "$uuid" >>"$work/uuids"; fi
  etag=$(sed -n 's/^[Ee][Tt][Aa][Gg]: *//p' "$work/headers" | tr -d '\r')
  { pick '."metadata-location" // empty'; [ -z "$etag" ] || echo "$etag"; } >>"$work/versions"
}

# new_key prints a UUID of version 7.
new_key() {
  printf '%012x%s\n' "$(date +%s)000" "$(od -An -N9 -tx1 /dev/urandom | tr -d ' \n')" |
    sed 's/\(.\{8\}\)\(....\)\(...\)\(...\)/\1-\2-7\3-8\4-/'
}

# pick FILTER prints a part of $body.
pick() { printf %s "$body" | jq -r "$1" 2>/dev/null; }
)sh";

constexpr std::string_view kScriptStart = R"sh(
unanswered=''
work=$(mktemp -d) || exit 2
: >"$work/uuids"
: >"$work/versions"
trap 'wait; (clean_up) >/dev/null 2>&1; rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM
)sh";

constexpr std::string_view kPlainRequest = R"sh(
request() { curl --path-as-is --url "$@"; }
)sh";

// The keys go by a descriptor, since anyone can read a command line.
constexpr std::string_view kSignedRequest = R"sh(
[ -n "${AWS_ACCESS_KEY_ID-}" ] && [ -n "${AWS_SECRET_ACCESS_KEY-}" ] ||
  give_up 'set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY'
bad_signature=403 encode=@uri
# From 8.14 on, curl encodes the path once more by itself.
curl --version | awk -F '[ .]' 'NR == 1 { exit $2 * 100 + $3 < 814 }' && [ "$service" != s3 ] && encode=.

# request URL OPTION... is curl with SigV4. It signs the URL and sends the request target.
request() {
  origin=$(printf %s "$1" | cut -d / -f 1-3)
  target=${1#"$origin"}
  shift
  to_sign=$(jq -nr --arg target "$target" '$target | split("?") |
    (.[0] | gsub("/+"; "/") | split("/") | map('"$encode"') | join("/")) +
    (.[1:] | map("?" + (split("&") | sort | join("&"))) | join(""))')
  curl --aws-sigv4 "aws:amz:$region:$service" --config /dev/fd/3 --proxytunnel \
    --request-target "$target" --url "$origin$to_sign" "$@" 3<<KEYS
user = "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY"
$([ -z "${AWS_SESSION_TOKEN-}" ] || printf 'header = "X-Amz-Security-Token: %s"' "$AWS_SESSION_TOKEN")
KEYS
}
)sh";

// Takes the path and query of the configuration, and the headers' names as JSON.
constexpr std::string_view kServerHeaders = R"sh(
# The headers that the server's configuration asks for.
server_headers=$(headers | request "$given_url"{} --silent --fail --globoff --max-time "$timeout" \
  --header @- ${{ca_file:+--cacert "$ca_file"}} | jq -er --argjson names {} '
  (.defaults + .overrides) as $all | $names[] |
  "\(.): \($all["header." + .] // "" | gsub("[[:cntrl:]]"; ""))"') ||
  give_up 'the server gave no configuration'
)sh";

bool holdsSecret(std::string_view value, const Secrets& secrets) {
  return scrubSecrets(value, secrets) != scrubSecrets(value, {});
}

std::string requireVariable(std::string_view variable, std::string_view meaning) {
  return fmt::format("[ -n \"${{{0}+set}}\" ] || give_up 'set {0} to {1}'\n", variable, meaning);
}

/// Sets `$url`, `$prefix`, `$ca_file` and `$timeout`.
std::string addressLines(const Settings& settings, const Secrets& secrets,
                         const Rehearsal& rehearsal) {
  std::string text;
  const auto defaultOf = [&](const std::string& value, const char* variable, const char* meaning) {
    if (!holdsSecret(value, secrets)) {
      return shellQuoted(value);
    }
    text += requireVariable(variable, meaning);
    return std::string();
  };
  const std::string url = defaultOf(settings.url, "CATSPEC_REST_URL", "the URL of the server");
  const std::string prefix =
      defaultOf(rehearsal.pathPrefix, "CATSPEC_REST_PREFIX", "the prefix, with a slash in front");
  const std::string caFile = defaultOf(settings.caFile, "CATSPEC_REST_CA_FILE", "the CA file");
  text += fmt::format(
      "url=${{CATSPEC_REST_URL:-{}}}\nurl=${{url%/}}\nprefix=${{CATSPEC_REST_PREFIX-{}}}\n"
      "ca_file=${{CATSPEC_REST_CA_FILE-{}}}\ntimeout={}\n",
      url, prefix, caFile, std::chrono::ceil<std::chrono::seconds>(settings.timeout).count());
  if (!rehearsal.serverHeaders.empty()) {
    text += "given_url=$url server_headers=''\n";
  }
  if (rehearsal.baseUrl == settings.url) {
    return text;
  }
  text += "# The server's configuration moves the API.\n";
  if (url.empty() || holdsSecret(rehearsal.baseUrl, secrets)) {
    return text + requireVariable("CATSPEC_REST_API_URL", "the uri in the configuration") +
           "url=${CATSPEC_REST_API_URL%/}\n";
  }
  return text + fmt::format("[ \"$url\" != {} ] || url={}\n", url, shellQuoted(rehearsal.baseUrl));
}

/// Sets `$server_headers`.
std::string serverHeaderLines(const Settings& settings, const Secrets& secrets,
                              const Rehearsal& rehearsal) {
  const std::string names = shellQuoted(serialize(rehearsal.serverHeaders));
  if (settings.warehouse && holdsSecret(*settings.warehouse, secrets)) {
    return requireVariable("CATSPEC_REST_WAREHOUSE", "the warehouse") +
           fmt::format(
               kServerHeaders,
               R"sh('/v1/config?warehouse='"$(jq -nr 'env.CATSPEC_REST_WAREHOUSE | @uri')")sh",
               names);
  }
  const std::string query =
      settings.warehouse ? "?warehouse=" + percentEncode(*settings.warehouse) : "";
  return fmt::format(kServerHeaders, shellQuoted("/v1/config" + query), names);
}

std::string scriptSettings(const Settings& settings, const Secrets& secrets,
                           const Rehearsal& rehearsal, std::string_view beforeRequest) {
  std::string text = addressLines(settings, secrets, rehearsal);
  text += settings.signs
              ? fmt::format("service={} region={}\n{}", shellQuoted(settings.signingName),
                            shellQuoted(settings.signingRegion), kSignedRequest)
              : std::string(kPlainRequest);
  std::string headers = fmt::format(
      "\nheaders() {{\n  echo 'Accept: application/json'\n"
      "  [ -z \"${{CATSPEC_REST_TOKEN-}}\" ] ||"
      " printf '{}Authorization: Bearer %s\\n' \"$CATSPEC_REST_TOKEN\"\n",
      settings.signs ? "Original-" : "");
  // A header's value may be a secret, so it comes from the environment too.
  for (const auto& [name, value] : settings.headers) {
    std::string variable = "CATSPEC_REST_HEADER_" + name;
    std::ranges::transform(variable, variable.begin(), [](unsigned char c) {
      return static_cast<char>(std::isalnum(c) != 0 ? std::toupper(c) : '_');
    });
    text += requireVariable(variable, "the value of " + name);
    const bool overridden = std::ranges::any_of(
        rehearsal.serverHeaders,
        [lower = asciiLower(name)](const std::string& it) { return asciiLower(it) == lower; });
    headers += fmt::format("  {}printf '%s: %s\\n' '{}' \"${}\"\n",
                           overridden ? "[ -n \"$server_headers\" ] || " : "", name, variable);
  }
  headers += beforeRequest;
  if (rehearsal.serverHeaders.empty()) {
    return text + headers + "}\n";
  }
  return text + headers + "  printf '%s\\n' \"$server_headers\"\n}\n" +
         serverHeaderLines(settings, secrets, rehearsal);
}

// A server may refuse a snapshot whose time is long past.
std::string withTimesOfNow(std::string command) {
  constexpr std::string_view kKey = R"("timestamp-ms":)";
  for (std::size_t at = 0; (at = command.find(kKey, at)) != std::string::npos;) {
    at += kKey.size();
    command.replace(at, command.find_first_not_of("0123456789", at) - at,
                    R"sh('"$(date +%s)"'999)sh");
  }
  return command;
}

}  // namespace

std::string scriptWord(std::string_view text, const Rehearsal& rehearsal) {
  // A location lies under another, and has the scratch prefix in it, so the longest goes first.
  const std::vector<ServerValue>& values = rehearsal.values;
  const ServerValue* longest = nullptr;
  for (const ServerValue& value : values) {
    if (text.contains(value.text) &&
        (longest == nullptr || value.text.size() > longest->text.size())) {
      longest = &value;
    }
  }
  if (longest == nullptr) {
    return replaceAll(shellQuoted(text), rehearsal.scratchPrefix, "'\"$p\"'");
  }
  const std::size_t at = text.find(longest->text);
  return fmt::format("{}\"$v{}\"{}", scriptWord(text.substr(0, at), rehearsal),
                     longest - values.data(),
                     scriptWord(text.substr(at + longest->text.size()), rehearsal));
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

std::string scriptOpening(std::string_view comment, const Settings& settings,
                          const Secrets& secrets, const Rehearsal& rehearsal,
                          std::string_view beforeRequest) {
  return fmt::format("#!/bin/sh\n{}{}{}{}", commentLines(comment), kScriptUsage,
                     scriptSettings(settings, secrets, rehearsal, beforeRequest), kScriptFunctions);
}

std::string scriptStart(const Rehearsal& rehearsal) {
  std::string text = "\nclean_up() {\n";
  for (const Exchange& exchange : rehearsal.cleanUp) {
    text += fmt::format("  send DELETE {}\n", scriptWord(exchange.request.path, rehearsal));
  }
  text += rehearsal.cleanUp.empty() ? "  :\n}\n" : "}\n";
  return text.append(kScriptStart);
}

std::vector<std::string> sendCommands(const RehearsedStep& step, const Rehearsal& rehearsal) {
  std::vector<std::string> commands;
  std::string loadedUuid;
  for (const auto& [request, response] : step.exchanges) {
    std::string command =
        fmt::format("send {} {}", request.method, scriptWord(request.path, rehearsal));
    if (!request.body.empty()) {
      command +=
          " \\\n  " + replaceAll(scriptWord(request.body, rehearsal),
                                 fmt::format(R"("uuid":"{}")", loadedUuid),
                                 loadedUuid.empty() ? R"("uuid":"")" : R"("uuid":"'"$uuid"'")");
    }
    if (step.call.request) {
      command = withTimesOfNow(command);
    }
    if (step.call.retried && !request.header.empty()) {
      const bool isFirst = commands.empty() || !commands.back().contains("$key");
      command = fmt::format("{}{}{} \"Idempotency-Key: $key\"", isFirst ? "key=$(new_key)\n" : "",
                            command, request.body.empty() ? " ''" : "");
    } else if (!request.header.empty()) {
      command += " '' " + scriptWord(request.header, rehearsal);
    }
    commands.push_back(command + '\n');
    loadedUuid = uuidIn(response);
  }
  for (const ServerValue& value : rehearsal.values) {
    if (&rehearsal.steps[value.step] == &step) {
      commands.back() +=
          fmt::format("v{}=$({})\n", &value - rehearsal.values.data(), value.command);
    }
  }
  return commands;
}

}  // namespace catspec::iceberg_rest
