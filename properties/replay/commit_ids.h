// The ids that an Iceberg server hands out, which a recorded commit repeats in its requirements.
#pragma once

#include <map>
#include <string>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/contract/step.h"

namespace catspec {

/// Follows each table's and view's ids in the trace and in the new run.
class CommitIds {
 public:
  /// Notes that the recorded step got `reply` this time.
  void learn(const Step& recorded, const Reply& reply);

  /// Makes the requirements that held in the trace hold in the new run, and the stale ones stale.
  /// False if the call also has updates that are numbered for the recorded server alone.
  bool rebind(Call& call) const;

 private:
  /// The latest metadata of both runs, with only what requirements ask about.
  struct Pair {
    iceberg::Metadata recorded;
    iceberg::Metadata now;
    bool isNumberedAlike = true;
  };

  static bool rebind(const Pair& pair, iceberg::Commit& commit);

  /// Only of the objects whose ids differ.
  std::map<Identifier, Pair> pairs_;
};

}  // namespace catspec
