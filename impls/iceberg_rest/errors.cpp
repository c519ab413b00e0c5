#include "catspec/impls/iceberg_rest/errors.h"

#include <fmt/core.h>

#include <algorithm>

#include "catspec/impls/iceberg_rest/wire.h"

namespace catspec::iceberg_rest {
namespace {

std::string errorMember(std::string_view body, const char* key) {
  try {
    const Json reply = parseObject(body);
    return textAt(member(reply, "error"), key);
  } catch (const MalformedReply&) {
    return "";
  }
}

// `org.apache.iceberg.exceptions.NoSuchTableException` gives `NoSuchTable`.
std::string_view bareErrorType(std::string_view type) {
  constexpr std::string_view kSuffix = "Exception";
  type.remove_prefix(type.rfind('.') + 1);
  if (type.ends_with(kSuffix)) {
    type.remove_suffix(kSuffix.size());
  }
  return type;
}

// The endpoint says what is missing. Only where it may be the namespace too is the type heeded.
ErrorClass notFoundClass(Op op, std::string_view type) {
  if (type == "NoSuchWarehouse") {
    return ErrorClass::Other;
  }
  const bool namespaceNamed = type == "NoSuchNamespace";
  switch (op) {
    case Op::AlterTable:
    case Op::UpdateTable:
    case Op::CommitTransaction: return ErrorClass::NoSuchTable;
    case Op::ReplaceView:
    case Op::UpdateView: return ErrorClass::NoSuchView;
    case Op::TableExists:
    case Op::LoadTable:
    case Op::ReloadTable:
    case Op::UnregisterTable:
    case Op::DropTable:
    case Op::PurgeTable:
    case Op::RenameTable:
      return namespaceNamed ? ErrorClass::NoSuchNamespace : ErrorClass::NoSuchTable;
    case Op::ViewExists:
    case Op::LoadView:
    case Op::DropView:
    case Op::RenameView:
      return namespaceNamed ? ErrorClass::NoSuchNamespace : ErrorClass::NoSuchView;
    default: return ErrorClass::NoSuchNamespace;
  }
}

ErrorClass alreadyExistsClass(Op op) {
  const std::string_view owner = describe(op).interface;
  if (owner == interfaces::kSupportsNamespaces) {
    return ErrorClass::NamespaceAlreadyExists;
  }
  return owner == interfaces::kViewCatalog ? ErrorClass::ViewAlreadyExists
                                           : ErrorClass::TableAlreadyExists;
}

// A 409 has the one meaning that the endpoint gives it.
Reply conflictOf(Op op, const std::string& message) {
  const Role role = describe(op).role;
  if (role == Role::Creates || role == Role::Moves || op == Op::StageIcebergTable) {
    return Reply::failure(alreadyExistsClass(op), message);
  }
  return op == Op::DropNamespace
             ? Reply::failure(ErrorClass::NonEmptyNamespace, message)
             : Reply::failure(ErrorClass::Other, "conflict: " + message, Attribution::Refusal);
}

std::string_view withoutLeadingSpace(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
  }
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

}  // namespace

std::string errorTypeOf(std::string_view body) { return errorMember(body, "type"); }

std::string describeError(int status, std::string_view body) {
  const std::string type = errorTypeOf(body);
  const std::string message = errorMember(body, "message");
  if (type.empty()) {
    const std::string_view text = message.empty() ? body : message;
    return fmt::format("HTTP {}{}{}", status, text.empty() ? "" : ": ", text);
  }
  return fmt::format("HTTP {} {}: {}", status, type, message);
}

Reply failureOf(Op op, int status, std::string_view body) {
  const std::string fullType = errorTypeOf(body);
  const std::string_view type = bareErrorType(fullType);
  const std::string message = describeError(status, body);
  // The specification had this status until Iceberg 1.9, and Java's client still takes it.
  if (status == 400 && op == Op::DropNamespace && type == "NamespaceNotEmpty") {
    return Reply::failure(ErrorClass::NonEmptyNamespace, message);
  }
  switch (status) {
    case 400:
    case 413:
    case 414:
    case 422: return Reply::failure(ErrorClass::IllegalArgument, message);
    case 403: return Reply::failure(ErrorClass::Unsupported, message, Attribution::Denied);
    case 404: return Reply::failure(notFoundClass(op, type), message);
    case 405:
    case 406:
    case 501: return Reply::failure(ErrorClass::Unsupported, message);
    case 409: return conflictOf(op, message);
    default: {
      // Only the API's own 4xx shows that a write had no effect.
      const bool declined = status >= 400 && !isBareStatus(status) && !type.empty();
      return Reply::failure(declined ? ErrorClass::Other : unreadableReplyClass(op), message);
    }
  }
}

ErrorClass unreadableReplyClass(Op op) {
  return describe(op).writes ? ErrorClass::Unknown : ErrorClass::Other;
}

bool isBareStatus(int status) { return status == 408 || (status >= 500 && status != 501); }

bool isMarkup(std::string_view body) { return withoutLeadingSpace(body).starts_with('<'); }

bool isPage(const HttpResponse& response) {
  if (response.status == 204) {
    return false;
  }
  const std::string_view body = withoutLeadingSpace(response.body);
  const bool plainText =
      response.omittedType.starts_with("text/plain") || (!body.empty() && !body.starts_with('{'));
  return isMarkup(body) || response.omittedType.starts_with("text/html") ||
         (response.status == 404 && plainText);
}

bool namesWhatIsMissing(std::string_view body) {
  const std::string fullType = errorTypeOf(body);
  const std::string_view type = bareErrorType(fullType);
  return type == "NoSuchNamespace" || type == "NoSuchTable" || type == "NoSuchView" ||
         type == "NoSuchWarehouse";
}

CatalogError lostReply(const HttpResponse& response) {
  return {ErrorClass::Unknown, "the reply was lost: " + response.problem, Attribution::Transient};
}

}  // namespace catspec::iceberg_rest
