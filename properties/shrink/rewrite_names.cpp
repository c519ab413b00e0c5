// The rewrites that change which names a script uses.
#include <algorithm>
#include <map>
#include <set>

#include "catspec/model/contract/roles.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/column_changes.h"
#include "catspec/properties/causes/features.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/names_in_calls.h"
#include "catspec/properties/shrink/rewrites.h"

namespace catspec {
namespace {

/// The names that a script uses, in the order in which they first appear.
struct NamesInUse {
  std::vector<Namespace> namespaces;
  std::vector<std::string> levels;
  std::vector<std::string> relations;

  explicit NamesInUse(const Script& script) {
    const auto addOnce = [](auto& all, const auto& name) {
      if (std::ranges::count(all, name) == 0) {
        all.push_back(name);
      }
    };
    for (const Step& step : script) {
      forEachName(
          step.call,
          [&](const Namespace& ns) {
            addOnce(namespaces, ns);
            std::ranges::for_each(ns, [&](const std::string& level) { addOnce(levels, level); });
          },
          [&](const Identifier& ident) { addOnce(relations, ident.name); });
    }
    std::erase(namespaces, Namespace{});
  }
};

using Spellings = std::map<std::string, std::string>;

Script respelled(Script script, const Spellings& levels, const Spellings& relations) {
  const auto respell = [](std::string& name, const Spellings& spellings) {
    if (const auto found = spellings.find(name); found != spellings.end()) {
      name = found->second;
    }
  };
  for (Step& step : script) {
    forEachName(
        step.call,
        [&](Namespace& ns) {
          std::ranges::for_each(ns, [&](auto& level) { respell(level, levels); });
        },
        [&](Identifier& ident) { respell(ident.name, relations); });
  }
  return script;
}

std::string nthName(std::string_view letters, std::size_t index) {
  return index < letters.size() ? std::string(1, letters[index])
                                : calls::serialName(letters[0], index);
}

constexpr std::string_view kLevelLetters = "abcdefgh";
constexpr std::string_view kRelationLetters = "tuvwxyz";

std::string freeName(std::string_view letters, const std::vector<std::string>& taken) {
  std::size_t index = 0;
  while (std::ranges::count(taken, nthName(letters, index)) > 0) {
    ++index;
  }
  return nthName(letters, index);
}

/// For names with several kinds of punctuation or capitals, spellings that lack some of them.
std::vector<Spellings> withOneMarkLess(const std::vector<std::string>& names) {
  const auto markOf = [](char byte) {
    const bool isOrdinary = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9');
    return isOrdinary ? 'a' : byte >= 'A' && byte <= 'Z' ? 'A' : (byte & 0x80) != 0 ? 'U' : byte;
  };
  std::set<char> marks;
  for (const std::string& name : names) {
    std::ranges::transform(name, std::inserter(marks, marks.end()), markOf);
  }
  marks.erase('a');
  if (marks.size() < 2) {
    return {};
  }
  std::vector<Spellings> all;
  // First half of the kinds are cut out, with the digits, and then the other half.
  const char middle = *std::next(marks.begin(), std::ssize(marks) / 2);
  for (const bool cutsLower : {true, false}) {
    Spellings shorter;
    for (const std::string& name : names) {
      std::string& rest = shorter[name] = name;
      std::erase_if(rest, [&](char byte) {
        return markOf(byte) == 'a' ? byte < 'a' : (markOf(byte) < middle) == cutsLower;
      });
      rest = rest.empty() ? name : rest;
    }
    all.push_back(std::move(shorter));
  }
  for (const char mark : marks) {
    Spellings& spellings = all.emplace_back();
    for (const std::string& name : names) {
      std::ranges::replace_copy_if(
          name, std::back_inserter(spellings[name]),
          [&](char byte) { return markOf(byte) == mark; }, 'q');
    }
  }
  return all;
}

/// The script with a namespace and all under it moved to `to`.
Script withNamespaceMoved(Script script, const Namespace& from, const Namespace& to) {
  for (Step& step : script) {
    forEachName(
        step.call,
        [&](Namespace& ns) {
          if (ns.size() >= from.size() && std::equal(from.begin(), from.end(), ns.begin())) {
            ns.erase(ns.begin(), ns.begin() + static_cast<std::ptrdiff_t>(from.size()));
            ns.insert(ns.begin(), to.begin(), to.end());
          }
        },
        [](Identifier&) {});
  }
  return script;
}

/// Which of its two names an object has throughout, once its rename is gone.
enum class NameKept : std::uint8_t { First, Last };

Script withoutRename(Script script, std::size_t at, NameKept kept) {
  const Call rename = script[at].call;
  script.erase(script.begin() + static_cast<std::ptrdiff_t>(at));
  const std::span steps(script);
  for (Step& step : kept == NameKept::First ? steps.subspan(at) : steps.first(at)) {
    forEachName(
        step.call, [](Namespace&) {},
        [&](Identifier& ident) {
          if (ident == rename.to || ident == rename.ident) {
            ident = ident == rename.to ? rename.ident : rename.to;
          }
        });
  }
  return script;
}

/// The script with the step at `at` folded into the call that made its object, if it can be.
std::optional<Script> foldedIntoCreation(Script script, std::size_t at) {
  const Call later = script[at].call;
  const bool ofNamespace = describe(later.op).keyspace == Keyspace::Namespaces;
  const auto earlier = std::find_if(
      script.rend() - static_cast<std::ptrdiff_t>(at), script.rend(), [&](const Step& step) {
        return ofNamespace ? step.call.op == Op::CreateNamespace && step.call.ns == later.ns
                           : describe(step.call.op).takes(args::kTable | args::kView) &&
                                 step.call.ident == later.ident;
      });
  if (earlier == script.rend()) {
    return std::nullopt;
  }
  Call& creation = earlier->call;
  Properties& properties = ofNamespace ? creation.properties : creation.table.properties;
  Definition definition = Definition::given(creation.table);
  for (const Change& change : later.changes) {
    if (change.kind == ChangeKind::SetProperty) {
      properties[change.key] = change.value;
    } else if (change.kind == ChangeKind::RemoveProperty) {
      properties.erase(change.key);
    } else if (applyChange(definition, change, [](auto, auto) { return false; }) ||
               !definition.columns || !definition.partitioning || !definition.constraints) {
      return std::nullopt;
    }
  }
  creation.table = {*definition.columns, *definition.partitioning, creation.table.properties,
                    *definition.constraints, creation.table.primaryKeys};
  creation.view = describe(later.op).takes(args::kView) ? later.view : creation.view;
  script.erase(script.begin() + static_cast<std::ptrdiff_t>(at));
  return script;
}

}  // namespace

std::vector<Script> shortcuts(const Script& script) {
  std::vector<Script> candidates;
  for (std::size_t at = script.size() - 1; at-- > 0;) {
    const Operation& operation = describe(script[at].call.op);
    if (const Call& last = script.back().call;
        script[at].call.op == Op::Reopen && last.op == Op::LoadTable) {
      candidates.push_back(script);
      candidates.back()[at] = {calls::at(Op::InvalidateTable, last.ident), Reply::ok()};
    }
    if (!tookEffect(script[at])) {
      continue;
    }
    if (operation.takes(args::kTo)) {
      candidates.push_back(withoutRename(script, at, NameKept::First));
      // Only an unusual name can be needed for its own sake.
      if (!oddityOfNames({script[at]}).empty()) {
        candidates.push_back(withoutRename(script, at, NameKept::Last));
      }
    } else if (operation.takes(args::kChanges | args::kView)) {
      if (auto folded = foldedIntoCreation(script, at)) {
        candidates.push_back(std::move(*folded));
      }
    } else if (operation.takes(args::kSource)) {
      candidates.push_back(script);
      candidates.back()[at].call.op = opFor(Role::Creates, operation.keyspace);
      candidates.back()[at].call.source = {};
    }
  }
  // A change that is made twice, in a batch and on its own, has to go from both at once.
  for (std::size_t batch = 0; batch < script.size(); ++batch) {
    for (std::size_t at = batch + 1; at < script.size() && script[batch].call.changes.size() > 2;
         ++at) {
      if (script[at].call.changes.size() == 1) {
        Script shorter = script;
        if (std::erase(shorter[batch].call.changes, script[at].call.changes[0]) > 0) {
          shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(at));
          candidates.push_back(std::move(shorter));
        }
      }
    }
  }
  const NamesInUse names(script);
  for (auto from = names.namespaces.rbegin(); from != names.namespaces.rend(); ++from) {
    if (from->size() > 1) {
      candidates.push_back(withNamespaceMoved(script, *from, {from->begin(), from->end() - 1}));
    }
    for (const Namespace& to : names.namespaces) {
      if (to < *from && to.size() == from->size()) {
        candidates.push_back(withNamespaceMoved(script, *from, to));
      }
    }
    if (from->size() > 1) {
      candidates.push_back(
          withNamespaceMoved(script, *from, {freeName(kLevelLetters, names.levels)}));
    }
  }
  return candidates;
}

