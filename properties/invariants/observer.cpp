#include "catspec/properties/invariants/observer.h"

#include "catspec/properties/invariants/call_sequences.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/leftovers.h"

namespace catspec {

Observer::Observer(const CatalogFactory& open)
    : catalog_(open()), session_(*catalog_, {}), scope_(session_.freshScope()) {
  learnCapabilities(session_);
}

Observer::~Observer() {
  try {
    sweep(session_);
  } catch (const TargetError&) {
    // The catalog is gone. Whoever opens it next reports that.
    return;
  }
}

Reply Observer::ask(const Call& call) {
  if (!isOffered(session_, call) || !scope_.admits(call)) {
    return Reply::failure(ErrorClass::Unsupported);
  }
  Reply reply = session_.send(scope_.outward(call));
  scope_.inward(call, reply);
  return reply;
}

Reply Observer::play(const Step& step) {
  Reply reply = ask(rebinder_.rebind(step.call));
  rebinder_.learn(step, reply);
  return reply;
}

bool Observer::affirms(Op op, const Identifier& ident) {
  return isAffirmative(ask(calls::at(op, ident)));
}

std::optional<bool> Observer::hasNamespace(const Namespace& ns) {
  const Reply reply = ask(calls::on(Op::NamespaceExists, ns));
  return reply.error ? std::nullopt : std::optional(isAffirmative(reply));
}

bool isAffirmative(const Reply& reply) { return !reply.error && reply != Reply::ok(false); }

std::vector<Identifier> identifiersOf(const Call& call) {
  std::vector<Identifier> identifiers;
  for (const auto& [argument, ident] : {std::pair{args::kIdent, &call.ident},
                                        {args::kTo, &call.to},
                                        {args::kSource, &call.source}}) {
    if (describe(call.op).takes(argument)) {
      identifiers.push_back(*ident);
    }
  }
  return identifiers;
}

}  // namespace catspec
