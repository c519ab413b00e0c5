#include "catspec/properties/probe/probe.h"

#include <algorithm>
#include <array>
#include <map>

#include "catspec/model/contract/printable.h"
#include "catspec/model/text.h"
#include "catspec/properties/probe/probe_scripts.h"
#include "catspec/properties/probe/prober.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

using Review = std::function<void(const Sequence&)>;

/// How often a script is run before its failures are taken to be unsteady.
constexpr int kMostRunsOfAScript = 8;

[[noreturn]] void failToCreate(const Step& step) {
  throw TargetError(
      "nothing could be created, so nothing was checked. " + std::string(nameOf(step.call.op)) +
      " answered " + show(*step.reply) + (step.reply->message.empty() ? "" : ": ") +
      printable(step.reply->message, 1000) +
      "\nIf only an existing namespace may be used, give --namespace; if tables need a "
      "property, give --table-property.");
}

/// Whether each unanswered call of the sequence has proved to be a fault of the catalog's.
bool areAllRecurring(const Sequence& sequence) {
  return std::ranges::all_of(sequence.unansweredSteps(), [&](std::size_t step) {
    const auto incident = std::ranges::find(sequence.incidents(), step, &Incident::step);
    return incident != sequence.incidents().end() &&
           incident->violation.signature.severity() == Severity::WrongError &&
           sequence.session().failures.isRecurring(incident->violation.signature);
  });
}

/// A bare failure of one run of a script, and its signature if it passed for a violation.
using BareFailure = std::pair<Reply, std::optional<Signature>>;

void collectBareFailures(const Sequence& sequence, std::vector<BareFailure>& failures) {
  for (const std::size_t step : sequence.unansweredSteps()) {
    const auto incident = std::ranges::find(sequence.incidents(), step, &Incident::step);
    if (const Reply& reply = *sequence.steps()[step].reply; reply.isBareFailure()) {
      failures.emplace_back(reply, incident != sequence.incidents().end()
                                       ? std::optional(incident->violation.signature)
                                       : std::nullopt);
    }
  }
}

/// Failures that came at the same calls in every run are the catalog's answers to those.
void discount(FailureLog& log, const std::vector<BareFailure>& failures) {
  for (const auto& [reply, suspect] : failures) {
    if (suspect) {
      log.discountSuspect(*suspect);
    } else {
      log.discount(reply);
    }
  }
}

/// A failure that the network caused must not become a choice. So a script is run until it has no
/// unanswered call, or has the same ones again.
void runUntilSteady(Session& session, ProbeScript script, const Review& review, bool& isNoisy) {
  std::map<std::vector<std::size_t>, int> timesSeen;
  std::vector<BareFailure> failures;
  for (int run = 1; run <= kMostRunsOfAScript; ++run) {
    Sequence sequence(session);
    Prober prober(sequence);
    try {
      script(prober);
      sequence.cleanUp();
    } catch (const std::exception&) {
      if (review) {
        review(sequence);
      }
      throw;
    }
    const int times = ++timesSeen[sequence.unansweredSteps()];
    isNoisy = isNoisy || timesSeen.size() > 1;
    const bool cameAgain = sequence.unansweredSteps().empty() || times >= (isNoisy ? 3 : 2);
    collectBareFailures(sequence, failures);
    if (cameAgain && !isNoisy) {
      discount(session.failures, std::exchange(failures, {}));
    }
    if (prober.failureToCreate() && (cameAgain || run == kMostRunsOfAScript)) {
      failToCreate(*prober.failureToCreate());
    }
    if (prober.failureToCreate()) {
      continue;
    }
    if (review) {
      review(sequence);
    }
    if (cameAgain || areAllRecurring(sequence)) {
      session.profile = sequence.judge().profile();
      prober.concludeInto(session.profile.choices);
      return;
    }
    if (run == kMostRunsOfAScript) {
      session.profile = sequence.certainProfile();
    }
  }
}

/// Views that cannot be dropped would stay for good, with their namespaces.
void makeNoViewsThatStay(Session& session) {
  const auto drop = session.withdrawn().find(Op::DropView);
  if (drop != session.withdrawn().end() &&
      !session.profile.choices.mayBe(Choice::Cascade, way::kYes)) {
    for (const Operation& operation : operations()) {
      if (operation.keyspace == Keyspace::Views && mayCreate(operation.op)) {
        session.withdraw(operation.op, "no more views were made, since " + drop->second);
      }
    }
  }
}

void requireReads(Session& session) {
  const auto hasWorked = [&](Op op) { return session.failures.hasWorked(op); };
  const auto require = [&](Op create, const char* what) {
    const auto shows = [&](Op op) {
      return isPlainRead(op) && (isBasic(op) || describe(op).role == Role::Loads) &&
             (kindsNamedBy(op) & kindsNamedBy(create)) != 0 && hasWorked(op);
    };
    if (hasWorked(create) && std::ranges::none_of(kEveryOp, shows)) {
      session.undecided.push_back(std::string("The catalog supports no read of its ") + what +
                                  ", so nothing shows what its writes did.");
    }
  };
  require(Op::CreateTable, "tables");
  require(Op::CreateView, "views");
  if (!hasWorked(Op::CreateTable) && !hasWorked(Op::CreateView)) {
    require(Op::CreateNamespace, "namespaces");
  }
}

}  // namespace

void probe(Session& session, const Review& review) {
  bool isNoisy = false;
  for (const ProbeScript script : probeScripts()) {
    runUntilSteady(session, script, review, isNoisy);
    makeNoViewsThatStay(session);
  }
  requireReads(session);
}

}  // namespace catspec
