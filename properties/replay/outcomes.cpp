#include "catspec/properties/replay/outcomes.h"

#include "catspec/model/contract/dialect.h"
#include "catspec/model/text.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec {
namespace {

bool findsNothing(const Step& recorded) {
  const auto* const listed = recorded.reply->get<std::vector<Identifier>>();
  return endingOf(recorded.call, *recorded.reply) == Ending::Absent ||
         (listed != nullptr && listed->empty());
}

}  // namespace

Ending endingOf(const Call& call, const Reply& reply) {
  if (!reply.error) {
    const Role role = describe(call.op).role;
    const bool* const answer = reply.get<bool>();
    return (role == Role::Finds || role == Role::Drops) && answer != nullptr && !*answer
               ? Ending::Absent
               : Ending::Worked;
  }
  switch (*reply.error) {
    case ErrorClass::NoSuchNamespace:
    case ErrorClass::NoSuchTable:
    case ErrorClass::NoSuchView:
    case ErrorClass::NoSuchFunction: return Ending::Absent;
    case ErrorClass::NamespaceAlreadyExists:
    case ErrorClass::TableAlreadyExists:
    case ErrorClass::ViewAlreadyExists: return Ending::Taken;
    case ErrorClass::NonEmptyNamespace: return Ending::NotEmpty;
    default:
      return call.request && reply.attribution == Attribution::Refusal ? Ending::Conflict
                                                                       : Ending::Refused;
  }
}

bool isMissedIfSkipped(const Step& recorded) {
  return endingOf(recorded.call, *recorded.reply) != Ending::Refused && !findsNothing(recorded);
}

bool endsAlike(const Step& recorded, const Reply& now, Dialect from, Dialect to) {
  const Call& call = recorded.call;
  const Operation& operation = describe(call.op);
  const Ending before = endingOf(call, *recorded.reply);
  const Ending after = endingOf(call, now);
  // An engine does not ask for views or functions where there are none.
  if (now.error == ErrorClass::Unsupported && !now.wasWithheld() && findsNothing(recorded) &&
      (operation.keyspace == Keyspace::Views || operation.keyspace == Keyspace::Functions)) {
    return true;
  }
  const auto hasClasses = [](Dialect dialect) {
    return describe(dialect).namesErrors && !describe(dialect).errorsAreStatuses;
  };
  const bool isSameClass =
      recorded.reply->error == now.error || !hasClasses(from) || !hasClasses(to);
  const bool flagsAreLeftOut = !describe(to).hasIgnoreFlags;
  switch (before) {
    case Ending::Worked:
      return after == Ending::Worked ||
             (flagsAreLeftOut && ((call.ignoreIfExists && after == Ending::Taken) ||
                                  (call.ignoreIfNotExists && after == Ending::Absent)));
    case Ending::Absent:
      // To one who loads or drops, it is all one whether the object or its namespace is missing.
      return after == before &&
             (isSameClass || operation.role == Role::Loads || operation.role == Role::Drops);
    case Ending::Taken: return after == before && isSameClass;
    case Ending::NotEmpty:
      return after == before || (after == Ending::Refused && !describe(to).namesErrors);
    case Ending::Conflict: return after == before;
    case Ending::Refused: break;
  }
  return after != Ending::Worked;
}

std::string contrastOf(const Reply& before, const Reply& now) {
  const auto inWords = [](const Reply& reply) {
    return reply.error || reply.get<bool>() != nullptr ? show(reply) : "ok";
  };
  return "gives " + inWords(now) + ", and gave " + inWords(before);
}

std::string quotationOf(const Call& call, const Reply& reply) {
  if (reply.message.empty()) {
    return "";
  }
  Step masked{call, reply};
  maskSecrets(masked);
  return " (it says: " + printable(masked.reply->message, 160) + ")";
}

std::string inOneLine(const Call& call) {
  Step masked{call};
  maskSecrets(masked);
  const std::string arguments = showArguments(masked.call);
  return std::string(nameOf(call.op)) + (arguments.empty() ? "" : " " + printable(arguments, 120));
}

}  // namespace catspec
