#include "catspec/properties/replay/sightings.h"

#include "catspec/properties/finding_secrets.h"

namespace catspec {

void addSentence(std::string& hint, const std::string& sentence) {
  hint += (hint.empty() ? "" : " ") + sentence;
}

bool Sightings::count(const Signature& signature, const std::string& file, Position line) {
  LineTally& lines = lines_[signature];
  lines.add(file, line);
  return lines.count() == 1;
}

void Sightings::illustrate(Violation violation, const std::string& file, Excerpt excerpt) {
  findings_.push_back({.violation = std::move(violation),
                       .trace = std::move(excerpt.trace),
                       .callsToFind = excerpt.callsToFind,
                       .sighting = Sighting{file, std::move(excerpt.lines)},
                       .hint = std::move(excerpt.hint)});
  maskSecrets(findings_.back());
}

std::vector<Finding> Sightings::findings() const {
  std::vector<Finding> findings = findings_;
  for (Finding& finding : findings) {
    const LineTally& lines = lines_.at(finding.signature());
    finding.sighting->count = lines.count();
    if (lines.count() > 1) {
      addSentence(finding.hint, "Also at " + lines.text(1) + ".");
    }
  }
  return findings;
}

}  // namespace catspec
