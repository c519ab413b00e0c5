#include "catspec/cli/reports/titles/subject.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/properties/causes/ingredients.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kMostFeaturesNamed = 2;

/// In the order of `ChangeKind`. The braces take `column`, with what is special about it.
constexpr std::array<std::string_view, kChangeKindCount> kChangePhrases{
    "setting a property",
    "removing a property",
    "adding a {}",
    "renaming a {}",
    "changing the type of a {}",
    "changing the nullability of a {}",
    "changing the comment of a {}",
    "moving a {}",
    "changing the default of a {}",
    "deleting a {}",
    "clustering a table",
    "adding a constraint",
    "dropping a constraint"};

/// The facts that read well as they are, after the object.
constexpr std::array kTrailingFacts{
    facts::kHoldsAView,    facts::kHoldsANamespace,  facts::kKeyIsNoColumn,
    facts::kKeyTwice,      facts::kOntoItself,       facts::kAcrossNamespaces,
    facts::kMissingAnchor, facts::kUnderAtomicField, facts::kAtAPosition,
    facts::kIfExists,      facts::kIgnoreIfExists,   facts::kIgnoreIfNotExists,
    facts::kByVersion,     facts::kByTime,           facts::kForWriting,
    facts::kBareRequest};

std::string withArticle(const std::string& noun) {
  return (noun.starts_with('e') ? "an " : "a ") + noun;
}

std::string otherNounFor(Op op) { return nounFor(op) == "view" ? "table" : "view"; }

class SubjectWriter {
 public:
  explicit SubjectWriter(const Finding& finding)
      : finding_(finding),
        call_(finding.trace.steps[finding.stepAtFault()].call),
        ingredients_(ingredientsNeededBy(finding)) {
    for (const Action& action : ingredients_.actions) {
      if (action.step == finding.stepAtFault()) {
        facts_.insert(action.facts.begin(), action.facts.end());
      }
    }
  }

  [[nodiscard]] std::string write() const {
    std::string text =
        call_.changes.empty() || !describe(call_.op).writes ? verbAndObject() : changes();
    if (has(facts::kTaken) && call_.op != Op::CreateNamespace &&
        (has(facts::kOtherKind) || describe(call_.op).takes(args::kTo))) {
      text += describe(call_.op).takes(args::kTo) ? " onto " : " over ";
      text += has(facts::kOtherKind) ? withArticle(otherNounFor(call_.op)) : "an existing one";
    }
    text +=
        has(facts::kTakenField) && call_.changes.size() == 1 ? " under a name that is taken" : "";
    for (const std::string_view fact :
         call_.changes.size() > 1 ? std::span<const std::string_view>() : kTrailingFacts) {
      const bool isImplied = fact == facts::kAcrossNamespaces && has(facts::kMissingNamespace);
      text += has(fact) && !isImplied ? " " + std::string(fact) : "";
    }
    if (has(facts::kMissingNamespace) && describe(call_.op).role != Role::Lists) {
      text += describe(call_.op).takes(args::kTo) ? " into a missing namespace"
                                                  : " in a missing namespace";
    }
    // Only a shrunk sequence needs all that it has.
    return finding_.isShrunk ? text + earlierCall() + features() : text;
  }

 private:
  [[nodiscard]] bool has(std::string_view fact) const { return facts_.contains(fact); }

  [[nodiscard]] std::string object() const {
    const std::string noun = nounFor(call_.op);
    if (has(facts::kOtherKind) && has(facts::kMissing)) {
      return fmt::format("a {} as a {}", otherNounFor(call_.op), noun);
    }
    const bool createsAgain =
        has(facts::kTaken) && !has(facts::kOtherKind) && !describe(call_.op).takes(args::kTo);
    return withArticle(
        (has(facts::kMissing) ? "missing "
         : createsAgain       ? "existing "
         : has(facts::kNonEmpty) && !has(facts::kHoldsAView) && !has(facts::kHoldsANamespace)
             ? "non-empty "
             : "") +
        noun);
  }

