#include "catspec/model/contract/dialect.h"

#include <array>

namespace catspec {
namespace {

constexpr auto kDialectTraits = std::to_array<DialectTraits>({
    {.dialect = Dialect::Spark,
     .title = "Spark",
     .hasReleases = true,
     .dropsAnswer = true,
     .namesErrors = true},
    {.dialect = Dialect::Paimon, .title = "Paimon"},
    {.dialect = Dialect::IcebergRest,
     .title = "Iceberg REST",
     .namesErrors = true,
     .errorsAreStatuses = true},
});

}  // namespace

std::span<const DialectTraits> everyDialect() { return kDialectTraits; }

const DialectTraits& describe(Dialect dialect) {
  return kDialectTraits.at(static_cast<std::size_t>(dialect));
}

}  // namespace catspec
