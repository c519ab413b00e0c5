#include "catspec/model/spec/listing_match.h"

#include <algorithm>
#include <span>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/prefixes.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

/// One entry of a listing, whatever its shape.
struct Listed {
  std::span<const std::string> parent;
  std::string_view name;
  /// What the listing says that it is.
  Kinds kinds = 0;
  /// Whether it stands for an entry that is spelled otherwise.
  bool respells = false;
};

Kinds kindsOfType(const std::string& tableType) {
  if (tableType == "METRIC_VIEW") {
    return kind::kRelation;
  }
  return tableType == "VIEW" ? kind::kView : kind::kTable;
}

class ListingMatcher {
 public:
  ListingMatcher(Inspection& inspection, const Key& ns, Kinds kinds)
      : inspection_(inspection),
        ns_(ns),
        kinds_(kinds),
        case_(kinds == kind::kNamespace ? kNamespaceCase : kRelationCase) {}

  void match() {
    if (!collect()) {
      return;
    }
    std::erase_if(listed_, [this](const Listed& item) {
      return ns_.isRoot() && item.parent.empty() && isSystemNamespace({std::string(item.name)}) &&
             inspection_.leanOn(Leniency::KeepSystemNamespaces);
    });
    std::ranges::sort(listed_, {}, &Listed::name);
    const auto inNamespace = [this](const Listed& item) { return isInNamespace(item); };
    if (!std::ranges::all_of(listed_, inNamespace) || !isFreeOfDuplicates()) {
      return;
    }
    inspection_.given().state.forEachChild(ns_, [this](const Key& key, const Entry& entry) {
      if (key.keyspace() == keyspace() && !entry.isAbsent()) {
        accountFor(key, entry);
      }
    });
    for (const Listed& item : listed_) {
      if (!item.respells) {
        admit(item);
      }
    }
    const bool mayBePartial =
        kinds_ == kind::kNamespace && inspection_.choices().is(Choice::PrefixesExist, way::kNo);
    if (Entry self = inspection_.entry(ns_); (self.closed & kinds_) != kinds_ && !mayBePartial) {
      self.closed |= kinds_;
      inspection_.learn(ns_, std::move(self));
    }
  }

 private:
  [[nodiscard]] Kinds keyspace() const {
    return kinds_ == kind::kNamespace ? kind::kNamespace : kind::kRelation;
  }

  bool collect() {
    const ResultKind shape = describe(inspection_.given().call.op).result;
    if (shape == ResultKind::Namespaces) {
      return collect<Namespace>([](const Namespace& ns) {
        return ns.empty() ? Listed{}
                          : Listed{std::span(ns).first(ns.size() - 1), ns.back(), kind::kNamespace};
      });
    }
    if (shape == ResultKind::Identifiers) {
      return collect<Identifier>(
          [&](const Identifier& it) { return Listed{it.ns, it.name, kinds_}; });
    }
    return collect<TableSummary>([](const TableSummary& summary) {
      return Listed{summary.ident.ns, summary.ident.name, kindsOfType(summary.tableType)};
    });
  }

  template <typename Item, typename ToListed>
  bool collect(ToListed toListed) {
    const auto* const items = inspection_.expect<std::vector<Item>>();
    if (items != nullptr) {
      listed_.reserve(items->size());
      std::ranges::transform(*items, std::back_inserter(listed_), toListed);
    }
    return items != nullptr;
  }

  bool isInNamespace(const Listed& item) {
    const Namespace& asked = inspection_.given().call.ns;
    if (item.kinds != 0 && (std::ranges::equal(item.parent, asked) ||
                            (std::ranges::equal(item.parent, asked, areTwins) &&
                             inspection_.chose(Choice::NamespaceCase, way::kInsensitive)))) {
      return true;
    }
    Namespace levels(item.parent.begin(), item.parent.end());
    levels.emplace_back(item.name);
    return inspection_.reject(inspection_.rule(), "it lists " + show(levels) +
                                                      ", which is not directly in " + show(asked));
  }

  bool isFreeOfDuplicates() {
    const auto twice = std::ranges::adjacent_find(listed_, {}, &Listed::name);
    if (!listed_.empty()) {
      inspection_.reach(Rule::ListingNoDuplicates);
    }
    return twice == listed_.end() ||
           inspection_.reject(Rule::ListingNoDuplicates,
                              "it lists " + inQuotes(twice->name) + " twice");
  }