  [[nodiscard]] std::string verbAndObject() const {
    const Operation& operation = describe(call_.op);
    const std::string name(operation.name);
    if (operation.feature == catspec::features::kIcebergMetadata) {
      return icebergCall();
    }
    switch (operation.role) {
      case Role::Describes: return call_.op == Op::Reopen ? "reopening the store" : name;
      case Role::Lists: return has(facts::kMissing) ? name + " of a missing namespace" : name;
      case Role::Creates:
        return (operation.takes(args::kSource) ? "copying " : "creating ") + object();
      case Role::Moves: return "renaming " + object();
      case Role::Drops:
        if (call_.cascade) {
          return "a cascading drop of " + object();
        }
        return (call_.op == Op::PurgeTable ? "purging " : "dropping ") + object();
      case Role::Stages:
        return call_.op == Op::AbortStagedChanges ? "aborting a staged table"
                                                  : name + " of " + object();
      default: break;
    }
    if (call_.op == Op::CommitStagedChanges) {
      return "committing a staged table";
    }
    return operation.takes(args::kView) ? "replacing " + object()
           : call_.op == Op::CommitData ? "committing data to " + object()
           : call_.op == Op::ReadRows   ? "reading " + object()
           : call_.op == Op::LoadTable || call_.op == Op::LoadView || call_.op == Op::LoadFunction
               ? "loading " + object()
               : name + " on " + object();
  }

  [[nodiscard]] std::string icebergCall() const {
    switch (call_.op) {
      case Op::CreateIcebergTable:
      case Op::CreateIcebergView: return "creating " + object();
      case Op::StageIcebergTable: return "staging " + object();
      case Op::CommitStagedTable: return "committing the staged creation of " + object();
      case Op::RegisterTable:
      case Op::RegisterView: return "registering " + object();
      case Op::UnregisterTable: return "unregistering " + object();
      case Op::ReloadTable: return "a conditional load of " + object();
      default: break;
    }
    // What is left of a shrunk commit is what it takes. A requirement says more than an update.
    std::vector<std::string_view> parts;
    for (const iceberg::Commit& commit : iceberg::requestOf(call_).commits) {
      for (const iceberg::Requirement& requirement : commit.requirements) {
        parts.push_back(describe(requirement.type).name);
      }
    }
    for (const iceberg::Commit& commit : iceberg::requestOf(call_).commits) {
      std::ranges::transform(commit.updates, std::back_inserter(parts), iceberg::nameOf);
    }
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    const bool areNamed = finding_.isShrunk && !parts.empty() && parts.size() <= kMostFeaturesNamed;
    return fmt::format("{}{} to {}",
                       call_.op == Op::CommitTransaction ? "a transaction" : "a commit",
                       areNamed ? fmt::format(" of {}", fmt::join(parts, " and ")) : "",
                       call_.otherTables.empty() ? object() : "several tables");
  }

  [[nodiscard]] std::string changes() const {
    if (has(facts::kMissing)) {
      return "altering " + object();
    }
    if (call_.changes.size() > 1) {
      return "a batch of changes to " + object();
    }
    const std::string field =
        std::string(has(facts::kMissingField) && call_.changes[0].kind != ChangeKind::AddColumn
                        ? "missing "
                        : "") +
        (has(facts::kNestedField) ? "nested field" : "column");
    return fmt::format(
               fmt::runtime(kChangePhrases[static_cast<std::size_t>(call_.changes[0].kind)]),
               field) +
           (call_.op == Op::AlterNamespace ? " of a namespace" : "");
  }

