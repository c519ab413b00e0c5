// The themes that release 0.1.0 held out. Their specimens now lie in the other themes.
#include <algorithm>

#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

void addFromZoo(Shelf& shelf, std::initializer_list<std::string_view> names) {
  const Shelf& zoo = stockedShelf();
  for (const std::string_view name : names) {
    // Its present theme may have put it there.
    if (std::ranges::count(shelf.specimens, name, &Specimen::name) == 0) {
      const std::size_t place = placeOf(zoo, name);
      Specimen& specimen = shelf.specimens.emplace_back(zoo.specimens[place]);
      specimen.dialect = shelf.dialect;
      specimen.heldOut = shelf.heldOut;
      shelf.twists.push_back(zoo.twists[place]);
    }
  }
}

}  // namespace

void addHeldOutBatchBugs(Shelf& shelf) {
  addFromZoo(shelf, {"equal-changes-run-once", "adds-at-one-place-are-grouped",
                     "position-counts-deleted-column", "rejected-changes-ride-with-next-alter",
                     "drop-constraint-reaches-sibling-table", "copy-writes-through-to-source"});
}

void addHeldOutChangeBugs(Shelf& shelf) {
  addFromZoo(shelf, {"changelog-lacks-row-id", "nested-nullability-goes-to-column",
                     "first-value-in-batch-wins", "rejected-batch-keeps-later-properties",
                     "removal-is-served-from-cache", "placed-column-loses-comment",
                     "rename-below-map-is-skipped", "column-comment-cannot-be-replaced",
                     "retype-drops-default", "second-constraint-replaces-first",
                     "add-after-missing-column-appends", "delete-ignores-if-exists",
                     "second-metadata-column-is-not-read", "asking-about-nested-field-crashes",
                     "commit-restores-first-properties", "rename-forgets-old-versions",
                     "past-time-shows-current-properties", "changelog-ignores-end-time"});
}

void addHeldOutFieldBugs(Shelf& shelf) {
  addFromZoo(shelf, {"nested-delete-takes-top-level-namesake", "change-hits-case-twin-column",
                     "new-precision-is-no-change", "partition-column-ignores-new-comment",
                     "second-struct-gets-type-of-first", "deleted-column-id-is-reused"});
}

void addHeldOutListingBugs(Shelf& shelf) {
  addFromZoo(shelf,
             {"child-named-like-parent-is-not-listed", "summary-types-are-paired-by-position",
              "page-of-views-ends-table-listing", "exclusive-start-skips-next-commit"});
}

void addHeldOutNamespaceBugs(Shelf& shelf) {
  addFromZoo(shelf, {"namespace-listing-stops-at-25", "implied-parent-is-not-listed",
                     "listing-includes-grandchildren", "child-listed-once-per-property",
                     "dotted-name-finds-nested-namespace", "bare-nested-namespace-cannot-be-loaded",
                     "recreated-namespace-inherits-properties", "second-namespace-drop-says-true",
                     "emptiness-check-misses-children", "cascade-stops-after-50-tables",
                     "cascade-leaves-cached-tables", "nullable-query-schema-flips-on-reopen"});
}

void addHeldOutPaimonBugs(Shelf& shelf) {
  addFromZoo(shelf,
             {"paimon-primary-keys-are-sorted", "paimon-system-table-of-missing-table",
              "paimon-ignore-flag-hides-taken-target", "paimon-create-database-again-empties-it",
              "paimon-rename-loses-snapshots", "paimon-branch-commit-reaches-main",
              "paimon-database-location-folds-case", "paimon-version-management-starts-late",
              "paimon-format-tables-are-not-listed"});
}

void addHeldOutPaimonLayoutBugs(Shelf& shelf) {
  addFromZoo(shelf,
             {"paimon-table-stays-on-last-branch", "paimon-primary-key-loses-partition-keys",
              "paimon-database-is-listed-up-to-its-dot", "paimon-refused-table-leaves-its-folder",
              "paimon-system-table-drop-takes-data-table"});
}

void addHeldOutReplacementBugs(Shelf& shelf) {
  addFromZoo(shelf, {"replace-with-same-query-is-skipped", "replace-revives-old-view-name"});
}

void addHeldOutStorageBugs(Shelf& shelf) {
  addFromZoo(
      shelf,
      {"cascade-takes-table-that-moved-out", "purge-takes-former-holder-of-name",
       "renamed-partitioned-table-cannot-be-dropped", "namespace-drop-takes-table-of-its-name",
       "refused-drop-clears-namespace-properties", "namespace-alter-cuts-other-values"});
}

void addHeldOutTableBugs(Shelf& shelf) {
  addFromZoo(
      shelf,
      {"drop-reaches-namesake-below", "table-listing-reads-namespace-as-pattern",
       "moved-table-is-not-listed", "table-name-is-decoded-twice",
       "long-table-name-is-cut-in-listing", "summaries-skip-partitioned-tables",
       "purge-keeps-table-with-data", "drop-takes-wildcard-twins", "moved-table-replaces-target",
       "move-loses-properties", "renamed-table-is-lost-on-reopen", "create-like-shares-id",
       "map-values-become-nullable", "partition-columns-move-last", "not-null-column-loses-default",
       "hours-become-days", "long-property-value-is-cut"});
}

void addHeldOutViewBugs(Shelf& shelf) {
  addFromZoo(shelf, {"moved-view-stays-listed", "nested-create-view-replaces",
                     "view-in-missing-namespace-is-lost", "create-or-replace-leaves-cached-view",
                     "view-exists-ignores-case", "views-of-missing-namespace-wrong-error",
                     "view-rename-can-be-repeated", "self-rename-drops-view",
                     "view-rename-falls-back-to-own-namespace", "drop-of-old-view-name-says-true",
                     "invalidate-undoes-replace", "view-namespace-is-cut-to-one-level",
                     "create-view-replaces-renamed-table", "time-travel-finds-view",
                     "purge-drops-view-silently", "load-view-on-table-wrong-error",
                     "rename-view-moves-table", "table-in-place-of-view-is-listed-as-view",
                     "dropped-view-stays-a-relation"});
}

void addHeldOutPolicyOddities(Shelf& shelf) {
  addFromZoo(shelf, {"create-like-clones-properties", "data-freezes-names-and-types",
                     "old-versions-expire"});
}

void addHeldOutPaimonOddities(Shelf& shelf) {
  addFromZoo(shelf, {"paimon-knows-two-spellings-of-main", "paimon-snapshot-ids-have-gaps"});
}

}  // namespace catspec::faulty