std::vector<Script> shorterBatches(const Script& script) {
  std::vector<Script> candidates;
  for (std::size_t at = 0; at < script.size(); ++at) {
    if (script[at].call.changes.size() < 2) {
      continue;
    }
    Script split = script;
    Step first{script[at].call, Reply::ok()};
    first.call.changes.resize(1);
    split[at].call.changes.erase(split[at].call.changes.begin());
    split.insert(split.begin() + static_cast<std::ptrdiff_t>(at), std::move(first));
    if (auto folded = foldedIntoCreation(split, at)) {
      candidates.push_back(std::move(*folded));
    }
    if (script[at].call.changes.size() == 2) {
      candidates.push_back(std::move(split));
    }
  }
  return candidates;
}

Script withNamespacesCreated(const Premises& premises, const Script& script) {
  std::set<Namespace> created(premises.namespaces.begin(), premises.namespaces.end());
  Script whole;
  for (const Step& step : script) {
    const Operation& operation = describe(step.call.op);
    const bool isSubject = operation.takes(args::kNamespace) && operation.role != Role::Lists;
    const auto createUpTo = [&](const Namespace& ns) {
      for (auto depth = 1; depth + (isSubject ? 1 : 0) <= std::ssize(ns); ++depth) {
        if (const Namespace above(ns.begin(), ns.begin() + depth); created.insert(above).second) {
          whole.push_back({calls::on(Op::CreateNamespace, above), Reply::ok()});
        }
      }
    };
    forEachName(step.call, createUpTo, [](const Identifier&) {});
    if (step.call.op == Op::CreateNamespace && tookEffect(step)) {
      created.insert(step.call.ns);
    }
    whole.push_back(step);
  }
  return whole;
}

