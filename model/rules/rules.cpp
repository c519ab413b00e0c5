#include "catspec/model/rules/rules.h"

#include <array>

namespace catspec {
namespace {

namespace scope {
using namespace dialects;
constexpr std::uint8_t kSparkAndRest = kSpark | kIcebergRest;
constexpr std::uint8_t kSparkAndPaimon = kSpark | kPaimon;
}  // namespace scope

constexpr std::array<Clause, kRuleCount> kClauses{{
#define RULE(enumerator, id, standing, in, op, needs, source, statement) \
  {Rule::enumerator, id, Footing::standing, scope::in, Op::op, Choice::needs, source, statement},
#include "catspec/model/rule_table.def"
#undef RULE
}};

std::string paimonMethod(Op op) {
  switch (op) {
    case Op::ListNamespaces: return "ListDatabases";
    case Op::NamespaceExists: return "DatabaseExists";
    case Op::CreateNamespace: return "CreateDatabase";
    case Op::DropNamespace: return "DropDatabase";
    case Op::LoadTable: return "GetTable";
    case Op::CommitData: return "ListSnapshots";
    case Op::Reopen: return "Create";
    default: break;
  }
  std::string method(nameOf(op));
  method.front() = static_cast<char>(method.front() - 'a' + 'A');
  return method;
}

std::string_view restOperationId(Op op) {
  switch (op) {
    case Op::AlterNamespace: return "updateProperties";
    case Op::AlterTable: return "updateTable";
    case Op::PurgeTable: return "dropTable";
    case Op::Reopen: return "getConfig";
    default: return nameOf(op);
  }
}

}  // namespace

std::string_view nameOf(Footing footing) {
  constexpr std::array<std::string_view, 3> kNames{"stated", "implied", "recommended"};
  return kNames[static_cast<std::size_t>(footing)];
}

bool Clause::isIn(Dialect dialect) const {
  return (dialects & (1U << static_cast<unsigned>(dialect))) != 0;
}

std::string Clause::source(Dialect dialect) const {
  if (sparkSource.starts_with("every ")) {
    return std::string(sparkSource);
  }
  if (dialect == Dialect::Paimon) {
    return "Paimon Catalog, " + paimonMethod(op);
  }
  if (dialect == Dialect::IcebergRest) {
    return "Iceberg REST, " + std::string(restOperationId(op));
  }
  if (!sparkSource.empty()) {
    return std::string(sparkSource);
  }
  const std::string_view interface = describe(op).interface;
  return std::string(interface.empty() ? "CatalogPlugin" : interface) + ", " +
         std::string(nameOf(op));
}

std::optional<std::string> Clause::exemption(const CatalogInfo& catalog,
                                             const Choices& choices) const {
  if (!isIn(catalog.dialect)) {
    return "not in the " + std::string(nameOf(catalog.dialect)) + " dialect";
  }
  if (needs == Choice::ConcurrentClients && !choices.is(needs, way::kYes)) {
    return "needs --clients";
  }
  if (needs == Choice::DurableStore && !choices.is(needs, way::kYes)) {
    return "needs --crash";
  }
  if (rule == Rule::CacheOtherClient && choices.is(Choice::Caches, way::kYes)) {
    return "the profile has caches = yes";
  }
  if (rule == Rule::CrashCascade && choices.is(Choice::Cascade, way::kNo)) {
    return "the profile has " + nameOf(Choice::Cascade) + " = no";
  }
  if (sparkSource.starts_with("every ") && rule != Rule::RaceLostUpdate) {
    return std::nullopt;
  }
  if (needs == Choice::BothKinds && !(catalog.implements(interfaces::kTableCatalog) &&
                                      catalog.implements(interfaces::kViewCatalog))) {
    return "the catalog does not have both tables and views";
  }
  if (rule == Rule::RelationRequiredForBothKinds && !catalog.contractAtLeast(4, 2)) {
    return "Spark " + catalog.contract + " has no RelationCatalog";
  }
  if (!describe(op).isOfferedBy(catalog) || choices.is(supportOf(op), way::kNo)) {
    return "the catalog has no " + std::string(nameOf(op));
  }
  // A rule about tables or views needs one to be made.
  const bool aboutViews =
      needs == Choice::BothKinds || describe(op).interface == interfaces::kViewCatalog;
  const bool aboutTables =
      needs == Choice::BothKinds || describe(op).interface == interfaces::kTableCatalog;
  for (const auto& [matters, create] :
       {std::pair{aboutViews, Op::CreateView}, {aboutTables, Op::CreateTable}}) {
    if (matters && choices.is(supportOf(create), way::kNo)) {
      return "the catalog has no " + std::string(nameOf(create));
    }
  }
  if (rule == Rule::NamespaceKeepsProperties && choices.is(Choice::NamespaceProperties, way::kNo)) {
    return "the profile has " + nameOf(Choice::NamespaceProperties) + " = no";
  }
  if (choices.is(needs, way::kNo)) {
    return "the profile has " + nameOf(needs) + " = no";
  }
  return std::nullopt;
}

std::span<const Clause> clauses() { return kClauses; }

const Clause& describe(Rule rule) { return kClauses[static_cast<std::size_t>(rule)]; }

std::optional<Rule> ruleNamed(std::string_view id) {
  for (const Clause& clause : kClauses) {
    if (clause.id == id) {
      return clause.rule;
    }
  }
  return std::nullopt;
}

}  // namespace catspec
