// Exhaustive checks of what the specification leaves to small schemas.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "catspec/model/judge/ruling.h"
#include "catspec/properties/explore/invariants.h"

namespace catspec::explore {

/// The result of one enumeration.
struct Survey {
  std::string name;
  std::size_t cases = 0;
  /// The first case that breaks each property.
  std::vector<Breach> breaches;

  /// Notes a breach unless `holds`. `example` makes its text, in one line.
  template <typename Example>
  void require(bool holds, const char* property, const Example& example) {
    if (!holds && isNew(property)) {
      breaches.push_back({property, "    " + example() + "\n"});
    }
  }

 private:
  [[nodiscard]] bool isNew(const std::string& property) const;
};

// Each of these judges by catspec's own contract, unless it is given another.

/// Every column change on every small schema, and every batch of two on the flat ones. The judge
/// must agree with a second statement of the changes, which works on a flat list of fields.
Survey surveyColumnChanges(Ruling::Specification contract = nullptr);

/// Every set of data columns against every set of metadata columns, from a few names that clash.
Survey surveyMetadataConflicts(Ruling::Specification contract = nullptr);

/// Every small schema written to every other, by name and by position, under each kind of support.
Survey surveySchemaEvolution(Ruling::Specification contract = nullptr);

}  // namespace catspec::explore
