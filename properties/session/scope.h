// Keeps a sequence's calls inside names of its own.
#pragma once

#include <string>

#include "catspec/model/contract/call.h"
#include "catspec/model/contract/reply.h"

namespace catspec {

/// Where a run may work.
struct Confinement {
  /// An existing namespace to work in. Otherwise the run makes top-level namespaces.
  Namespace within;
  /// Added to every table that is created, for catalogs that need some.
  Properties tableProperties;
  /// Whether names that could escape as a path may be sent.
  bool unsafeNames = false;
};

/// What a confinement's `within` is called in calls and traces.
inline const Namespace kWithinAlias{"a"};

/// Whether a name could lead out of its folder in a catalog that builds paths from names.
bool couldEscape(std::string_view name);

/// A path with dots between its levels, as leftovers are reported.
std::string dottedName(const Namespace& path);

/// Translates between the names in a trace and those in the catalog. The prefix goes on top-level
/// namespaces, or with `within` on the names directly inside it.
class Scope {
 public:
  Scope(const Confinement& confinement, std::string prefix)
      : confinement_(confinement), prefix_(std::move(prefix)) {}

  /// Whether the call can be confined at all. One that writes to the root, or to `within` itself or
  /// to another namespace beside it, cannot.
  [[nodiscard]] bool admits(const Call& call) const;
  /// The call as the catalog gets it. Throws TargetError for a name that could escape, unless those
  /// are allowed.
  [[nodiscard]] Call outward(Call call) const;
  /// Takes the prefix out of the reply to a call, and other people's names out of its listing.
  void inward(const Call& call, Reply& reply) const;

  [[nodiscard]] const std::string& prefix() const { return prefix_; }
  /// The path of a namespace or a relation, as the catalog has it, for a report.
  [[nodiscard]] std::string nameInCatalog(Namespace path) const;

 private:
  void outward(Namespace& ns) const;
  void outward(Identifier& ident) const;
  bool strip(std::string& name) const;
  bool inward(Namespace& ns) const;
  bool inward(Identifier& ident) const;

  const Confinement& confinement_;
  std::string prefix_;
};

}  // namespace catspec
