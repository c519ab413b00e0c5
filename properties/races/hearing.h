// Putting one step of a concurrent history before the judge, as each search for an order does.
#pragma once

#include <optional>

#include "catspec/properties/races/allowances.h"
#include "catspec/properties/races/history.h"

namespace catspec::races {

/// What the judge says of a step as the next one, under any treatment but `Ignored`. Nothing if it
/// is `Pending` and cannot do its work here.
std::optional<Verdict> hear(Judge& judge, const Step& step, Treatment treatment, Position position);

/// The anomaly of a step that no order explains, under the rule of the race or the cache that bears
/// on it, if one does.
Anomaly accusationOf(const Timeline& timeline, std::size_t step, Violation violation);

/// Whether the verdict on a call can depend on a table's past.
bool concernsPast(const Call& call);

/// Those of the table, view or namespace in a reply, or null.
const Properties* propertiesIn(const Reply& reply);

}  // namespace catspec::races
