// The names and definitions that a catalog need not take.
#pragma once

#include "catspec/model/judge/ruling.h"

namespace catspec::spec {

/// Lets the catalog refuse a call that names something unusual which does not exist. A refusal may
/// say that something is missing, but not that something is there.
void allowRefusalOfName(Ruling& ruling, const Place& place);

/// If the call only asks what is at a name, lets the catalog refuse it, against advice.
void adviseAgainstRefusedRead(Ruling& ruling);

/// If a plain creation may fail since its namespace is missing, and the contract makes the error
/// for that optional, lets the catalog give an unspecific one, against advice.
void adviseOnMissingNamespace(Ruling& ruling, const Place& place, bool plainContent);

/// Lets the catalog refuse to put an object at `place`, unless the call is plain.
void allowRefusalToPlace(Ruling& ruling, const Place& place, bool plainContent);

}  // namespace catspec::spec