std::vector<Script> renamings(const Script& script) {
  const NamesInUse names(script);
  const auto inOrder = [](const std::vector<std::string>& used, std::string_view letters) {
    Spellings spellings;
    for (const std::string& name : used) {
      spellings.emplace(name, nthName(letters, spellings.size()));
    }
    return spellings;
  };
  const Spellings levels = inOrder(names.levels, kLevelLetters);
  const Spellings relations = inOrder(names.relations, kRelationLetters);
  std::vector<Script> candidates{respelled(script, levels, relations),
                                 respelled(script, levels, {}), respelled(script, {}, relations)};
  for (const std::string& level : names.levels) {
    if (!isPlain(level)) {
      candidates.push_back(respelled(script, {{level, freeName(kLevelLetters, names.levels)}}, {}));
    }
  }
  for (const std::string& name : names.relations) {
    if (!isPlain(name)) {
      candidates.push_back(
          respelled(script, {}, {{name, freeName(kRelationLetters, names.relations)}}));
    }
    if (!isPlain(name) && std::ranges::count(names.levels, name) > 0) {
      // It may only matter that a namespace has the same name.
      const Spellings both{{name, freeName(kRelationLetters, names.relations)}};
      candidates.push_back(respelled(script, both, both));
    }
  }
  for (const Spellings& spellings : withOneMarkLess(names.levels)) {
    candidates.push_back(respelled(script, spellings, {}));
  }
  for (const Spellings& spellings : withOneMarkLess(names.relations)) {
    candidates.push_back(respelled(script, {}, spellings));
  }
  for (std::size_t at = 0; at < script.size(); ++at) {
    if (const Call& call = script[at].call;
        describe(call.op).takes(args::kTo) && call.to == call.ident) {
      candidates.emplace_back(script)[at].call.to.name =
          freeName(kRelationLetters, names.relations);
    }
  }
  return candidates;
}

std::string oddityOfNames(const Script& script) {
  const NamesInUse names(script);
  std::string tag;
  for (const auto* used : {&names.levels, &names.relations}) {
    std::set<std::string> marks;
    for (const std::string& name : *used) {
      marks.merge(marksOf(name));
    }
    for (const std::string& mark : marks) {
      tag += (used == &names.levels ? "namespace " : "relation ") + mark + ";";
    }
  }
  return tag;
}

}  // namespace catspec
