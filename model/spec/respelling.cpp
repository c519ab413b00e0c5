#include "catspec/model/spec/respelling.h"

namespace catspec::spec {
namespace {

bool hasOtherSpellingAsTarget(const Ruling& ruling, const Place& place) {
  return ruling.given().call.to.name != place.key.name();
}

/// Where the stored spelling is not known, the same name in the call may yet change it.
bool mayChangeStoredSpelling(const Ruling& ruling, const Place& place) {
  return hasOtherSpellingAsTarget(ruling, place) ||
         (!ruling.entry(place.key).spelledAsGiven &&
          !ruling.settled(Choice::RelationCase, way::kSensitive));
}

}  // namespace

bool mayRespell(const Ruling& ruling, const Place& place) {
  const Call& call = ruling.given().call;
  return call.to != call.ident || mayChangeStoredSpelling(ruling, place);
}

void allowRefusalToRespell(Ruling& ruling, const Place& place, Rule rule, Errors errors) {
  if (mayChangeStoredSpelling(ruling, place) && !ruling.chose(Choice::CaseOnlyRename, way::kYes) &&
      ruling.eitherWay()) {
    ruling.fail(rule, errors);
  } else if (hasOtherSpellingAsTarget(ruling, place) && ruling.entry(place.key).spelledAsGiven) {
    ruling.mayLack(Choice::CaseOnlyRename, errors);
  } else {
    ruling.mayRefuse(Leniency::RefuseRespelling, errors);
  }
}

void keepUnderEitherSpelling(Ruling& ruling, const Place& place) {
  Entry entry = ruling.entry(place.key);
  entry.spelledAsGiven = entry.spelledAsGiven && !mayRespell(ruling, place);
  ruling.write(place.key, std::move(entry));
}

}  // namespace catspec::spec
