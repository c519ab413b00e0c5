#include "catspec/model/rules/source.h"

#include "catspec/model/contract/dialect.h"

namespace catspec {
namespace {

struct DocumentRow {
  Dialect dialect;
  std::string_view title;
  /// The first release that it covers and the first that it does not, as 402 for 4.2, or 0.
  int since;
  int before;
};

constexpr std::array kDocuments{
#define DOCUMENT(enumerator, dialect, ...) DocumentRow{Dialect::dialect, __VA_ARGS__},
#include "catspec/model/rules/table/documents.def"
#undef DOCUMENT
};

const DocumentRow& rowOf(Document document) {
  return kDocuments[static_cast<std::size_t>(document)];
}

bool isIcebergLibrary(const CatalogInfo& catalog) {
  return catalog.hasFeature(features::kOwnApi) && catalog.hasFeature(features::kIcebergMetadata);
}

bool includes(Audience audience, const CatalogInfo& catalog) {
  switch (audience) {
    case Audience::Implementers: return !catalog.hasFeature(features::kOwnApi);
    case Audience::IcebergLibraries: return isIcebergLibrary(catalog);
    case Audience::All: break;
  }
  return true;
}

/// Whether the text holds for an Iceberg catalog whatever its API.
bool isOfIcebergFormat(Document document) {
  return document == Document::IcebergTableSpec || document == Document::IcebergViewSpec ||
         document == Document::IcebergBehindSpark;
}

}  // namespace

Dialect Source::dialect() const { return rowOf(document).dialect; }

bool Source::appliesTo(const CatalogInfo& catalog) const {
  const DocumentRow& row = rowOf(document);
  return row.dialect == catalog.dialect && hasReached(catalog, row.since) &&
         (row.before == 0 || !hasReached(catalog, row.before)) && includes(audience, catalog);
}

std::string Source::citation() const {
  return std::string(rowOf(document).title) + ", " + std::string(section);
}

std::string Source::attribution() const {
  return (isStated ? "stated in " : "inferred from ") + citation();
}

std::string Source::attribution(const CatalogInfo& catalog) const {
  if (!catalog.hasFeature(features::kOwnApi) || isOfIcebergFormat(document)) {
    return attribution();
  }
  return (dialect() == Dialect::Spark ? "by analogy with Spark's " : "by analogy with ") +
         citation();
}

bool Sources::anyAppliesTo(const CatalogInfo& catalog) const {
  return std::ranges::any_of(*this, [&catalog](const Source& it) { return it.appliesTo(catalog); });
}

const Source* Sources::find(const CatalogInfo& catalog) const {
  const Source* const found =
      std::ranges::find_if(*this, [&catalog](const Source& it) { return it.appliesTo(catalog); });
  if (found == end()) {
    return nullptr;
  }
  const Source* const nearer = isIcebergLibrary(catalog) && !isOfIcebergFormat(found->document)
                                   ? find(Dialect::IcebergRest)
                                   : nullptr;
  return nearer != nullptr ? nearer : found;
}

const Source* Sources::find(Dialect dialect) const {
  const Source* const found = std::ranges::find(*this, dialect, &Source::dialect);
  return found == end() ? nullptr : found;
}

}  // namespace catspec
