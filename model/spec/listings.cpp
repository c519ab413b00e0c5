// listNamespaces, listTables, listViews and the two listings of summaries.
#include <algorithm>

#include "catspec/model/spec/listing_match.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/shared_files.h"
#include "catspec/model/spec/specification.h"

namespace catspec::spec {
namespace {

struct ListingRules {
  Kinds kinds;
  Rule ofExisting;
  Rule ofMissing;
};

ListingRules listingRules(Op op) {
  switch (op) {
    case Op::ListNamespaces:
      return {kind::kNamespace, Rule::NamespaceList, Rule::NamespaceListMissing};
    case Op::ListTables: return {kind::kTable, Rule::TableList, Rule::TableListMissingNamespace};
    case Op::ListTableSummaries:
      return {kind::kTable, Rule::TableSummaries, Rule::TableListMissingNamespace};
    case Op::ListViews: return {kind::kView, Rule::ViewList, Rule::ViewListMissingNamespace};
    default: return {kind::kRelation, Rule::RelationSummaries, Rule::RelationSummaries};
  }
}

bool summarizesViewsToo(Inspection& inspection) {
  if (inspection.given().call.op != Op::ListTableSummaries) {
    return false;
  }
  const auto* const summaries = inspection.expect<std::vector<TableSummary>>();
  return summaries != nullptr &&
         std::ranges::count(*summaries, "VIEW", &TableSummary::tableType) > 0 &&
         inspection.leanOn(Leniency::SummarizeViews);
}

/// Whether the namespace may or may not be there, after a write whose reply was lost. An empty
/// listing is too weak to prove that it is: a catalog that wrongly lists a missing one would be
/// accused of something else.
bool isInDoubt(const Ruling& ruling, const Place& place) {
  const Entry* const known = ruling.given().state.find(place.key);
  return known != nullptr && !known->isAbsent() && !known->isPresent() &&
         known->origin != Origin::Vacated;
}

/// Whether the listing of a missing namespace is empty, rather than failing.
bool listsNothing(Ruling& ruling, Op op, const Place& place) {
  const bool onlyAssumedMissing = !ruling.given().state.lookup(place.key).isAbsent();
  if (place.refusable && onlyAssumedMissing) {
    ruling.mayFail({ErrorClass::NoSuchNamespace});
    return true;
  }
  return passesOver(ruling, op, place);
}

}  // namespace

void list(Ruling& ruling, const Call& call) {
  const ListingRules rules = listingRules(call.op);
  const Place place = ruling.locate(call.ns);
  allowRefusalOfName(ruling, place);
  const auto isNamespace = [](const Entry& it) { return it.possible == kind::kNamespace; };
  if (call.op == Op::ListNamespaces && !call.ns.empty() &&
      !ruling.given().state.anyChild(place.key, isNamespace)) {
    // A catalog of one level may refuse to look for a second.
    const bool nests = ruling.settled(Choice::Nesting, way::kYes);
    ruling.mayRefuse(Leniency::RefuseNesting,
                     nests ? Errors{ErrorClass::Unsupported}
                           : Errors::generic() + Errors{ErrorClass::NoSuchNamespace});
  }
  if (!place.exists() && isInDoubt(ruling, place)) {
    ruling.mayRefuse(Leniency::AnswerEitherWayInDoubt, {ErrorClass::NoSuchNamespace});
  } else if (!place.exists() && !listsNothing(ruling, call.op, place)) {
    ruling.fail(rules.ofMissing, {ErrorClass::NoSuchNamespace});
    return;
  }
  if (call.op == Op::ListTableSummaries || call.op == Op::ListRelationSummaries) {
    allowForLostFilesUnder(ruling, place.key);
  }
  const auto inspect = [key = place.key, kinds = rules.kinds](Inspection& inspection) {
    matchListing(inspection, key, summarizesViewsToo(inspection) ? kind::kRelation : kinds);
  };
  Outcome& outcome =
      ruling.succeed(place.exists() ? rules.ofExisting : rules.ofMissing,
                     Pattern::result(place.exists() ? "the listing" : "[]", inspect));
  if (call.op == Op::ListTables && ruling.given().state.anyChild(place.key, &Entry::isPresent)) {
    outcome.alsoReached.insert(Rule::PaimonSystemTableNotListed);
  }
}

}  // namespace catspec::spec
