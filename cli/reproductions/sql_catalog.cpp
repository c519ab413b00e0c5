#include "catspec/cli/reproductions/sql_catalog.h"

#include "catspec/cli/reports/files/json_file.h"
#include "catspec/properties/session/calls.h"
#include "catspec/traces/codec/codec.h"

namespace catspec::cli {
namespace {

/// An `option` whose name is this and a call has the bridge make that call through SQL.
constexpr std::string_view kSqlOption = "catspec.sql:";
/// The same for a call that stages a table, which the statement is then to abort.
constexpr std::string_view kAbortOption = "catspec.sql-abort:";

SqlAccount decodeAccount(const Json& json) {
  using enum SqlAccount::Course;
  const std::string course = json.at("course");
  SqlAccount account{.course = course == "reached"  ? Reached
                               : course == "barred" ? Barred
                                                    : Unclear,
                     .why = json.value("why", ""),
                     .exact = json.value("exact", true),
                     .split = json.value("split", false),
                     .lookUp = json.value("lookUp", false),
                     .explained = json.value("explained", false)};
  for (const Json& statement : json.at("statements")) {
    account.statements.push_back({statement.at("sql")});
    if (statement.contains("failure")) {
      account.statements.back().failure = statement.at("failure").get<std::string>();
    }
  }
  return account;
}

}  // namespace

bool SqlAccount::leavesDoubt() const {
  return !statements.empty() && statements.back().failure &&
         (statements.size() > 1 || course == Course::Unclear);
}

std::optional<SqlAccount> SqlCatalog::takeAccount() {
  next_.reset();
  return std::exchange(account_, std::nullopt);
}

Reply SqlCatalog::answer(const Call& call) {
  const std::optional<Manner> manner = std::exchange(next_, std::nullopt);
  if (!manner) {
    return bridge_.answer(call);
  }
  SqlAccount& account = account_.emplace();
  const std::optional<Call> staging = std::exchange(staging_, std::nullopt);
  const bool stages = describe(call.op).role == Role::Stages && call.op != Op::AbortStagedChanges;
  if (stages && manner->staging != Staging::Abandoned) {
    return putOffStaging(call, manner->staging, account);
  }
  const bool commits = staging && call.op == Op::CommitStagedChanges;
  const bool aborts = staging && call.op == Op::AbortStagedChanges;
  if (std::optional<Reply> reply =
          say(commits || aborts ? *staging : call, account, aborts || stages)) {
    return std::move(*reply);
  }
  if (stages && account.course == SqlAccount::Course::Reached) {
    // The abort may hide what another client would have seen before it.
    account.exact = false;
    return Reply::ok(true);
  }
  if (account.course == SqlAccount::Course::Reached) {
    return succeed(call, *manner, account);
  }
  return account.leavesDoubt()
             ? Reply::failure(ErrorClass::Unknown, account.why, Attribution::Transient)
             : Reply::failure(ErrorClass::Unsupported, account.why, Attribution::NotSent);
}

Reply SqlCatalog::putOffStaging(const Call& call, Staging staging, SqlAccount& account) {
  if (staging == Staging::Unsaid) {
    account.why = "catspec writes no statement that leaves a table staged";
    return Reply::failure(ErrorClass::Unsupported, account.why, Attribution::NotSent);
  }
  staging_ = call;
  account.course = SqlAccount::Course::Reached;
  return Reply::ok(true);
}

/// Gives the catalog's reply to a read, and to a write that it failed.
std::optional<Reply> SqlCatalog::say(const Call& call, SqlAccount& account, bool aborts) {
  const Reply carrier = bridge_.answer(
      {.op = Op::Option,
       .name = std::string(aborts ? kAbortOption : kSqlOption) + encodeCall(call, {})});
  const auto* const text = carrier.get<std::string>();
  if (text == nullptr) {
    account.why = "the bridge failed with " + carrier.message;
    return Reply::failure(ErrorClass::Unknown, carrier.message, Attribution::SetUp);
  }
  Json json = Json::parse(*text);
  account = decodeAccount(json);
  settings_ = json.at("settings").get<Properties>();
  if (!json.contains("reply")) {
    return std::nullopt;
  }
  json["reply"]["seq"] = 0;
  return decodeReply(json["reply"].dump(), call.op).reply;
}

Reply SqlCatalog::succeed(const Call& call, Manner manner, SqlAccount& account) {
  const ResultKind result = describe(call.op).result;
  if (result == ResultKind::Dropped) {
    return Reply::ok(true);
  }
  if (manner.withObject) {
    SqlAccount load;
    const Op op = result == ResultKind::View ? Op::LoadView : Op::LoadTable;
    std::optional<Reply> loaded = say(calls::at(op, call.ident), load);
    if (loaded && !loaded->error && load.course == SqlAccount::Course::Reached) {
      account.witnesses = std::move(load.statements);
      return std::move(*loaded);
    }
    if (manner.needsObject && loaded && loaded->isBareFailure() &&
        load.course == SqlAccount::Course::Reached) {
      account.witnesses = std::move(load.statements);
      return Reply::failure(ErrorClass::Unknown, loaded->message, loaded->attribution);
    }
  }
  return result == ResultKind::View ? Reply::ok(call.view) : Reply::ok();
}

}  // namespace catspec::cli
