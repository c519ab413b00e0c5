// What a change meets and what it does there, as a small number for the novelty search.
#pragma once

#include "catspec/model/state/definition.h"

namespace catspec {

/// For a property: whether it is there, is the last, is reserved, or gets a blank or the same
/// value.
unsigned changeFact(const KnownProperties& properties, const Change& change);

/// For any change. `siblings` holds the field that it names, or is null if there is none.
unsigned changeFact(const Definition& definition, const Columns* siblings, const Change& change);

// Former names.
[[deprecated]] inline unsigned bearingOn(const KnownProperties& properties, const Change& change) {
  return changeFact(properties, change);
}
[[deprecated]] inline unsigned bearingOn(const Definition& definition, const Columns* siblings,
                                         const Change& change) {
  return changeFact(definition, siblings, change);
}

}  // namespace catspec
