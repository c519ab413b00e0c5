// With several clients the order of the lines is only one of the possible orders. So a reply that
// is wrong in that order is a suspect, until a search for another order clears or convicts it.
// `OrderSearch` is kept for the programs that use it. `judgeRecorded` has no such window.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/replay/sightings.h"
#include "catspec/properties/report.h"
#include "catspec/traces/replay/overlaps.h"
#include "catspec/traces/replay/step_window.h"

namespace catspec {

/// What the traces of one run add up to.
struct Tally {
  Report report;
  Sightings sightings;
  /// The lines that are inconclusive.
  Remarks doubts;
};

/// Whether a call is about something that another writer could have changed.
inline bool namesAnObject(const Call& call) {
  return describe(call.op).takes(args::kNamespace | args::kIdent);
}

/// What is wrong with a reply whatever the catalog held, so that no other writer explains it.
std::optional<Violation> violationAlone(const CatalogInfo& catalog, const Profile& profile,
                                        const Step& step);

struct Suspect {
  Position position = 0;
  Violation violation;
};

/// Searches the steps that a window holds. While that is the whole trace, the search starts from
/// the trace's premises; later it starts from knowing nothing, and a suspect that rests on older
/// lines is inconclusive.
class OrderSearch {
 public:
  /// All must outlive it.
  OrderSearch(const Premises& premises, const StepWindow& window, const std::string& file,
              Tally& tally)
      : premises_(premises), window_(window), file_(file), tally_(tally) {}

  /// Is shown each overlap before its suspects.
  void observe(const Overlap& overlap);
  /// Whether there have been several clients, or calls in flight together.
  [[nodiscard]] bool isConcurrent() const { return concurrentFrom_ != 0; }
  void suspect(Suspect suspect) { suspects_.push_back(std::move(suspect)); }

  /// Whether `settle` should be called now, between two overlaps.
  [[nodiscard]] bool isDue(bool atEnd) const;
  /// Adds to the tally what the search finds or cannot tell. Gives back the suspects that need no
  /// search, since no other order is possible.
  std::vector<Suspect> settle(const CatalogInfo& catalog, bool atEnd);

 private:
  void search(const Premises& premises, const StepWindow::Content& content);
  void doubt(Position position, const std::string& reason);

  const Premises& premises_;
  const StepWindow& window_;
  const std::string& file_;
  Tally& tally_;
  std::vector<Suspect> suspects_;
  std::optional<int> client_;
  Micros latestStart_ = std::numeric_limits<Micros>::min();
  Position concurrentFrom_ = 0;
  Position lastCut_ = 0;
  Position settledUpTo_ = 0;
  std::size_t stepsSinceSettling_ = 0;
  /// Whether a write has overlapped another call, or may have taken effect late.
  bool orderIsOpen_ = false;
  /// Whether a call had ended before one on an earlier line began, so that the order of the lines
  /// is not even a possible one.
  bool disordered_ = false;
};

// Former names.
using SecondHearing [[deprecated]] = OrderSearch;

}  // namespace catspec
