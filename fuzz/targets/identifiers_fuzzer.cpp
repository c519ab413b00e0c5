// Names, wherever one is taken apart or put into a path, a URL or a key. The input is the levels of
// a namespace and then a relation's name, with `|` between them.
#include <algorithm>

#include "catspec/impls/iceberg_rest/routes.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/warehouse/layout.h"
#include "catspec/model/contract/paimon/identifier.h"
#include "catspec/model/state/key.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/session/run_id.h"
#include "catspec/properties/session/scope.h"
#include "catspec/traces/codec/codec.h"
#include "support.h"

namespace catspec::fuzz {
namespace {

using iceberg_rest::split;

void checkPaimonName(const std::string& name) {
  if (const auto parsed = paimon::Identifier::FromString(name); parsed.ok()) {
    requireEqual(parsed.value().GetDatabaseName() + "." + parsed.value().GetTableName(), name,
                 "a full name is its parts");
  }
  const paimon::Identifier ident("db", name);
  const auto table = ident.GetDataTableName();
  const auto branch = ident.GetBranchName();
  const auto system = ident.GetSystemTableName();
  require(table.ok() == branch.ok() && table.ok() == system.ok(), "all getters take the same names",
          name);
  if (table.ok()) {
    requireEqual(table.value() + (branch.value() ? "$branch_" + *branch.value() : "") +
                     (system.value() ? "$" + *system.value() : ""),
                 name, "an object name is its parts");
    require(!table.value().contains('$'), "a data table has no $", name);
  }
}

void checkWarehousePath(const std::string& database, const std::string& name) {
  using namespace warehouse;
  const bool usable = isUsable(NameKind::Database, database) && isUsable(NameKind::Relation, name);
  try {
    const std::string path = relationPath({database, name});
    require(usable, "only a usable name has a path", path);
    require(split(path, "/") == std::vector{database + ".db", name} && !path.contains('\0') &&
                std::filesystem::path(path).lexically_normal() == path && fuzz::isUtf8(path),
            "a relation's path is a file in its database", path);
  } catch (const CatalogError& error) {
    require(!usable && error.errorClass() == ErrorClass::IllegalArgument,
            "only a name that is not usable is refused", error.what());
  }
}

void checkRestPath(const Identifier& ident) {
  using iceberg_rest::percentDecode;
  static const iceberg_rest::Routes kRoutes(R"({"defaults":{}})", std::nullopt);
  requireEqual(percentDecode(iceberg_rest::percentEncode(ident.name)), ident.name,
               "percent-encoding keeps a name");
  try {
    const std::string path = kRoutes.request(Op::LoadTable, {.ident = ident}).path;
    const std::vector<std::string> segments = split(path, "/");
    require(segments.size() == 5 && path.find_first_of("?# ") == std::string::npos &&
                std::filesystem::path(path).lexically_normal() == path,
            "a name is one segment of a URL", path);
    require(
        Identifier{split(percentDecode(segments[2]), "\x1F"), percentDecode(segments[4])} == ident,
        "a server finds the name in the URL", path);
  } catch (const CatalogError& error) {
    require(error.errorClass() == ErrorClass::IllegalArgument, "a name is refused as illegal",
            error.what());
  }
}

void checkScope(const Identifier& ident) {
  static const RunId kRun = RunId::fresh();
  const Confinement confinement;
  const Scope scope(confinement, kRun.prefix(1));
  Namespace levels = ident.ns;
  levels.push_back(ident.name);
  const bool escapes = std::ranges::any_of(levels, couldEscape);
  try {
    const Identifier sent = scope.outward({.op = Op::LoadTable, .ident = ident}).ident;
    require(!escapes, "a name that could escape is not sent", show(ident));
    require(RunId::owning(sent.ns.empty() ? sent.name : sent.ns.front()) == kRun,
            "a run knows its names", show(sent));
    Reply listing = Reply::ok(std::vector{sent});
    scope.inward({.op = Op::ListTables, .ns = ident.ns}, listing);
    require(listing == Reply::ok(std::vector{ident}), "a name comes back from the scope",
            show(ident));
  } catch (const TargetError& error) {
    require(escapes, "only a name that could escape is held back", error.what());
    requirePrintable(error.what());
  }
  if (const std::optional<RunId> owner = RunId::owning(ident.name)) {
    require(asciiLower(ident.name).starts_with(owner->text()), "a run owns only its names",
            ident.name);
  }
}

/// The model is given UTF-8 only.
void checkModelKey(const Identifier& ident) {
  const Key key = Key::of(ident);
  require(key.name() == ident.name && key.parent().levels() == ident.ns &&
              key.keyspace() == kind::kRelation,
          "a key keeps its name", show(ident));
  require(key.folded().folded() == key.folded(), "folding a name twice changes no more",
          ident.name);
  require(areTwins(asciiUpper(ident.name), asciiLower(ident.name)),
          "a name is its twin in another case", ident.name);
}

void checkIdentifier(std::string_view input) {
  Identifier ident{.ns = split(input, "|")};
  ident.name = ident.ns.back();
  ident.ns.pop_back();
  requirePrintable(show(ident));
  checkPaimonName(ident.name);
  checkWarehousePath(ident.ns.empty() ? "db" : ident.ns.front(), ident.name);
  checkRestPath(ident);
  checkScope(ident);
  const Identifier decoded =
      decodeStep(encodeStep({{.op = Op::LoadTable, .ident = ident}})).call.ident;
  require((decoded == ident) == isUtf8(input), "JSON keeps just the names that are UTF-8", input);
  checkModelKey(decoded);
}

}  // namespace
}  // namespace catspec::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  catspec::fuzz::checkIdentifier(catspec::fuzz::textOf(data, size));
  return 0;
}
