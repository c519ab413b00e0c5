#include "catspec/impls/iceberg_rest/request_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "catspec/impls/iceberg_rest/commit_requests.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/traces/codec/decode.h"
#include "catspec/traces/codec/iceberg_codec.h"

namespace catspec::iceberg_rest {
namespace {

/// What may follow the prefix.
constexpr auto kFirstSegments =
    std::to_array<std::string_view>({"namespaces", "tables", "views", "transactions"});

/// The parameters that a call expresses, or that have no bearing on its result.
constexpr auto kKnownParameters = std::to_array<std::string_view>(
    {"parent", "pageToken", "pageSize", "snapshots", "purgeRequested", "referenced-by"});

/// What a request may post to a table without changing it: metrics, scan plans, and requests to
/// sign.
constexpr auto kTableServices =
    std::to_array<std::string_view>({"metrics", "plan", "tasks", "sign"});

bool changesNothing(std::string_view method, const std::vector<std::string>& path) {
  if (method == "GET" || method == "HEAD" || method == "OPTIONS") {
    return true;
  }
  if (path.size() > 2 && path[0] == "namespaces") {
    return path.size() > 4 && path[2] == "tables" &&
           std::ranges::count(kTableServices, path[4]) > 0;
  }
  // Signing in, and having a request to the storage signed.
  return method == "POST" && path.size() > 1 && path[0] != "namespaces" &&
         (path.back() == "tokens" || path.back() == "token" || path.back() == "sign");
}

Identifier readRestIdentifier(JsonValue value) {
  return {value["namespace"].strings(), std::string(value["name"].string())};
}

bool assertsCreation(JsonValue commit) {
  const std::string_view create = iceberg::describe(iceberg::Requirement::Type::Create).name;
  for (const JsonValue requirement : commit["requirements"].elements()) {
    if (requirement["type"].string() == create) {
      return true;
    }
  }
  return false;
}

/// Reads one request. Each step throws FormatError for what no call expresses, and narrows `reach`
/// as the names become known, so that it holds wherever the reading stops.
class RequestReader {
 public:
  RequestReader(const KnownServer& server, const RequestTarget& target, std::string_view body,
                ParsedRequest& parsed)
      : server_(server), target_(target), body_(body), parsed_(parsed) {}

  Call read(std::string_view method, std::string_view ifNoneMatch) {
    const std::vector<std::string>& path = target_.segments;
    if (path.size() > 1 && path[0] == "namespaces") {
      call_.ident.ns = readNamespace(path[1]);
    }
    const std::optional<Op> op = operationAt(method, path);
    if (!op) {
      throw FormatError("no call has this endpoint");
    }
    call_.op = *op;
    if (describe(*op).takes(args::kNamespace)) {
      call_.ns = std::exchange(call_.ident.ns, {});
    } else if (path.size() > 3) {
      call_.ident.name = unambiguous(nameInPath(path[3]));
      narrowTo({markOf(call_.ident)});
    }
    readQuery(ifNoneMatch);
    if (method == "POST" && *op != Op::UnregisterTable) {
      JsonDocument document;
      readBody(decoding::requireObject(document.parse(body_)));
    }
    if (describe(call_.op).takes(kIcebergArguments)) {
      call_.request = SharedValue<iceberg::Request>::of(std::move(request_));
    }
    return std::move(call_);
  }

 private:
  template <typename Name>
  static Name unambiguous(std::optional<Name> name) {
    return name ? std::move(*name) : throw FormatError("servers differ on which name this is");
  }

  static Mark markOf(const Identifier& ident, Changed changed = Changed::Anything) {
    return {.changed = changed, .ns = ident.ns, .name = ident.name};
  }

  void narrowTo(std::vector<Mark> marks) {
    if (!parsed_.reach.empty() && !marks.empty() && !parsed_.isNamespaceGuessed) {
      parsed_.reach = std::move(marks);
    }
  }

  Namespace readNamespace(std::string_view segment) {
    std::set<Namespace> readings = server_.routes.namespacesInPath(segment);
    std::vector<Mark> marks;
    for (const Namespace& ns : readings) {
      marks.push_back({.ns = ns});
    }
    narrowTo(std::move(marks));
    if (readings.size() > 1) {
      parsed_.isNamespaceGuessed = true;
      std::erase_if(readings,
                    [this](const Namespace& it) { return !server_.namespaces.contains(it); });
    }
    return unambiguous(readings.size() == 1 ? std::optional(*readings.begin()) : std::nullopt);
  }

  void readQuery(std::string_view ifNoneMatch) {
    for (const auto& [name, value] : target_.query) {
      if (std::ranges::count(kKnownParameters, name) == 0 || target_.query.count(name) > 1) {
        throw FormatError("its query has an unknown or repeated parameter");
      }
    }
    if (const std::string parent = target_.parameter("parent");
        call_.op == Op::ListNamespaces && !parent.empty()) {
      call_.ns = unambiguous(server_.routes.namespaceInQuery(parent));
    } else if (call_.op == Op::DropTable && chooses("purgeRequested", "true", "false")) {
      call_.op = Op::PurgeTable;
    } else if (call_.op == Op::LoadTable) {
      request_.refsOnly = chooses("snapshots", "refs", "all");
      request_.ifNoneMatch = ifNoneMatch;
      call_.op = request_.refsOnly || !ifNoneMatch.empty() ? Op::ReloadTable : Op::LoadTable;
    }
  }

  /// Whether a parameter with two values has the one that is not its default.
  [[nodiscard]] bool chooses(const std::string& name, std::string_view chosen,
                             std::string_view usual) const {
    const std::string value = asciiLower(target_.parameter(name));
    if (target_.query.contains(name) && value != chosen && value != usual) {
      throw FormatError(fmt::format("`{}` is neither {} nor {}", name, chosen, usual));
    }
    return value == chosen;
  }