  /// Checks that a child which must be listed is, and learns from one that is not.
  void accountFor(const Key& key, const Entry& entry) {
    if ((entry.possible & kinds_) == 0) {
      inspection_.reach(otherKindRule());
      return;
    }
    const bool required = (entry.possible & ~kinds_) == 0;
    if (required && kinds_ == kind::kNamespace && hasObjects(key)) {
      inspection_.reach(Rule::NamespaceParentsListed);
    }
    if (std::ranges::binary_search(listed_, key.name(), {}, &Listed::name) ||
        isListedAsTwin(key, entry, required)) {
      return;
    }
    if (mayGoUnlisted(key) && (!required || inspection_.chose(Choice::PrefixesExist, way::kNo))) {
      return;
    }
    if (required) {
      const bool isParent = kinds_ == kind::kNamespace && hasObjects(key);
      depart(isParent ? Rule::NamespaceParentsListed : inspection_.rule(), key, "lacks");
    } else if (const auto rest = static_cast<Kinds>(entry.possible & ~kinds_);
               rest == kind::kAbsent) {
      inspection_.learnAbsent(key);
    } else {
      inspection_.learn(key, {.possible = rest, .spelledAsGiven = entry.spelledAsGiven});
    }
  }

  /// Whether the catalog may be one that lists neither a mere prefix nor what is in one.
  bool mayGoUnlisted(const Key& child) {
    const Circumstances& given = inspection_.given();
    return kinds_ == kind::kNamespace &&
           inspection_.choices().mayBe(Choice::PrefixesExist, way::kNo) && !hasObjects(child) &&
           (isMerePrefix(given, child) || isMerePrefix(given, ns_));
  }

  bool isListedAsTwin(const Key& key, const Entry& entry, bool required) {
    const Choices& choices = inspection_.choices();
    if (!choices.mayBe(case_.mode, way::kInsensitive)) {
      return false;
    }
    const std::string folded = foldCase(key.name());
    for (Listed& item : listed_) {
      if (item.respells || foldCase(item.name) != folded) {
        continue;
      }
      // With an entry that is only perhaps there, the twin may as well be another object.
      const Entry* const own = inspection_.given().state.find(ns_.child(keyspace(), item.name));
      if (own != nullptr && own->isPresent()) {
        continue;
      }
      const Ways modes =
          entry.spelledAsGiven ? modesReporting(key.name(), item.name) : way::kInsensitive;
      if (required ? inspection_.chose(case_.mode, modes) : choices.mayBe(case_.mode, modes)) {
        item.respells = true;
        if (!required && choices.mayBe(case_.mode, way::kSensitive)) {
          inspection_.learn(ns_.child(keyspace(), item.name), Entry::unknown(keyspace()));
        }
        return !required || (entry.possible & item.kinds) != 0 ||
               inspection_.reject(inspection_.rule(),
                                  "it gives the wrong kind for " + inQuotes(item.name));
      }
    }
    return false;
  }

  /// Checks that a listed name may be there, and learns that it is.
  void admit(const Listed& item) {
    const Key key = ns_.child(keyspace(), item.name);
    const Entry* const known = inspection_.given().state.find(key);
    Entry entry = known != nullptr ? *known : State::implied(inspection_.entry(ns_), keyspace());
    const auto now = static_cast<Kinds>(entry.possible & kinds_ & item.kinds);
    if (now == 0) {
      rejectExtra(key, entry);
      return;
    }
    const Choices& choices = inspection_.choices();
    if (entry.isPresent() && entry.spelledAsGiven &&
        choices.mayBe(case_.mode, way::kLower | way::kUpper) &&
        !inspection_.chose(case_.mode, modesReporting(item.name, item.name))) {
      inspection_.reject(inspection_.rule(), "it lists " + inQuotes(item.name) +
                                                 " in a case that this catalog otherwise folds");
    }
    if (now != entry.possible) {
      entry.possible = now;
      entry.origin = entry.origin == Origin::Vacated ? Origin::Implied : entry.origin;
      inspection_.learn(key, std::move(entry));
    }
  }

  void rejectExtra(const Key& key, const Entry& entry) {
    const bool paimonSuffix =
        describe(Rule::PaimonSystemTableNotListed).binds(inspection_.given().catalog) &&
        key.name().find('$') != std::string_view::npos;
    if ((entry.possible & kinds_) != 0) {
      inspection_.reject(inspection_.rule(), "it gives the wrong kind for " + show(key.levels()));
    } else if (entry.isPresent()) {
      depart(otherKindRule(), key, "has");
    } else {
      depart(paimonSuffix ? Rule::PaimonSystemTableNotListed : inspection_.rule(), key, "has");
    }
  }

  [[nodiscard]] Rule otherKindRule() const {
    return kinds_ == kind::kTable ? Rule::RelationListTablesWithoutViews
                                  : Rule::RelationListViewsWithoutTables;
  }

  [[nodiscard]] bool hasObjects(const Key& ns) const {
    return hasRelationUnder(inspection_.given().state, ns);
  }

  void depart(Rule rule, const Key& key, std::string_view verb) {
    inspection_.reject({.of = Departure::Of::Listing,
                        .rule = rule,
                        .subject = key,
                        .detail = "the listing " + std::string(verb) + " " + show(key.levels())});
  }

  Inspection& inspection_;
  const Key& ns_;
  Kinds kinds_;
  CaseChoices case_;
  std::vector<Listed> listed_;
};

}  // namespace

void matchListing(Inspection& inspection, const Key& ns, Kinds kinds) {
  ListingMatcher(inspection, ns, kinds).match();
}

}  // namespace catspec::spec
