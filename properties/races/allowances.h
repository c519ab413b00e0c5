// What the contract allows a call because other clients were at work.
#pragma once

#include <cstdint>
#include <vector>

#include "catspec/model/judge/judge.h"
#include "catspec/properties/races/timeline.h"

namespace catspec::races {

/// How a step enters the search for an order.
enum class Treatment : std::uint8_t {
  /// It takes effect at one moment of its interval, and its reply is that of this moment.
  Strict,
  /// The same, but the table or view in its reply may have been read back later.
  LateReply,
  /// It changed nothing, and its reply proves nothing.
  Ignored,
  /// Any part of its work may have been done within its interval.
  Partial,
  /// It may take effect at any time from its start on, or never.
  Pending,
};

/// Whether the call may be carried out as a dropView and then a createView. Before Spark 4.2 that
/// is the default of replaceView, and catalogs are only encouraged to do better.
bool mayLeaveAGap(const Call& call, const CatalogInfo& catalog);

/// For each step of a timeline, its treatment.
std::vector<Treatment> treatmentsOf(const Timeline& timeline, const Premises& premises);
/// The same. It adds to `leanedOn` each reply that a leniency keeps from being judged in full.
std::vector<Treatment> treatmentsOf(const Timeline& timeline, const Premises& premises,
                                    LeniencyCounts& leanedOn);

}  // namespace catspec::races