  void readBody(JsonValue body) {
    switch (call_.op) {
      case Op::CreateNamespace:
        call_.ns = body["namespace"].strings();
        narrowTo({{.ns = call_.ns}});
        call_.properties = decoding::readStringMap(body["properties"]);
        break;
      case Op::AlterNamespace: readPropertyChanges(body); break;
      case Op::RenameTable:
      case Op::RenameView:
        call_.ident = readRestIdentifier(body["source"]);
        call_.to = readRestIdentifier(body["destination"]);
        narrowTo({markOf(call_.ident), markOf(call_.to)});
        break;
      case Op::AlterTable:
      case Op::ReplaceView: readOneCommit(body); break;
      case Op::CommitTransaction: readTransaction(body["table-changes"]); break;
      default: readCreation(body);
    }
  }

  void readPropertyChanges(JsonValue body) {
    narrowTo({{.changed = Changed::Content, .ns = call_.ns}});
    const Properties updates =
        body["updates"].isNull() ? Properties() : body["updates"].stringMap();
    for (const auto& [key, value] : updates) {
      call_.changes.push_back({.kind = ChangeKind::SetProperty, .key = key, .value = value});
    }
    for (const std::string& key : decoding::readStrings(body["removals"])) {
      if (updates.contains(key)) {
        throw FormatError("it both updates and removes a key");
      }
      call_.changes.push_back({.kind = ChangeKind::RemoveProperty, .key = key});
    }
  }

  void readOneCommit(JsonValue body) {
    const bool creates = assertsCreation(body);
    narrowTo({markOf(call_.ident, creates ? Changed::Anything : Changed::Content)});
    call_.op = call_.op == Op::ReplaceView ? Op::UpdateView
               : creates                   ? Op::CommitStagedTable
                                           : Op::UpdateTable;
    request_.commits.push_back(decoding::readCommit(body));
  }

  void readTransaction(JsonValue commits) {
    std::vector<Mark> marks;
    for (const JsonValue commit : commits.elements()) {
      Identifier& ident = marks.empty() ? call_.ident : call_.otherTables.emplace_back();
      ident = readRestIdentifier(commit["identifier"]);
      marks.push_back(
          markOf(ident, assertsCreation(commit) ? Changed::Anything : Changed::Content));
    }
    if (marks.empty()) {
      throw FormatError("it names no table");
    }
    narrowTo(std::move(marks));
    request_.commits = decoding::readList(commits, decoding::readCommit);
  }

  void readCreation(JsonValue body) {
    call_.ident.name = body["name"].string();
    narrowTo({markOf(call_.ident)});
    if (describe(call_.op).takes(args::kMetadataFile)) {
      request_.metadataLocation = body["metadata-location"].string();
      request_.overwrite = body["overwrite"].booleanOr(false);
      return;
    }
    call_.op = call_.op == Op::CreateView              ? Op::CreateIcebergView
               : body["stage-create"].booleanOr(false) ? Op::StageIcebergTable
                                                       : Op::CreateIcebergTable;
    request_.commits.push_back(readDefinition(body, call_.op == Op::CreateIcebergView));
  }

  const KnownServer& server_;
  const RequestTarget& target_;
  std::string_view body_;
  ParsedRequest& parsed_;
  Call call_;
  iceberg::Request request_;
};

}  // namespace

std::string RequestTarget::parameter(const std::string& name) const {
  const auto found = query.find(name);
  return found != query.end() ? found->second : "";
}

std::multimap<std::string, std::string> readForm(std::string_view form) {
  std::multimap<std::string, std::string> fields;
  for (const std::string& field : split(replaceAll(form, "+", " "), "&")) {
    if (const std::size_t equals = field.find('='); !field.empty()) {
      fields.emplace(percentDecode(field.substr(0, equals)),
                     equals == std::string::npos ? "" : percentDecode(field.substr(equals + 1)));
    }
  }
  return fields;
}

RequestTarget splitTarget(std::string_view target, std::string_view knownCatalog) {
  const std::size_t queryStart = std::min(target.find('?'), target.size());
  const std::vector<std::string> path = split(target.substr(0, queryStart), "/");
  const auto catalogBefore = [&path](auto end) {
    // A client whose URI ends in a slash may double it.
    return replaceAll(percentDecode(join({path.begin(), end}, "/")), "//", "/");
  };
  const auto version = std::ranges::find(path, "v1");
  std::optional<std::vector<std::string>::const_iterator> first;
  for (auto segment = version; segment != path.end(); ++segment) {
    if (std::ranges::count(kFirstSegments, *segment) > 0 &&
        (!first || catalogBefore(segment) == knownCatalog)) {
      first = segment;
    }
  }
  const auto rest = first.value_or(version != path.end() ? version + 1 : path.begin());
  return {.catalog = catalogBefore(rest),
          .segments = {rest, path.end()},
          .query = readForm(target.substr(std::min(queryStart + 1, target.size())))};
}

ParsedRequest parseRestRequest(const KnownServer& server, std::string_view method,
                               const RequestTarget& target, std::string_view ifNoneMatch,
                               std::string_view body) {
  ParsedRequest parsed;
  if (!changesNothing(method, target.segments)) {
    parsed.reach.emplace_back();
  }
  try {
    if (std::ranges::any_of(target.segments, [](const std::string& segment) {
          return percentDecode(segment) == "..";
        })) {
      throw FormatError("its path has `..`");
    }
    parsed.call = RequestReader(server, target, body, parsed).read(method, ifNoneMatch);
  } catch (const FormatError& error) {
    parsed.obstacle = error.what();
  }
  return parsed;
}

}  // namespace catspec::iceberg_rest