  /// The last call before the one at fault that is no mere set-up.
  [[nodiscard]] std::string earlierCall() const {
    for (const Action& action : ingredients_.actions | std::views::reverse) {
      const Step& step = finding_.trace.steps[action.step];
      const Op op = step.call.op;
      if (action.step >= finding_.stepAtFault()) {
        continue;
      }
      if (action.facts.contains(facts::kRefused)) {
        return fmt::format(" after a {} {}", step.reply->hasUnknownEffect() ? "failed" : "refused",
                           nameOf(op));
      }
      if (op == Op::UpdateTable || op == Op::UpdateView) {
        const std::vector<iceberg::Update>& updates = iceberg::commitOf(step.call).updates;
        if (!updates.empty()) {
          return fmt::format(" after {}", iceberg::nameOf(updates.front()));
        }
      }
      if (op == Op::CommitData) {
        return " after a commit of data";
      }
      const bool isSaidByAFeature =
          step.call.cascade && ingredients_.circumstances.contains(kFreedByCascade);
      if (describe(op).role != Role::Creates && op != Op::StageIcebergTable && !isSaidByAFeature) {
        return fmt::format(" after {}{}", op == call_.op ? "another " : "", nameOf(op));
      }
    }
    return "";
  }

  /// A feature, with what is unusual in a column's name where that can be said.
  [[nodiscard]] std::string wordsFor(const std::string& feature) const {
    if (feature != kColumnNameFeature && feature != kUnderscoreColumnFeature) {
      return feature;
    }
    if (describe(finding_.signature().rule).group() == "metadata") {
      return "a column with the name of a metadata column";
    }
    std::set<std::string> marks;
    for (const Step& step : finding_.trace.steps) {
      marks.merge(marksOfColumnNames(step.call));
    }
    return marks.size() == 1 ? fmt::format("a column{}{}", kMarkedName, *marks.begin()) : feature;
  }

  /// Whether the rest of the title implies a feature.
  [[nodiscard]] bool goesWithoutSaying(std::string_view feature) const {
    const auto needs = [this](std::string_view it) {
      return ingredients_.circumstances.contains(it);
    };
    const bool asksForAFormatVersion = std::ranges::any_of(
        ingredients_.features, [](const auto& it) { return it.first.starts_with(kFormatVersion); });
    const bool isOfKeys = has(facts::kKeyIsNoColumn) || has(facts::kKeyTwice);
    return feature == facts::kOntoItself || feature.starts_with(kEarlierRead) ||
           feature == kPropertyFeature ||
           (feature == "partitioning" && (has(nameOf(ChangeKind::ClusterBy)) || isOfKeys)) ||
           ((feature == "a primary key" || feature == "several transforms") && isOfKeys) ||
           (feature == kNestedNamespace && (has(facts::kHoldsANamespace) || needs(kNamesake))) ||
           (feature == facts::kImpliedNamespace && has(facts::kMissingNamespace)) ||
           (feature == kNestingFeature && has(facts::kNestedField)) ||
           (feature == "a map" && needs(kMapKey)) ||
           // A property is how a format version is asked for.
           (feature.ends_with(iceberg::SetProperties::kAction) && asksForAFormatVersion) ||
           // The commit of a staged table repeats its whole definition.
           (feature.starts_with(kDefinitionWith) && call_.op == Op::CommitStagedTable);
  }

  [[nodiscard]] std::string features() const {
    std::vector<std::string> named;
    for (const Features* each : {&ingredients_.circumstances, &ingredients_.features}) {
      for (const auto& [feature, count] : *each) {
        if (!goesWithoutSaying(feature) && named.size() < kMostFeaturesNamed) {
          named.push_back(wordsFor(feature));
        }
      }
    }
    return named.empty() ? "" : fmt::format(", given {},", fmt::join(named, " and "));
  }

  const Finding& finding_;
  const Call& call_;
  Ingredients ingredients_;
  std::set<std::string, std::less<>> facts_;
};

}  // namespace

std::string nounFor(Op op) {
  const Keyspace keyspace = describe(op).keyspace;
  return keyspace == Keyspace::Namespaces  ? "namespace"
         : keyspace == Keyspace::Views     ? "view"
         : keyspace == Keyspace::Functions ? "function"
                                           : "table";
}

std::string subjectOfTitle(const Finding& finding) { return SubjectWriter(finding).write(); }

}  // namespace catspec::cli
