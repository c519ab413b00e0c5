#include "catspec/properties/session/sequence.h"

#include "catspec/model/contract/iceberg/bindings.h"
#include "catspec/model/contract/roles.h"
#include "catspec/model/state/known_metadata.h"
#include "catspec/model/text.h"
#include "catspec/properties/session/leftovers.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

/// A step is large, so growing their list would cost as much as running some of them.
constexpr std::size_t kUsualSteps = 192;
/// What clean-up costs, in the time of average calls. A drop is slower than most.
constexpr std::size_t kCallsPerDrop = 2;
constexpr std::size_t kCallsOfSweep = 10;

/// Whether each location in the call is a metadata file that a reply has named, or is or lies under
/// the location of an object of the sequence. Anywhere else may be somebody's data.
bool staysInKnownLocations(const Call& call, const State& state) {
  return std::ranges::all_of(iceberg::locationsIn(call), [&state](const std::string& location) {
    return std::ranges::any_of(state.reports(), [&location](const auto& report) {
      std::string root = report->metadata->location;
      root.erase(root.find_last_not_of('/') + 1);
      return location == report->metadata->metadataLocation ||
             (!root.empty() && (location + "/").starts_with(root + "/") &&
              !asciiLower(location.substr(root.size())).contains("%2e") &&
              !location.substr(root.size()).contains(".."));
    });
  });
}

}  // namespace

void attributeBareFailures(std::span<Step> steps, Attribution attribution) {
  for (Step& step : steps) {
    if (step.reply && step.reply->isBareFailure()) {
      step.reply->attribution = attribution;
    }
  }
}

Sequence::Sequence(Session& session, Premises premises)
    : session_(session),
      premises_(std::move(premises)),
      scope_(session.freshScope()),
      judge_(premises_) {
  steps_.reserve(kUsualSteps);
  judge_.judge(session.initialization().call, *session.initialization().reply, kFirstPosition - 1);
}

Sequence::~Sequence() {
  try {
    cleanUp();
  } catch (const TargetError&) {
    // The catalog is gone. Whoever meets that next reports it.
    session_.leftovers.insert(scope_.prefix() + "*");
  }
}

const Reply& Sequence::run(Call call) {
  session_.checkMayGoOn(kCallsPerDrop * objects_ + kCallsOfSweep);
  Reply reply;
  if (call.op == Op::Initialize) {
    call = session_.initialization().call;
    reply = *session_.initialization().reply;
  } else if (admits(call)) {
    clean_ = clean_ && !describe(call.op).writes;
    reply = session_.send(scope_.outward(call));
    scope_.inward(call, reply);
  } else {
    steps_.push_back(
        {std::move(call), Reply::failure(ErrorClass::Unsupported, "outside the scope")});
    verdict_ = {.refused = true};
    return *steps_.back().reply;
  }
  judgeReply(call, reply);
  if (mayCreate(call.op) && !reply.error) {
    ++objects_;
  }
  steps_.emplace_back(std::move(call), std::move(reply));
  return *steps_.back().reply;
}

bool Sequence::admits(const Call& call) const {
  return scope_.admits(call) && staysInKnownLocations(call, judge_.state());
}

void Sequence::forgetSteps() {
  forgotten_ += steps_.size();
  steps_.clear();
  incidents_.clear();
  unanswered_.clear();
}

void Sequence::judgeReply(const Call& call, const Reply& reply) {
  const Position position = kFirstPosition + forgotten_ + steps_.size();
  // Probing settles whether most operations are supported. For the others, this is how it shows.
  const bool isLacking = reply.error == ErrorClass::Unsupported && needsEarlierCalls(call.op) &&
                         !session_.profile.choices.is(supportOf(call.op), way::kYes);
  if (isObstructed(reply) || isLacking) {
    for (const Outcome& outcome : judge_.allowed(call).outcomes) {
      if (outcome.rule != kNoRule) {
        session_.untested.try_emplace(outcome.rule,
                                      isObstructed(reply)
                                          ? reasonFor(call.op, reply)
                                          : "the catalog has no " + std::string(nameOf(call.op)));
      }
    }
  } else if (isUnanswered(reply)) {
    unanswered_.push_back(steps_.size());
  }

  std::optional<Violation> certain;
  if (reply.isBareFailure()) {
    if (!cautiousJudge_) {
      cautiousJudge_ = judge_;
    }
    cautiousJudge_->judge(call, Reply::failure(*reply.error, {}, Attribution::Transient), position);
    verdict_ =
        judge_.judge(call, Reply::failure(*reply.error, {}, Attribution::Recurring), position);
    if (verdict_.violation) {
      session_.failures.noteSuspect(reply, verdict_.violation->signature);
    }
  } else {
    verdict_ = judge_.judge(call, reply, position);
    certain = cautiousJudge_ ? cautiousJudge_->judge(call, reply, position).violation
                             : verdict_.violation;
  }
  if (certain) {
    verdict_.violation = certain;
    verdict_.followOn = false;
  }
  if (verdict_.violation) {
    incidents_.push_back({steps_.size(), *verdict_.violation, !certain});
    corrupted_ = corrupted_ || verdict_.violation->corrupting;
  }
  verdict_.reached.forEach([this](Rule rule) { ++session_.hits[static_cast<std::size_t>(rule)]; });
  session_.leniencies.add(verdict_.leanedOn);
}

std::vector<Step> Sequence::stepsTo(const Incident& incident) const {
  std::vector<Step> steps(steps_.begin(),
                          steps_.begin() + static_cast<std::ptrdiff_t>(incident.step) + 1);
  attributeBareFailures(steps,
                        incident.needsRerun ? Attribution::Recurring : Attribution::Transient);
  return steps;
}

void Sequence::cleanUp() {
  if (std::exchange(clean_, true)) {
    return;
  }
  removeChildren(session_.options().confinement.within.empty() ? Key() : Key::of(kWithinAlias));
}

void Sequence::removeChildren(const Key& ns) {
  const bool cascades = judge_.profile().choices.is(Choice::Cascade, way::kYes);
  if (const auto functions = judge_.state().lookup(ns).functions) {
    for (const std::string& name : functions->made) {
      dropSomehow(session_, scope_.outward({.op = Op::DropFunction, .ident = {ns.levels(), name}}));
    }
  }
  judge_.state().forEachChild(ns, [&](const Key& key, const Entry& entry) {
    if (entry.isAbsent()) {
      return;
    }
    if (key.keyspace() == kind::kNamespace) {
      if (cascades && remove(key, kind::kAnyObject)) {
        return;
      }
      removeChildren(key);
    }
    for (const Kinds kinds : {kind::kTable, kind::kView, kind::kNamespace}) {
      // An implied namespace may have gone with its content.
      const bool certain =
          entry.possible == kinds && (kinds != kind::kNamespace || entry.origin == Origin::Created);
      if ((entry.possible & kinds) != 0 && !remove(key, kinds) && certain) {
        session_.leftovers.insert(scope_.nameInCatalog(key.levels()));
      }
    }
  });
}

bool Sequence::remove(const Key& key, Kinds kinds) {
  Call call{.op = Op::DropNamespace, .ns = key.levels(), .cascade = kinds == kind::kAnyObject};
  if (key.keyspace() == kind::kRelation) {
    call = {.op = kinds == kind::kTable ? Op::DropTable : Op::DropView,
            .ident = {key.parent().levels(), std::string(key.name())}};
  }
  return scope_.admits(call) && dropSomehow(session_, scope_.outward(std::move(call)));
}

}  // namespace catspec
