// Holding a report against a known-deviations file, without calling the catalog.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "catspec/cli/known/known_file.h"
#include "catspec/properties/report.h"

namespace catspec::cli {

/// The choices that a catalog may be held to from release to release: the binding ones, except
/// that it lacks a feature, since gaining one is no failure.
Properties choicesToPin(const Profile& profile, Dialect dialect);

/// Findings that the user has accepted, each with the entry that it stands for.
struct Accepted {
  std::vector<Finding> findings;
  std::vector<const KnownDeviation*> entries;

  /// It is accepted with no more harm than the entry had.
  void add(Finding finding, const KnownDeviation& entry);
  /// For each of `found`, the entry whose fault it has, or null if it is new.
  [[nodiscard]] std::vector<const KnownDeviation*> entriesOf(std::span<const Finding> found) const;
  /// Gives each known finding its reason.
  void mark(Report& report) const;
};

/// An entry's own trace and then its variants.
std::vector<const KnownDeviation*> witnessesOf(const KnownDeviation& entry);

/// The finding that one of those was written from, as far as its trace tells.
Finding storedFinding(const KnownDeviation& witness);

/// The names of the choices that a finding's last write settles, with the reads up to its step at
/// fault. What the catalog supports is not among them.
std::vector<std::string> choicesShownAtFault(const Finding& finding);

/// The entry whose fault a finding has, going by the stored traces. Null if it is new.
const KnownDeviation* knownAs(const Finding& finding, const KnownFile& known);

/// Gives each finding its reason that is known in that way.
void markKnownFindings(Report& report, const KnownFile& known);

/// Adds a regression for each rule that held and no longer applies to the catalog, and for each
/// pinned choice that the catalog now makes otherwise.
void addRegressions(Report& report, const KnownFile& known);

}  // namespace catspec::cli
