// What the probe learns of a catalog, kept for sessions on fresh copies of it.
#pragma once

#include <string>
#include <vector>

#include "catspec/properties/probe/probe.h"

namespace catspec::bench {

class Probed {
 public:
  /// Probes a catalog that is not yet initialized. Violations on the way are ignored.
  explicit Probed(Catalog& catalog) : Probed(probedSession(catalog)) {}

  void teach(Session& session) const {
    session.profile = profile_;
    session.capabilities = capabilities_;
  }

 private:
  explicit Probed(const Session& session)
      : profile_(session.profile), capabilities_(session.capabilities) {}

  static Session probedSession(Catalog& catalog) {
    Session session(catalog, {});
    probe(session);
    return session;
  }

  Profile profile_;
  std::vector<std::string> capabilities_;
};

}  // namespace catspec::bench
