// Where a rule or a leniency comes from.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "catspec/model/contract/catalog_info.h"

namespace catspec {

/// A text that belongs to the contract of one dialect, for some or all of its releases.
enum class Document : std::uint8_t {
#define DOCUMENT(enumerator, ...) enumerator,
#include "catspec/model/rules/table/documents.def"
#undef DOCUMENT
};

/// Which of the catalogs of a document's dialect a source binds.
enum class Audience : std::uint8_t {
  All,
  /// Those that implement the dialect's interfaces, and so have no feature `ownApi`.
  Implementers,
  /// Those with the features `ownApi` and `icebergMetadata`.
  IcebergLibraries,
};

/// One place in a document.
struct Source {
  Document document{};
  /// A method, an operation, a schema or a heading.
  std::string_view section;
  /// Whether the text says it in so many words.
  bool isStated = false;
  /// If not, how a rule follows from the text. For a leniency, its reason says so.
  std::string_view inference;
  Audience audience = Audience::All;

  [[nodiscard]] Dialect dialect() const;
  /// Whether it belongs to the contract of that catalog, by dialect, release and audience.
  [[nodiscard]] bool appliesTo(const CatalogInfo& catalog) const;
  /// The document and the section, such as `TableCatalog, dropTable`.
  [[nodiscard]] std::string citation() const;
  /// The same after `stated in` or `inferred from`.
  [[nodiscard]] std::string attribution() const;
  /// The same as it is put to a catalog: `by analogy with` an API that the catalog does not have.
  [[nodiscard]] std::string attribution(const CatalogInfo& catalog) const;
};

/// The sources of one row. At most one applies to any catalog, and the newest comes first.
class Sources {
 public:
  constexpr Sources(std::initializer_list<Source> sources = {}) {
    for (const Source& source : sources) {
      sources_.at(count_++) = source;
    }
  }

  [[nodiscard]] const Source* begin() const { return sources_.data(); }
  [[nodiscard]] const Source* end() const { return begin() + count_; }
  [[nodiscard]] bool anyAppliesTo(const CatalogInfo& catalog) const;
  /// The one to cite to a catalog, or null if none applies to it. To an Iceberg library that is
  /// Iceberg's text, where the row has one.
  [[nodiscard]] const Source* find(const CatalogInfo& catalog) const;
  /// The newest in a dialect, or null.
  [[nodiscard]] const Source* find(Dialect dialect) const;

 private:
  std::array<Source, 4> sources_{};
  std::size_t count_ = 0;
};

/// The words in which the table gives sources.
namespace citing {
using enum Document;

constexpr Source stated(Document document, std::string_view section) {
  return {document, section, true};
}
constexpr Source inferred(Document document, std::string_view section, std::string_view how = {}) {
  return {document, section, false, how};
}
constexpr Source forImplementers(Source source) {
  source.audience = Audience::Implementers;
  return source;
}
constexpr Source forIcebergLibraries(Source source) {
  source.audience = Audience::IcebergLibraries;
  return source;
}
}  // namespace citing

}  // namespace catspec
