// What a catalog says of itself.
#include <algorithm>

#include "catspec/model/judge/inspection.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/topics.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

/// What a trace holds in place of a secret.
constexpr std::string_view kMasked = "***";

void matchInterfaces(Inspection& inspection) {
  const auto* const info = inspection.expect<CatalogInfo>();
  if (info != nullptr && describe(Rule::RelationRequiredForBothKinds).binds(*info) &&
      info->implements(interfaces::kTableCatalog) && info->implements(interfaces::kViewCatalog)) {
    inspection.reach(Rule::RelationRequiredForBothKinds);
    if (!info->implements(interfaces::kRelationCatalog)) {
      inspection.reject(Rule::RelationRequiredForBothKinds, "Spark would refuse to load it");
    }
  }
}

Rule ruleOfConstant(Op op) {
  switch (op) {
    case Op::DefaultNamespace: return Rule::PluginDefaultNamespace;
    case Op::Capabilities: return Rule::PluginCapabilities;
    case Op::UseNullableQuerySchema: return Rule::PluginNullableQuerySchema;
    case Op::GetRootPath: return Rule::PaimonRootPath;
    case Op::GetFileSystem: return Rule::PaimonFileSystem;
    default: return Rule::PaimonVersionManagement;
  }
}

/// The answer as text, or nothing if it is of no use.
std::optional<std::string> constantAnswer(Inspection& inspection) {
  const Op op = inspection.given().call.op;
  if (describe(op).result == ResultKind::Boolean) {
    const bool* const answer = inspection.expect<bool>();
    return answer != nullptr ? std::optional(show(Reply::ok(*answer))) : std::nullopt;
  }
  if (describe(op).result == ResultKind::Text) {
    const auto* const text = inspection.expect<std::string>();
    return text != nullptr && !text->empty() ? std::optional(*text) : std::nullopt;
  }
  const auto* const texts = inspection.expect<std::vector<std::string>>();
  std::vector<std::string> parts = texts != nullptr ? *texts : std::vector<std::string>{};
  if (op == Op::Capabilities) {
    std::ranges::sort(parts);
  }
  return texts != nullptr ? std::optional(show(Reply::ok(parts))) : std::nullopt;
}

void matchConstant(Inspection& inspection) {
  const std::string topic(nameOf(inspection.given().call.op));
  const std::optional<std::string> answer = constantAnswer(inspection);
  const std::string* const earlier = inspection.note(topic);
  if (!answer) {
    inspection.reject(inspection.rule(), "the answer is empty");
  } else if (earlier == nullptr) {
    inspection.learnNote(topic, *answer);
  } else if (*earlier != *answer) {
    inspection.reject(inspection.rule(), "the answer was " + printable(*earlier) + " before");
  }
}

/// The result must be the text noted under a topic.
void answerWithNote(Ruling& ruling, Rule rule, const std::string& topic) {
  const std::string* const given = ruling.given().state.note(topic);
  if (given == nullptr || *given == kMasked) {
    ruling.leaveOpen();
    return;
  }
  ruling.succeed(
      rule, Pattern::result("what initialize was given", [given](Inspection& inspection) {
        const auto* const text = inspection.expect<std::string>();
        if (text != nullptr && *text != *given && *text != kMasked) {
          inspection.reject(inspection.rule(), "initialize was given " + inQuotes(*given));
        }
      }));
}

void matchOptions(Inspection& inspection) {
  const auto* const options = inspection.expect<Properties>();
  const std::string* const keys = inspection.note(topics::kOptionKeys);
  if (options == nullptr || keys == nullptr) {
    return;
  }
  for (std::size_t start = 0; start < keys->size();) {
    const std::size_t end = keys->find('\n', start);
    const std::string key = keys->substr(start, end - start);
    const std::string* const given = inspection.note(topics::option(asciiLower(key)));
    const auto found = options->find(key);
    if (given != nullptr && *given != kMasked &&
        (found == options->end() || (found->second != *given && found->second != kMasked))) {
      inspection.reject(Rule::PaimonOptions, "the option " + inQuotes(key) + " is not as given");
    }
    start = end + 1;
  }
}

}  // namespace

void initialize(Ruling& ruling, const Call& call) {
  ruling.mayRefuse(Leniency::RefuseOptions, Errors::any());
  Outcome& outcome = ruling.succeed(Pattern::result("a RelationCatalog", matchInterfaces));
  std::string keys;
  for (const auto& [key, value] : call.options) {
    keys += key + "\n";
    outcome.notes.emplace_back(topics::option(asciiLower(key)), value);
  }
  outcome.notes.emplace_back(topics::kOptionKeys, keys);
  outcome.notes.emplace_back(topics::kCatalogName, call.name);
}

void reopen(Ruling& ruling, const Call& /*call*/) {
  ruling.succeed(Pattern::nothing()).notes.emplace_back(topics::kHeldIsDetached, "yes");
}

void name(Ruling& ruling, const Call& /*call*/) {
  answerWithNote(ruling, Rule::PluginName, topics::kCatalogName);
}

void option(Ruling& ruling, const Call& call) {
  answerWithNote(ruling, Rule::PluginOptionsIgnoreCase, topics::option(asciiLower(call.name)));
}

void getOptions(Ruling& ruling, const Call& /*call*/) {
  ruling.succeed(Rule::PaimonOptions, Pattern::result("the options", matchOptions));
}

void constant(Ruling& ruling, const Call& call) {
  ruling.succeed(ruleOfConstant(call.op),
                 Pattern::result("the same answer each time", matchConstant));
}

}  // namespace catspec::spec
