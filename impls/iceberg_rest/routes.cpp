#include "catspec/impls/iceberg_rest/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/model/contract/error.h"
#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/contract/printable.h"

namespace catspec::iceberg_rest {
namespace {

struct Endpoint {
  Op op;
  std::string_view method;
  std::string_view path;
  /// Whether a server that lists no endpoints has it; for one of views, if it has views.
  bool assumed = false;

  /// As the `endpoints` of a configuration spell it.
  [[nodiscard]] std::string name() const {
    return fmt::format("{} /v1/{{prefix}}{}", method, path);
  }
};

constexpr std::string_view kNamespacePath = "/namespaces/{namespace}";
constexpr std::string_view kTablesPath = "/namespaces/{namespace}/tables";
constexpr std::string_view kTablePath = "/namespaces/{namespace}/tables/{table}";
constexpr std::string_view kViewsPath = "/namespaces/{namespace}/views";
constexpr std::string_view kViewPath = "/namespaces/{namespace}/views/{view}";

constexpr auto kEndpoints = std::to_array<Endpoint>({
    {Op::ListNamespaces, "GET", "/namespaces", true},
    {Op::CreateNamespace, "POST", "/namespaces", true},
    {Op::NamespaceExists, "HEAD", kNamespacePath},
    {Op::LoadNamespaceMetadata, "GET", kNamespacePath, true},
    {Op::AlterNamespace, "POST", "/namespaces/{namespace}/properties", true},
    {Op::DropNamespace, "DELETE", kNamespacePath, true},
    {Op::ListTables, "GET", kTablesPath, true},
    {Op::CreateTable, "POST", kTablesPath, true},
    {Op::TableExists, "HEAD", kTablePath},
    {Op::LoadTable, "GET", kTablePath, true},
    {Op::AlterTable, "POST", kTablePath, true},
    {Op::DropTable, "DELETE", kTablePath, true},
    {Op::PurgeTable, "DELETE", kTablePath, true},
    {Op::RenameTable, "POST", "/tables/rename", true},
    {Op::ListViews, "GET", kViewsPath, true},
    {Op::CreateView, "POST", kViewsPath, true},
    {Op::ViewExists, "HEAD", kViewPath},
    {Op::LoadView, "GET", kViewPath, true},
    {Op::ReplaceView, "POST", kViewPath, true},
    {Op::DropView, "DELETE", kViewPath, true},
    {Op::RenameView, "POST", "/views/rename", true},
    {Op::CreateIcebergTable, "POST", kTablesPath, true},
    {Op::StageIcebergTable, "POST", kTablesPath, true},
    {Op::CommitStagedTable, "POST", kTablePath, true},
    {Op::UpdateTable, "POST", kTablePath, true},
    {Op::CommitTransaction, "POST", "/transactions/commit", true},
    {Op::ReloadTable, "GET", kTablePath, true},
    {Op::RegisterTable, "POST", "/namespaces/{namespace}/register", true},
    {Op::UnregisterTable, "POST", "/namespaces/{namespace}/tables/{table}/unregister"},
    {Op::CreateIcebergView, "POST", kViewsPath, true},
    {Op::UpdateView, "POST", kViewPath, true},
    {Op::RegisterView, "POST", "/namespaces/{namespace}/register-view"},
});

const Endpoint* endpointOf(Op op) {
  const auto* found = std::ranges::find(kEndpoints, op, &Endpoint::op);
  return found == kEndpoints.end() ? nullptr : found;
}

std::string encodeName(const std::string& name) {
  if (name.empty() || name == "." || name == "..") {
    refuse(fmt::format("the name `{}` cannot be a segment of a URL's path", name));
  }
  serialize(name);  // Refuses what is not UTF-8.
  return percentEncode(name);
}

bool canBeSegment(std::string_view name) {
  const bool isSpecial = name.empty() || name == "." || name == "..";
  while (const std::size_t length = name.empty() ? 0 : utf8Length(name)) {
    name.remove_prefix(length);
  }
  return !isSpecial && name.empty();
}

// In lower case.
constexpr auto kClientsOwnHeaders = std::to_array<std::string_view>(
    {"accept", "accept-encoding", "authorization", "connection", "content-encoding",
     "content-length", "content-type", "expect", "host", "proxy-authorization", "te",
     "transfer-encoding", "upgrade"});

// Adds the `header.NAME` entries of one section, other than those that `outranking` has.
void addServerHeaders(const Json* section, const Properties& outranking, Properties& headers) {
  constexpr std::string_view kStart = "header.";
  if (section == nullptr) {
    return;
  }
  for (const auto& entry : section->items()) {
    if (!entry.key().starts_with(kStart) || !entry.value().is_string()) {
      continue;
    }
    const std::string name = entry.key().substr(kStart.size());
    const std::string lower = asciiLower(name);
    const auto isSame = [&](const auto& header) { return asciiLower(header.first) == lower; };
    if (isValidHeader(name, entry.value().get<std::string>()) &&
        std::ranges::count(kClientsOwnHeaders, lower) == 0 &&
        std::ranges::none_of(outranking, isSame)) {
      std::erase_if(headers, isSame);
      headers[name] = entry.value().get<std::string>();
    }
  }
}

}  // namespace

Routes::Routes(std::string_view configBody, const std::optional<std::string>& prefix)
    : Routes(configBody, Settings{.prefix = prefix}) {}

Routes::Routes(std::string_view configBody, const Settings& settings) {
  const Json config = parseObject(configBody);
  if (!config.contains("defaults") && !config.contains("overrides")) {
    throw MalformedReply("`defaults` and `overrides` are missing");
  }
  const auto given = [&](const char* section, const char* key) -> std::optional<std::string> {
    const Json* values = findMember(config, section);
    return values == nullptr ? std::nullopt : optionalTextAt(*values, key);
  };
  const auto setting = [&](const char* key, const std::optional<std::string>& ours) {
    return given("overrides", key).value_or(ours.value_or(given("defaults", key).value_or("")));
  };

  // Servers hand out prefixes of several segments, and ones that are encoded already.
  prefix_ = completeEncoding(setting("prefix", settings.prefix), "/:@=,+");
  prefix_.erase(0, prefix_.find_first_not_of('/'));
  prefix_.erase(prefix_.find_last_not_of('/') + 1);
  if (!prefix_.empty()) {
    prefix_ = "/" + prefix_;
  }
  if (const std::string path = percentDecode(prefix_) + "/"; path.contains("/../")) {
    throw MalformedReply(fmt::format("the prefix `{}` leads out of /v1", prefix_.substr(1)));
  }
  encodedSeparator_ = completeEncoding(setting("namespace-separator", std::nullopt), "");
  if (encodedSeparator_.empty()) {
    encodedSeparator_ = "%1F";
  }

  for (std::string& name : asTexts(arrayAt(config, "endpoints"), "endpoints")) {
    endpoints_.insert(std::move(name));
  }
  listsEndpoints_ = !endpoints_.empty();
  if (!listsEndpoints_) {
    std::optional<std::string> ours;
    if (settings.viewEndpoints) {
      ours = *settings.viewEndpoints ? "true" : "false";
    }
    const std::string views = asciiLower(setting("view-endpoints-supported", ours));
    guessesViews_ = views.empty();
    for (const Endpoint& endpoint : kEndpoints) {
      const bool ofViews = describe(endpoint.op).interface == interfaces::kViewCatalog;
      if (endpoint.assumed && (!ofViews || guessesViews_ || views == "true")) {
        endpoints_.insert(endpoint.name());
      }
    }
  }

  takesIdempotencyKeys_ = findMember(config, "idempotency-key-lifetime") != nullptr;
  uri_ = given("overrides", "uri").value_or("");
  uri_.erase(uri_.find_last_not_of('/') + 1);
  addServerHeaders(findMember(config, "defaults"), settings.headers, headers_);
  addServerHeaders(findMember(config, "overrides"), {}, headers_);
}

bool Routes::offers(Op op) const {
  const Endpoint* endpoint = endpointOf(op);
  return endpoint != nullptr && endpoints_.contains(endpoint->name());
}

CatalogInfo Routes::catalogInfo() const {
  CatalogInfo info{.dialect = Dialect::IcebergRest, .product = "Iceberg REST server"};
  info.interfaces.emplace_back(interfaces::kSupportsNamespaces);
  info.interfaces.emplace_back(interfaces::kTableCatalog);
  if (offers(Op::CreateView) || offers(Op::LoadView) || offers(Op::ListViews)) {
    info.interfaces.emplace_back(interfaces::kViewCatalog);
  }
  info.features.emplace_back(features::kConcurrent);
  info.features.emplace_back(features::kTransforms);
  info.features.emplace_back(features::kIcebergMetadata);
  if (takesIdempotencyKeys_) {
    info.features.emplace_back(features::kIdempotencyKeys);
  }
  return info;
}

Request Routes::request(Op op, const Call& call) const {
  const Endpoint* endpoint = endpointOf(op);
  if (!offers(op)) {
    throw CatalogError(ErrorClass::Unsupported,
                       endpoint == nullptr
                           ? fmt::format("not sent: Iceberg REST has no {}", nameOf(op))
                           : "not sent: the server does not list " + endpoint->name());
  }
  Request result{.method = std::string(endpoint->method), .path = std::string(endpoint->path)};
  if (op == Op::ListNamespaces) {
    result.path += call.ns.empty() ? "" : "?parent=" + encodeNamespace(call.ns);
    return result;
  }

  // A name that travels in the body is checked too, or it would make what no path can reach.
  const Operation& operation = describe(op);
  const bool onRelation = operation.takes(args::kIdent);
  // A server must take the unit separator beside its own, so one kind of call uses that.
  result.path =
      replaceAll(result.path, "{namespace}",
                 encodeNamespace(onRelation ? call.ident.ns : call.ns, op == Op::NamespaceExists));
  if (onRelation) {
    const std::string name = encodeName(call.ident.name);
    result.path = replaceAll(replaceAll(result.path, "{table}", name), "{view}", name);
  }
  forEachIdentifier(call, [this](const Identifier& ident) {
    std::ignore = encodeNamespace(ident.ns);
    encodeName(ident.name);
  });
  if (op == Op::ReloadTable) {
    const iceberg::Request& conditions = iceberg::requestOf(call);
    result.path += conditions.refsOnly ? "?snapshots=refs" : "";
    if (!conditions.ifNoneMatch.empty()) {
      if (!isValidHeader("If-None-Match", conditions.ifNoneMatch)) {
        refuse("the ETag cannot be sent in a header");
      }
      result.header = "If-None-Match: " + conditions.ifNoneMatch;
    }
  }
  if (op == Op::PurgeTable) {
    result.path += "?purgeRequested=true";
  }
  return result;
}

std::string Routes::encodeNamespace(const Namespace& ns, bool asOlderClients) const {
  if (ns.empty()) {
    refuse("the root namespace has no path");
  }
  const std::string separator = percentDecode(encodedSeparator_);
  std::vector<std::string> levels;
  for (const std::string& level : ns) {
    // Servers split at the unit separator whatever they advertise. A longer separator can also
    // begin inside the level and end after it.
    if (level.contains('\x1F') || (level + separator).find(separator) != level.size()) {
      refuse(fmt::format("a namespace level holds the separator {} or %1F", encodedSeparator_));
    }
    levels.push_back(encodeName(level));
  }
  return join(levels, asOlderClients ? "%1F" : encodedSeparator_);
}

std::set<Namespace> Routes::namespacesInPath(std::string_view segment) const {
  const std::string separator = percentDecode(encodedSeparator_);
  std::set<Namespace> readings;
  for (const char* const plus : {"+", "%20"}) {
    // Some servers split after they decode, and some before.
    const std::string text = replaceAll(replaceAll(segment, "+", plus), "%1f", "%1F");
    readings.insert(split(replaceAll(percentDecode(text), "\x1F", separator), separator));
    Namespace levels = split(text, text.contains("%1F") ? "%1F" : encodedSeparator_);
    std::ranges::transform(levels, levels.begin(), percentDecode);
    readings.insert(std::move(levels));
  }
  const bool isReadable = segment.find_first_of(";#") == std::string_view::npos &&
                          std::ranges::all_of(readings, [](const Namespace& ns) {
                            return std::ranges::all_of(ns, canBeSegment);
                          });
  return isReadable ? readings : std::set<Namespace>();
}

std::optional<Namespace> Routes::namespaceInQuery(std::string_view parameter) const {
  const std::string separator = percentDecode(encodedSeparator_);
  const Namespace ns = split(parameter, parameter.contains('\x1F') ? "\x1F" : separator);
  const bool isClear = std::ranges::all_of(ns, [&](const std::string& level) {
    return canBeSegment(level) && !level.contains(separator);
  });
  return isClear ? std::optional(ns) : std::nullopt;
}

std::optional<Routes> routesIn(std::string_view configBody) {
  try {
    return Routes(configBody, std::nullopt);
  } catch (const MalformedReply&) {
    return std::nullopt;
  }
}

std::optional<Op> operationAt(std::string_view method, std::span<const std::string> segments) {
  const auto fits = [](const std::string& pattern, const std::string& segment) {
    return pattern.starts_with('{') || pattern == segment;
  };
  for (const Endpoint& endpoint : kEndpoints) {
    if (endpoint.method == method &&
        std::ranges::equal(split(endpoint.path.substr(1), "/"), segments, fits)) {
      return endpoint.op;
    }
  }
  return std::nullopt;
}

std::optional<std::string> nameInPath(std::string_view segment) {
  const std::string name = percentDecode(segment);
  return segment.find_first_of("+;#") == std::string_view::npos && canBeSegment(name)
             ? std::optional(name)
             : std::nullopt;
}

}  // namespace catspec::iceberg_rest
