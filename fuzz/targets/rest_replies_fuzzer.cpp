// What an Iceberg REST server answers; nothing is sent. The input is a line such as `loadTable
// 200`, and then the body.
#include <charconv>

#include "catspec/impls/iceberg_rest/reply_parser.h"
#include "catspec/impls/iceberg_rest/routes.h"
#include "catspec/impls/iceberg_rest/tables.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/views.h"
#include "catspec/traces/codec/codec.h"
#include "support.h"

namespace catspec::fuzz {
namespace {

namespace rest = iceberg_rest;

bool hasTheResultOf(Op op, const Reply& reply) {
  switch (describe(op).result) {
    case ResultKind::Boolean: return reply.get<bool>() != nullptr;
    case ResultKind::StringMap: return reply.get<Properties>() != nullptr;
    case ResultKind::Namespaces: return reply.get<std::vector<Namespace>>() != nullptr;
    case ResultKind::Identifiers: return reply.get<std::vector<Identifier>>() != nullptr;
    case ResultKind::Table:
    case ResultKind::TableOrNothing: return reply.get<Table>() != nullptr;
    case ResultKind::View: return reply.get<View>() != nullptr;
    case ResultKind::CatalogInfo: return reply.get<CatalogInfo>() != nullptr;
    default: return reply == Reply::ok();
  }
}

void checkMeaning(Op op, int status, std::string_view body, const Reply& reply) {
  const Operation& operation = describe(op);
  const bool succeeded = status >= 200 && status < 300;
  if (reply.error) {
    require(!reply.message.empty(), "an error says why", body);
    require(operation.writes || reply.error != ErrorClass::Unknown, "no read is in doubt", body);
    require(!operation.writes || !succeeded || reply.error == ErrorClass::Unknown,
            "a write with an unreadable success may have taken effect", body);
    require((status == 403) == (reply.attribution == Attribution::Denied), "403 is a denial", body);
    require(reply.isBareFailure() || (status != 408 && (status < 500 || status == 501)),
            "a failure of the server or its gateway accuses nobody", body);
    return;
  }
  if (op == Op::ReloadTable && status == 304) {
    require(reply == Reply::ok(), "a table that is not modified is no result", body);
    return;
  }
  require(succeeded || (status == 404 && reply == Reply::ok(false)),
          "only a 404 turns an error into an answer", body);
  require(hasTheResultOf(op, reply), "a success has its operation's result", body);
  const bool hasContent = reply != Reply::ok() && reply.get<bool>() == nullptr;
  require(!hasContent || isJson(body), "a result comes only from JSON", body);
}

/// The client builds a commit from what it has loaded. It may refuse, or find the rest of it
/// malformed.
template <typename Build>
void checkCommit(std::string_view body, Build build) {
  try {
    const rest::Json commit = build(rest::member(rest::parseObject(body), "metadata"));
    require(!commit.at("requirements").empty(), "a commit says what it builds on", body);
    require(rest::Json::parse(rest::serialize(commit)) == commit, "a commit can be sent", body);
  } catch (const rest::MalformedReply& error) {
    require(*error.what() != '\0', "an error says why", body);
  } catch (const CatalogError& error) {
    require(std::string_view(error.what()).starts_with("not sent:"), "a refusal is the client's",
            error.what());
  }
}

void checkAlterations(std::string_view body, const Table& table) {
  const DataType wide = DataType::atomic("long");
  FieldPath field;
  for (const Columns* level = &table.info.columns; !level->empty();
       level = &level->back().type.fields) {
    field.push_back(level->back().name);
  }
  for (const ChangeKind kind :
       {ChangeKind::SetProperty, ChangeKind::AddColumn, ChangeKind::RenameColumn,
        ChangeKind::UpdateColumnType, ChangeKind::UpdateColumnNullability,
        ChangeKind::UpdateColumnPosition, ChangeKind::DeleteColumn}) {
    Change change{.kind = kind,
                  .key = "k",
                  .field = field,
                  .type = wide,
                  .position = ColumnPosition{},
                  .newName = "new"};
    if (kind == ChangeKind::AddColumn) {
      change.field = {"new"};
    }
    checkCommit(body, [&](const rest::Json& metadata) {
      return rest::alterTableBody(metadata, {&change, 1});
    });
  }
}

/// Whatever a configuration says, requests stay under `/v1` and keep their shape.
void checkRoutes(std::string_view body) {
  const rest::Routes routes(body, std::nullopt);
  std::string path = routes.prefix();
  try {
    path += routes.request(Op::LoadTable, {.ident = {{"a", "b"}, "t"}}).path;
  } catch (const CatalogError&) {
    path += "/namespaces";
  }
  requirePrintable(path);
  require(path.starts_with('/') && path.find_first_of("?# \\") == std::string::npos &&
              !path.contains("/../"),
          "a configuration keeps requests under /v1", path);
  for (const auto& [name, value] : routes.headers()) {
    const std::string lower = rest::asciiLower(name);
    require(!rest::hasControlCharacter(name + value) && !name.contains(':') && lower != "host" &&
                lower != "authorization",
            "a server's header is one line, and leaves the client's own alone", name);
  }
}

void checkResponse(std::string_view input) {
  const std::string_view head = takeLine(input);
  const std::size_t space = std::min(head.find(' '), head.size());
  const Op op = opNamed(head.substr(0, space)).value_or(Op::LoadTable);
  int status = 200;
  std::from_chars(head.data() + std::min(space + 1, head.size()), head.data() + head.size(),
                  status);
  if ((describe(op).dialects & dialects::kIcebergRest) == 0) {
    return;
  }
  const Reply reply = parseRestReply(op, status, input);
  checkMeaning(op, status, input, reply);
  const Reply recorded = decodeReply(encodeReply(reply, op, 1), op).reply;
  require(recorded.error == reply.error && recorded.value.index() == reply.value.index(),
          "a reply can be recorded", input);
  if (const Table* const table = reply.get<Table>()) {
    checkAlterations(input, *table);
  } else if (const View* const view = reply.get<View>()) {
    checkCommit(input, [view](const rest::Json& metadata) {
      return rest::replaceViewBody(metadata, *view);
    });
  } else if (reply.get<CatalogInfo>() != nullptr) {
    checkRoutes(input);
  }
}

}  // namespace
}  // namespace catspec::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  catspec::fuzz::checkResponse(catspec::fuzz::textOf(data, size));
  return 0;
}
