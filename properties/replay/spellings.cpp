#include "catspec/properties/replay/spellings.h"

#include <algorithm>

#include "catspec/properties/replay/outcomes.h"
#include "catspec/properties/replay/subjects.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

template <typename Name>
bool listsTwins(const std::vector<Name>* names) {
  std::map<Key, Key> seen;
  return names != nullptr && std::ranges::any_of(*names, [&seen](const Name& name) {
           const Key key = Key::of(name);
           return seen.try_emplace(foldedWhole(key), key).first->second != key;
         });
}

}  // namespace

bool Spellings::showsTwoObjects(const Step& step) const {
  const Reply& reply = *step.reply;
  if (listsTwins(reply.get<std::vector<Namespace>>()) ||
      listsTwins(reply.get<std::vector<Identifier>>())) {
    return true;
  }
  if (describe(step.call.op).role != Role::Creates || !tookEffect(step) || step.call.replace ||
      step.call.ignoreIfExists) {
    return false;
  }
  const Key key = subjectsOf(step.call).front();
  const auto twin = present_.find(foldedWhole(key));
  return twin != present_.end() && twin->second != key.name();
}

void Spellings::respell(const Key& key, std::string& name, bool isPresent) {
  const Key folded = foldedWhole(key);
  if (const auto known = present_.find(folded); known != present_.end()) {
    name = known->second;
  } else if (isPresent) {
    present_.emplace(folded, name);
  }
}

void Spellings::respell(Namespace& ns, bool isPresent) {
  Key key;
  for (std::string& level : ns) {
    key = key.child(kind::kNamespace, level);
    respell(key, level, isPresent);
  }
}

void Spellings::respell(Identifier& ident, bool isPresent) {
  respell(ident.ns, isPresent);
  respell(Key::of(ident), ident.name, isPresent);
}

void Spellings::unify(Step& step) {
  isSensitive_ = isSensitive_ || (step.reply && showsTwoObjects(step));
  if (isSensitive_ || !step.reply) {
    return;
  }
  Call& call = step.call;
  const Role role = describe(call.op).role;
  const bool worked = endingOf(call, *step.reply) == Ending::Worked && role != Role::Invalidates;
  const bool leaves = worked && (role == Role::Drops || role == Role::Moves);
  const auto unifyName = [&](auto& name) {
    respell(name, worked);
    if (leaves && static_cast<const void*>(&name) != &call.to) {
      present_.erase(foldedWhole(Key::of(name)));
    }
  };
  if (describe(call.op).takes(args::kNamespace)) {
    unifyName(call.ns);
  }
  forEachIdentifier(call, unifyName);
  const auto unifyListed = [this](auto& name) { respell(name, true); };
  if (auto* const namespaces = step.reply->get<std::vector<Namespace>>()) {
    std::ranges::for_each(*namespaces, unifyListed);
  } else if (auto* const idents = step.reply->get<std::vector<Identifier>>()) {
    std::ranges::for_each(*idents, unifyListed);
  } else if (auto* const summaries = step.reply->get<std::vector<TableSummary>>()) {
    std::ranges::for_each(*summaries, unifyListed, &TableSummary::ident);
  }
}

}  // namespace catspec
