#include "catspec/model/contract/operation.h"

#include <array>

#include "catspec/model/contract/dialect.h"

namespace catspec {
namespace {

using namespace args;
using namespace features;

constexpr auto kAll = dialects::kAll;
constexpr auto kSpark = dialects::kSpark;
constexpr auto kPaimon = dialects::kPaimon;
constexpr auto kIcebergRest = dialects::kIcebergRest;
constexpr std::uint8_t kNotPaimon = dialects::kSpark | dialects::kIcebergRest;
constexpr std::uint8_t kNotRest = dialects::kSpark | dialects::kPaimon;
constexpr auto kSpaces = interfaces::kSupportsNamespaces;
constexpr auto kTables = interfaces::kTableCatalog;
constexpr auto kViews = interfaces::kViewCatalog;
constexpr auto kRelations = interfaces::kRelationCatalog;
constexpr auto kStaging = interfaces::kStagingTableCatalog;
constexpr auto kFunctions = interfaces::kFunctionCatalog;

constexpr bool isWrite(Role role) { return role >= Role::Creates; }

constexpr Operation row(Op op, std::string_view name, Role role, Keyspace keyspace,
                        std::uint32_t arguments, ResultKind result, std::uint8_t in,
                        std::string_view interface = {}, std::string_view feature = {},
                        int since = 0) {
  return {op,        name,    arguments, result,   isWrite(role), in,
          interface, feature, role,      keyspace, since};
}

constexpr std::array kOperations{
#define OPERATION(op, name, role, keyspace, arguments, result, ...) \
  row(Op::op, name, Role::role, Keyspace::keyspace, arguments, ResultKind::result, __VA_ARGS__),
#include "catspec/model/contract/operations.def"
#undef OPERATION
};

}  // namespace

bool Operation::isIn(Dialect dialect) const { return (dialects & dialects::of(dialect)) != 0; }

bool Operation::isOfferedBy(const CatalogInfo& catalog) const {
  return isIn(catalog.dialect) && hasReached(catalog, since) &&
         (interface.empty() || catalog.implements(interface)) &&
         (feature.empty() || catalog.hasFeature(feature));
}

std::span<const Operation> operations() { return kOperations; }

const Operation& describe(Op op) { return kOperations[static_cast<std::size_t>(op)]; }

std::string_view nameOf(Op op) { return describe(op).name; }

std::optional<Op> opNamed(std::string_view name) {
  for (const Operation& operation : kOperations) {
    if (operation.name == name) {
      return operation.op;
    }
  }
  return std::nullopt;
}

}  // namespace catspec
