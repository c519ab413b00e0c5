#include "catspec/fuzz/catalog_fuzzer.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "catspec/fuzz/mutations.h"
#include "catspec/fuzz/read_back.h"
#include "catspec/fuzz/sendable.h"
#include "catspec/model/contract/printable.h"
#include "catspec/model/contract/spark/plugin_catalog.h"
#include "catspec/model/rules/rule_patterns.h"
#include "catspec/properties/generate/rapidcheck_dice.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/properties/shrink/shrinker.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec {
namespace {

RuleSet rulesToSkip(std::vector<std::string> patterns) {
  const char* const variable = std::getenv("CATSPEC_FUZZ_SKIP");
  std::istringstream more(variable != nullptr ? variable : "");
  for (std::string pattern; std::getline(more, pattern, ',');) {
    patterns.push_back(pattern);
  }
  const auto skipped = rulesLike(patterns);
  if (!skipped) {
    throw TargetError("cannot skip the " + skipped.error());
  }
  return *skipped;
}

std::unique_ptr<Catalog> opened(const CatalogFactory& open) {
  std::unique_ptr<Catalog> catalog = open();
  if (!catalog) {
    throw TargetError("the factory gave no catalog");
  }
  return catalog;
}

std::optional<Finding> firstFinding(const Sequence& sequence, const RuleSet& skipped) {
  const auto counts = [&skipped](const Signature& signature) {
    return signature.severity() != Severity::Advice && !skipped.contains(signature.rule);
  };
  for (const Incident& incident : sequence.incidents()) {
    if (counts(incident.violation.signature)) {
      Shrinker shrinker(sequence.session(), sequence.premises(), sequence.steps(), incident);
      shrinker.shrink();
      // Shrinking may lay it to another rule.
      if (Finding finding = shrinker.finding();
          shrinker.isConfirmed() && !shrinker.isMereFollowOn() && counts(finding.signature())) {
        return finding;
      }
    }
    if (incident.violation.corrupting) {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

struct CatalogFuzzer::Parts {
  RuleSet skipped;
  std::vector<fuzz::Subject> subjects;
  std::optional<Finding> probeFinding;
  Experience experience;

  void addSubject(const CatalogFactory& open, const FuzzOptions& options) {
    const std::unique_ptr<Catalog> catalog = opened(open);
    Session session(*catalog, options.session);
    declareProfile(session, options.profile);
    probe(session, [this](const Sequence& sequence) {
      if (!probeFinding) {
        probeFinding = firstFinding(sequence, skipped);
      }
    });
    subjects.push_back(
        {open, options.session, session.info(), session.profile, session.capabilities});
  }
};

CatalogFuzzer::CatalogFuzzer(CatalogFactory open, FuzzOptions options)
    : CatalogFuzzer(std::vector{std::move(open)}, std::move(options)) {}

CatalogFuzzer::CatalogFuzzer(const std::function<std::unique_ptr<CatalogPlugin>()>& open,
                             FuzzOptions options)
    : CatalogFuzzer(
          [open]() -> std::unique_ptr<Catalog> {
            std::unique_ptr<CatalogPlugin> plugin = open();
            return plugin ? std::make_unique<PluginCatalog>(std::move(plugin)) : nullptr;
          },
          std::move(options)) {}

CatalogFuzzer::CatalogFuzzer(const std::vector<CatalogFactory>& catalogs, FuzzOptions options)
    : parts_(std::make_unique<Parts>()) {
  if (catalogs.empty()) {
    throw TargetError("there is no catalog to fuzz");
  }
  parts_->skipped = rulesToSkip(std::move(options.skip));
  for (const CatalogFactory& open : catalogs) {
    parts_->addSubject(open, options);
  }
}

CatalogFuzzer::CatalogFuzzer(CatalogFuzzer&&) noexcept = default;
CatalogFuzzer& CatalogFuzzer::operator=(CatalogFuzzer&&) noexcept = default;
CatalogFuzzer::~CatalogFuzzer() = default;

const std::optional<Finding>& CatalogFuzzer::probeFinding() const { return parts_->probeFinding; }

FuzzRun CatalogFuzzer::run(std::string_view input) const {
  const fuzz::Input decoded = fuzz::decodeInput(input);
  const fuzz::Subject& subject = parts_->subjects[decoded.catalog % parts_->subjects.size()];
  const std::unique_ptr<Catalog> catalog = opened(subject.open);
  Session session(*catalog, subject.options);
  subject.inform(session);
  Sequence sequence(session);
  Rebinder rebinder;
  for (const Step& step : decoded.steps) {
    if (std::optional<Call> call = fuzz::sendable(rebinder.rebind(step), sequence)) {
      rebinder.learn(step, sequence.run(std::move(*call)));
    }
  }
  fuzz::readBack(sequence);
  FuzzRun run{.hits = session.hits};
  run.finding = firstFinding(sequence, parts_->skipped);
  return run;
}

std::string CatalogFuzzer::mutate(std::string_view input, std::size_t maxSize, std::uint64_t seed) {
  fuzz::Input decoded = fuzz::decodeInput(input);
  Dice dice = diceFrom(randomFor(seed, 0));
  fuzz::mutate(decoded, parts_->subjects, parts_->experience, dice);
  return fuzz::encodeInput(decoded, maxSize);
}

std::string CatalogFuzzer::crossOver(std::string_view input, std::string_view other,
                                     std::size_t maxSize, std::uint64_t seed) const {
  fuzz::Input decoded = fuzz::decodeInput(input);
  Dice dice = diceFrom(randomFor(seed, 0));
  fuzz::splice(decoded, fuzz::decodeInput(other), dice);
  return fuzz::encodeInput(decoded, maxSize);
}

}  // namespace catspec
