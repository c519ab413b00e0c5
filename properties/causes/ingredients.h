// A sequence taken apart into what it does and what is unusual about that.
#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"
#include "catspec/properties/causes/features.h"
#include "catspec/properties/finding.h"

namespace catspec {

/// The facts of an action that titles speak of.
namespace facts {
inline constexpr std::string_view kRefused = "that is refused";
inline constexpr std::string_view kMissing = "of a missing object";
inline constexpr std::string_view kTaken = "onto a taken name";
inline constexpr std::string_view kOtherKind = "where the other kind is";
inline constexpr std::string_view kOntoItself = "onto itself";
inline constexpr std::string_view kAcrossNamespaces = "across namespaces";
inline constexpr std::string_view kMissingNamespace = "in a missing namespace";
inline constexpr std::string_view kImpliedNamespace = "a namespace that is only implied";
inline constexpr std::string_view kNonEmpty = "of a namespace with content";
inline constexpr std::string_view kHoldsAView = "that holds a view";
inline constexpr std::string_view kHoldsANamespace = "that holds a namespace";
inline constexpr std::string_view kKeyIsNoColumn = "with a key that is no column";
inline constexpr std::string_view kKeyTwice = "with a key that is listed twice";
inline constexpr std::string_view kIgnoreIfExists = "with ignoreIfExists";
inline constexpr std::string_view kIgnoreIfNotExists = "with ignoreIfNotExists";
inline constexpr std::string_view kByVersion = "by version";
inline constexpr std::string_view kByTime = "by time";
inline constexpr std::string_view kForWriting = "for writing";
inline constexpr std::string_view kBareRequest = "without the request's optional members";
inline constexpr std::string_view kIfExists = "with ifExists";
inline constexpr std::string_view kAtAPosition = "at a position";
inline constexpr std::string_view kNestedField = "of a nested field";
inline constexpr std::string_view kMissingField = "of a missing field";
inline constexpr std::string_view kTakenField = "onto a taken field name";
inline constexpr std::string_view kUnderAtomicField = "under a column that is no struct";
inline constexpr std::string_view kMissingAnchor = "after a missing field";
}  // namespace facts

/// Stands between what is named and the mark, in a circumstance such as `a view name with '.'`.
inline constexpr std::string_view kMarkedName = " name with ";
/// How the circumstance of a read before a write begins.
inline constexpr std::string_view kEarlierRead = "an earlier ";
inline constexpr std::string_view kRevisitingBatch = "two changes to one field or key";
inline constexpr std::string_view kNestedNamespace = "a nested namespace";
inline constexpr std::string_view kNamesake = "a namespace and a table or view of one name";
inline constexpr std::string_view kFreedByCascade = "a name that a cascading drop had freed";
inline constexpr std::string_view kMapKey = "a path through a map's key";
/// How the feature of an update in an Iceberg creation begins.
inline constexpr std::string_view kDefinitionWith = "a definition with ";
inline constexpr std::string_view kFormatVersion = "format version ";

/// A call, or one change of a batch, told by its role and its situation and with no names.
struct Action {
  std::size_t step = 0;
  std::set<std::string, std::less<>> facts;
  /// Whether it only makes an object under a free name, as nearly every sequence must.
  bool isSetUp = false;

  /// Whether it has all the facts of the other.
  [[nodiscard]] bool includes(const Action& other) const;
};

/// Once a sequence is shrunk, it can do without none of these.
struct Ingredients {
  std::vector<Action> actions;
  Features features;
  /// The features that are apt to trip any operation alike: a form of name, a source that is the
  /// target, an implied namespace, a batch that comes back to a field, a read before a write.
  Features circumstances;
};

/// All that the steps have.
Ingredients ingredientsOf(const Premises& premises, std::span<const Step> steps);

/// What a finding needs of that. A namespace that was never created counts only if the finding
/// says so. Of an earlier write that was refused, only the operation does: most of what it has
/// only serves to get it refused, and other things would too. Advice is about that very refusal.
Ingredients ingredientsNeededBy(const Finding& finding);

}  // namespace catspec
