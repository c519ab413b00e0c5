// What the probe's scripts are written with.
#pragma once

#include <optional>
#include <vector>

#include "catspec/properties/session/sequence.h"

namespace catspec {

/// Runs one script's calls, passing over those that the catalog lacks.
class Prober {
 public:
  explicit Prober(Sequence& sequence) : sequence_(sequence) {}

  /// Makes the call if the catalog has it and the scope admits it. True if it gave a result.
  bool ask(Call call);
  /// The same, for a call that shows whether the catalog has `observed`: if the call goes by
  /// without a violation, unobstructed and without showing it, the catalog has not.
  bool ask(Choice observed, Call call);
  /// Notes that the catalog has not `observed`, unless it has shown it by the end of the script.
  void doubt(Choice observed) { doubted_.push_back(observed); }
  /// Makes sure of the namespace `a`, as far as the catalog has such things.
  void enterHome();
  /// Notes why a first object could not be made.
  void failedToCreate(const Step& step) { failureToCreate_ = step; }

  [[nodiscard]] Session& session() const { return sequence_.session(); }
  [[nodiscard]] const CatalogInfo& info() const { return session().info(); }
  [[nodiscard]] const Choices& choices() const { return sequence_.judge().profile().choices; }
  [[nodiscard]] const Step& last() const { return sequence_.steps().back(); }
  /// Whether it may make namespaces of its own.
  [[nodiscard]] bool ownsNamespaces() const {
    return session().options().confinement.within.empty();
  }
  [[nodiscard]] const std::optional<Step>& failureToCreate() const { return failureToCreate_; }

  /// Settles as absent whatever was doubted and never shown.
  void concludeInto(Choices& choices) const;

 private:
  Sequence& sequence_;
  std::vector<Choice> doubted_;
  std::optional<Step> failureToCreate_;
};

}  // namespace catspec
