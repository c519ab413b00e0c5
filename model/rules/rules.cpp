#include "catspec/model/rules/rules.h"

#include "catspec/model/contract/dialect.h"

namespace catspec {
namespace citing {

using namespace dialects;
constexpr std::uint8_t kSparkAndRest = kSpark | kIcebergRest;
constexpr std::uint8_t kSparkAndPaimon = kSpark | kPaimon;

constexpr std::array<std::string_view, kRuleCount> kFirstSources{
#define RULE(enumerator, id, standing, in, op, needs, source, statement) source,
#include "catspec/model/rule_table.def"
#undef RULE
};

constexpr std::array kClauses{
#define ROW(general, rule, id, standing, in, op, needs, statement, ...) \
  Clause{Rule::rule,                                                    \
         id,                                                            \
         Basis::standing,                                               \
         in,                                                            \
         Op::op,                                                        \
         Choice::needs,                                                 \
         kFirstSources[static_cast<std::size_t>(Rule::rule)],           \
         statement,                                                     \
         general,                                                       \
         {__VA_ARGS__}},
#define CLAUSE(...) ROW(false, __VA_ARGS__)
#define GENERAL_CLAUSE(...) ROW(true, __VA_ARGS__)
#include "catspec/model/rules/table/all.def"
#undef ROW
};

}  // namespace citing

using citing::kClauses;

std::string_view nameOf(Basis basis) {
  constexpr std::array<std::string_view, 3> kNames{"stated", "implied", "recommended"};
  return kNames[static_cast<std::size_t>(basis)];
}

bool Clause::isIn(Dialect dialect) const { return (dialects & dialects::of(dialect)) != 0; }

std::string Clause::source(Dialect dialect) const {
  const Source* const newest = sources.find(dialect);
  return newest != nullptr ? newest->citation() : "";
}

std::string Clause::attribution(const CatalogInfo& catalog) const {
  const Source* const binding = sources.find(catalog);
  return binding != nullptr ? binding->attribution(catalog) : "";
}

std::optional<std::string> Clause::exemption(const CatalogInfo& catalog,
                                             const Choices& choices) const {
  if (!isIn(catalog.dialect)) {
    return "not in the " + std::string(nameOf(catalog.dialect)) + " dialect";
  }
  if (!binds(catalog)) {
    if (binds({.dialect = catalog.dialect, .contract = catalog.contract})) {
      return "only " + std::string(describe(catalog.dialect).title) +
             " asks it, and the catalog has an API of its own";
    }
    return "not in the contract of " + std::string(describe(catalog.dialect).title) + " " +
           catalog.contract;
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
  if (rule == Rule::FilesPurged && choices.is(supportOf(Op::PurgeTable), way::kNo)) {
    return "the catalog has no " + std::string(nameOf(Op::PurgeTable));
  }
  if (isGeneral) {
    return std::nullopt;
  }
  if (needs == Choice::BothKinds && !(catalog.implements(interfaces::kTableCatalog) &&
                                      catalog.implements(interfaces::kViewCatalog))) {
    return "the catalog does not have both tables and views";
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
