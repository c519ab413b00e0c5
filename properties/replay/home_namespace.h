// Fitting a trace to a run that may use only one namespace.
#pragma once

#include <cstddef>
#include <map>

#include "catspec/traces/files/trace.h"

namespace catspec {

/// Finds the namespace whose tables and views a trace names most.
class HomeFinder {
 public:
  void count(const Call& call);
  /// `kWithinAlias` if the header names that, or if no call names a table or a view.
  [[nodiscard]] Namespace home(const TraceHeader& header) const;

 private:
  std::map<Namespace, std::size_t> calls_;
};

/// Lets `home` and `kWithinAlias` change places: in one name, and in a call and its listing.
void exchangeWithHome(const Namespace& home, Namespace& ns);
void exchangeWithHome(const Namespace& home, Step& step);

/// Gives the namespace whose tables and views the trace names most. Unless the header names
/// `kWithinAlias`, the two change places in the trace's calls and listings.
Namespace moveHome(Trace& trace);

}  // namespace catspec
