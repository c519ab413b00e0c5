// catspec record
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <iostream>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/interrupt.h"
#include "catspec/cli/proxy/rest_proxy.h"
#include "catspec/cli/targets/configured_catalog.h"
#include "catspec/impls/iceberg_rest/settings.h"
#include "catspec/impls/iceberg_rest/trusted_certificates.h"
#include "catspec/impls/process/serve.h"
#include "catspec/model/contract/printable.h"
#include "catspec/traces/record/recording_catalog.h"

namespace catspec::cli {
namespace {

struct RecordArguments {
  TargetOptions target;
  std::string trace;
  std::string listen;
  bool dropsUriOverride = false;
};

int statusOfRecording(const std::optional<std::string>& problem) {
  if (problem) {
    throw UsageError("every call was answered, but the recording stopped: " + *problem);
  }
  return kConforms;
}

int recordAsAdapter(const RecordArguments& arguments, Target& target) {
  ConfiguredCatalog catalog(target.open(), target.sessionOptions().catalogOptions);
  RecordingCatalog recording(catalog, arguments.trace, {.empty = target.ownsStore()});
  serve(recording, STDIN_FILENO, STDOUT_FILENO);
  return statusOfRecording(recording.problem());
}

/// Reads `[HOST:]PORT`, where an IPv6 address stands in brackets.
void readListenAddress(std::string_view text, proxy::ProxyOptions& options) {
  const std::size_t colon = text.rfind(':');
  const std::string_view port = text.substr(colon + 1);
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  const bool isBracketed = host.starts_with('[') && host.ends_with(']');
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (error != std::errc() || end != port.data() + port.size() ||
      (!isBracketed && host.contains(':'))) {
    throw UsageError("--listen takes [HOST:]PORT, such as 127.0.0.1:8181, with a port up to 65535");
  }
  host = isBracketed ? host.substr(1, host.size() - 2) : host;
  options.host = host.empty() || host == "localhost" ? "127.0.0.1" : host;
  options.port = number;
}

void warnOfRecording(const std::string& sentence) { std::cerr << "catspec: " + sentence + "\n"; }

proxy::UpstreamOptions upstreamOf(const Target& target, bool hasTimeout) {
  const Properties conf = target.sessionOptions().catalogOptions;
  for (const auto& [key, value] : conf) {
    if (key != "ca-file") {
      warnOfRecording("the option `" + printable(key) + "` is not used; give it to the engine");
    }
  }
  return {.url = iceberg_rest::readSettings({target.argument()}, {}).url,
          .caFile = conf.contains("ca-file") ? conf.at("ca-file") : iceberg_rest::systemCaFile(),
          .timeout = hasTimeout ? target.timeout() : std::chrono::milliseconds(0)};
}

int recordAsProxy(const RecordArguments& arguments, const Target& target, bool hasTimeout) {
  if (target.kind() != Target::Kind::IcebergRest) {
    throw UsageError("--listen needs a target of the form iceberg-rest:URL");
  }
  proxy::ProxyOptions options{.upstream = upstreamOf(target, hasTimeout),
                              .trace = arguments.trace,
                              .dropsUriOverride = arguments.dropsUriOverride};
  readListenAddress(arguments.listen, options);
  catchInterrupts();
  // A limit on the size of files must end the trace, and not the proxy.
  std::signal(SIGXFSZ, SIG_IGN);
  // Each of an engine's connections takes four descriptors.
  if (rlimit descriptors{}; getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
  }
  const proxy::RecordingSummary summary =
      runRestProxy(options, {.listening =
                                 [](const std::string& url) {
                                   std::cout << "Listening on " << url << '\n' << std::flush;
                                 },
                             .warn = warnOfRecording,
                             .shouldStop = isInterrupted});
  if (!summary.problem) {
    std::cerr << fmt::format("Recorded in {}: calls {}, marks {}.\n", printable(arguments.trace),
                             summary.calls, summary.marks);
  }
  return statusOfRecording(summary.problem);
}

}  // namespace

void addRecordCommand(CLI::App& app, int& status) {
  auto arguments = std::make_shared<RecordArguments>();
  CLI::App* const command =
      app.add_subcommand("record", "Stand between a client and a target, and write a trace");
  command->add_option("--out", arguments->trace, "The trace to write")
      ->type_name("TRACE")
      ->required();
  CLI::Option* const listen =
      command
          ->add_option("--listen", arguments->listen,
                       "Be an HTTP proxy for iceberg-rest:URL, and not an adapter on stdin")
          ->type_name("[HOST:]PORT");
  command
      ->add_flag("--drop-uri-override", arguments->dropsUriOverride,
                 "Keep engines at the proxy if the server's configuration overrides `uri`")
      ->needs(listen);
  command->add_option("TARGET", arguments->target.spec, "The catalog that answers")
      ->required()
      ->type_name("");
  addTargetFlags(*command, arguments->target);
  command->callback([arguments, command, listen, &status] {
    if (arguments->trace == "-") {
      throw UsageError(listen->empty()
                           ? "--out cannot be standard output, which carries the replies"
                           : "--out cannot be standard output, which carries the address");
    }
    Target target(arguments->target);
    status = listen->empty() ? recordAsAdapter(*arguments, target)
                             : recordAsProxy(*arguments, target, command->count("--timeout") > 0);
  });
}

}  // namespace catspec::cli
