// From the violations in a recorded trace to findings, each with the lines that show it.
#pragma once

#include <map>
#include <string>

#include "catspec/properties/races/history.h"
#include "catspec/properties/replay/online/recent_calls.h"
#include "catspec/properties/replay/sightings.h"

namespace catspec {

class RecordedFindings {
 public:
  struct Setting {
    const Premises& premises;
    const Judge& judge;
    const std::string& file;
    /// Whether others wrote to the catalog meanwhile.
    bool shared = false;
    bool describesCatalog = false;
  };

  /// All that it is given must outlive it.
  RecordedFindings(const Setting& setting, Sightings& sightings)
      : setting_(setting), sightings_(sightings) {}

  /// Is shown each call as it begins, and takes its text.
  void remember(online::Flight& call);
  /// Whether the header or a reply has said what the catalog offers.
  [[nodiscard]] bool describesCatalog() const { return setting_.describesCatalog; }

  /// Adds a violation as though one client had been at work.
  void add(const online::Flight& call, Violation violation);
  /// Adds one under the rule of the race or the cache that bears on it, if any does.
  void addAmongClients(const online::Flight& call, Violation violation);
  /// Adds what is wrong with a `Recurring` failure beside other calls, if anything is.
  void addIfFaultOfLoser(const online::Flight& call);

 private:
  void addAnomaly(const online::Flight& call, const StepWindow::Content& around,
                  const races::Anomaly& anomaly, std::string hint);
  [[nodiscard]] Premises premisesOfExcerpt() const;
  [[nodiscard]] std::string sharedHintFor(const Step& step) const;

  Setting setting_;
  Sightings& sightings_;
  online::RecentCalls recent_;
  std::map<Op, Position> firstAnswers_;
};

}  // namespace catspec
