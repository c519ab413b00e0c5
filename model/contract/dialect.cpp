#include "catspec/model/contract/dialect.h"

#include <array>

namespace catspec {
namespace {

constexpr auto kDialectTraits = std::to_array<DialectTraits>({
    {.dialect = Dialect::Spark,
     .title = "Spark",
     .hasReleases = true,
     .nestsNamespaces = true,
     .hasCascade = true,
     .hasLoadModes = true,
     .hasTransforms = true,
     .hasClustering = true,
     .writesGiveTables = true,
     .dropsAnswer = true,
     .namesErrors = true},
    {.dialect = Dialect::Paimon,
     .title = "Paimon",
     .hasCascade = true,
     .hasIgnoreFlags = true,
     .hasPrimaryKeys = true,
     .hasSystemTables = true},
    {.dialect = Dialect::IcebergRest,
     .title = "Iceberg REST",
     .builtInAs = Dialect::Spark,
     .nestsNamespaces = true,
     .hasTransforms = true,
     .writesGiveTables = true,
     .namesErrors = true,
     .errorsAreStatuses = true},
});

}  // namespace

std::span<const DialectTraits> everyDialect() { return kDialectTraits; }

const DialectTraits& describe(Dialect dialect) {
  return kDialectTraits.at(static_cast<std::size_t>(dialect));
}

bool hasReached(const CatalogInfo& catalog, int release) {
  return release == 0 || !describe(catalog.dialect).hasReleases ||
         catalog.contractAtLeast(release / 100, release % 100);
}

bool canCluster(const CatalogInfo& catalog) {
  return describe(catalog.dialect).hasClustering && hasReached(catalog, 400) &&
         catalog.hasFeature(features::kTransforms);
}

}  // namespace catspec
