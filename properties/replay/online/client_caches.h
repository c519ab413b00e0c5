// Which replies a client may have had from its cache, in a catalog that is declared to have one.
#pragma once

#include <map>

#include "catspec/properties/replay/online/flight.h"

namespace catspec::online {

class ClientCaches {
 public:
  /// Takes each call in the order of their starts. True if its reply may be stale: its client has
  /// used a name of it before, and another client may have changed that since.
  bool mayAnswer(const Flight& flight);

 private:
  void outdate(const Path& path, int writer);

  /// For each name, the clients that may hold it, and whether what each holds may be outdated.
  std::map<Path, std::map<int, bool>, std::less<>> held_;
  /// Whether names have been forgotten, so that any may be held.
  bool hasOverflowed_ = false;
};

}  // namespace catspec::online
