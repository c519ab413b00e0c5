// FunctionCatalog. Functions have names of their own, apart from tables and views, and a catalog
// may have any that no call made. So most of what is known of them comes from earlier replies.
#include <algorithm>
#include <ranges>

#include "catspec/model/judge/inspection.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/hidden_names.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

/// The namespace that a call looks in. Catalogs keep functions at the root and in system
/// namespaces, which need not exist.
struct FunctionHome {
  Place place;
  bool isMissing = false;
  KnownFunctions known;
};

/// Notes that a call once made a function there, so that it is no function of the catalog's own.
std::string madeTopic(const Key& ns, const std::string& name) {
  return "function " + ns.child(kind::kRelation, name).bytes();
}

Entry withFunctions(Entry entry, KnownFunctions functions) {
  entry.functions = std::make_shared<const KnownFunctions>(std::move(functions));
  return entry;
}

/// Whether a function of that name is there, in some spelling; nothing if that is not known.
std::optional<bool> isThere(const State& state, const FunctionHome& home,
                            const std::string& spelled) {
  const std::string name = foldCase(spelled);
  // That the folded spelling was not found says nothing of another.
  if (const auto known = home.known.exists.find(name);
      known != home.known.exists.end() && (known->second || spelled == name)) {
    return known->second;
  }
  const bool wentWithItsNamespace = state.note(madeTopic(home.place.key, name)) != nullptr &&
                                    !home.known.isInDoubt &&
                                    state.lookup(home.place.key).origin == Origin::Created;
  return home.isMissing || home.known.isComplete || wentWithItsNamespace ? std::optional(false)
                                                                         : std::nullopt;
}

/// The rule that a function breaks by being there, where `own` is that of the read.
Rule ruleAgainst(const State& state, const FunctionHome& home, const std::string& name, Rule own) {
  if (!home.known.exists.contains(name) && state.note(madeTopic(home.place.key, name)) != nullptr) {
    return Rule::FunctionCascade;
  }
  return home.isMissing ? Rule::FunctionParentsExist : own;
}

void matchFunctions(Inspection& inspection, const FunctionHome& home) {
  const auto* const listed = inspection.expect<std::vector<Identifier>>();
  if (listed == nullptr) {
    return;
  }
  const State& state = inspection.given().state;
  KnownFunctions known = home.known;
  std::set<std::string> names;
  for (const Identifier& ident : *listed) {
    const std::string name = foldCase(ident.name);
    inspection.shows(Choice::Functions);
    if (!std::ranges::equal(ident.ns, inspection.given().call.ns, areTwins)) {
      inspection.reject(Rule::FunctionList, "it has " + show(ident) + ", of another namespace");
    } else if (std::ranges::count(*listed, ident) > 1) {
      inspection.reject(Rule::ListingNoDuplicates, "it has " + show(ident) + " twice");
    } else if (isThere(state, home, ident.name) == false) {
      inspection.rejectContent(ruleAgainst(state, home, name, Rule::FunctionList),
                               "it has " + show(ident));
    } else if (!known.made.contains(name)) {
      inspection.leanOn(Leniency::HaveOwnFunctions);
    }
    names.insert(name);
    // Only the spelling that is listed is sure to load.
    if (name == ident.name) {
      known.exists[name] = true;
    }
  }
  for (const auto& [name, exists] : home.known.exists) {
    if (exists && !names.contains(name)) {
      inspection.rejectContent(Rule::FunctionList, "it lacks " + inQuotes(name));
    }
  }
  known.isComplete = std::ranges::all_of(names, [&](const std::string& it) {
    return known.exists.contains(it) && known.exists.at(it);
  });
  if (!home.isMissing) {
    inspection.learn(home.place.key, withFunctions(inspection.entry(home.place.key), known));
  }
}

void listFunctions(Ruling& ruling, const FunctionHome& home) {
  if (!home.place.exists()) {
    ruling.mayRefuse(Rule::FunctionList, {ErrorClass::NoSuchNamespace})
        .alsoReached.insert(Rule::FunctionParentsExist);
  }
  ruling.succeed(Rule::FunctionList,
                 Pattern::result("the functions", [home](Inspection& inspection) {
                   matchFunctions(inspection, home);
                 }));
}

void findFunction(Ruling& ruling, const Call& call, FunctionHome home) {
  const State& state = ruling.given().state;
  const std::string name = foldCase(call.ident.name);
  std::optional<bool> exists = isThere(state, home, call.ident.name);
  if (exists != true && !isPlain(call.ident.name)) {
    ruling.mayRefuse(Leniency::RefuseName, Errors::generic());
  }
  if (home.isMissing) {
    ruling.mayRefuse(Leniency::ReportMissingNamespace, {ErrorClass::NoSuchNamespace})
        .alsoReached.insert(Rule::FunctionParentsExist);
  }
  // Whether the names of functions ignore case is not said.
  if (exists == true && name != call.ident.name) {
    ruling.leaveOpen();
    return;
  }
  if (!exists) {
    exists = !ruling.eitherWay() && ruling.leanOn(Leniency::HaveOwnFunctions);
    if (name == call.ident.name) {
      home.known.exists[name] = *exists;
      ruling.write(home.place.key, withFunctions(ruling.entry(home.place.key), home.known));
    }
  }
  const bool loads = call.op == Op::LoadFunction;
  if (*exists) {
    ruling.shows(Choice::Functions);
    ruling.succeed(
        loads ? Rule::FunctionLoad : Rule::FunctionExists,
        loads ? Pattern::result("the function", [](Inspection&) {}) : Pattern::boolean(true));
    return;
  }
  const Rule own = loads ? Rule::FunctionLoadMissing : Rule::FunctionExists;
  const Rule against = ruleAgainst(state, home, name, own);
  // Not to find it is the call's work, since that is learned from.
  Outcome& outcome = ruling.succeed(
      own, loads ? Pattern{.errors = {ErrorClass::NoSuchFunction}} : Pattern::boolean(false));
  outcome.alsoReached.insert(against);
  if (against != own) {
    ruling.succeed(
        own, Pattern::result(loads ? "NoSuchFunction" : "false", [against](Inspection& inspection) {
          inspection.rejectContent(against, "it is there");
        }));
  }
}

/// These two are no methods of a catalog. They only prepare for the rules.
void writeFunction(Ruling& ruling, const Call& call, FunctionHome home) {
  ruling.mayRefuse(Leniency::RefuseAuxiliaryCall, Errors::any());
  const std::string name = foldCase(call.ident.name);
  const bool creates = call.op == Op::CreateFunction;
  if (home.isMissing && creates) {
    implyNamespace(ruling, home.place.key, Choice::ImpliedAncestorsStay);
  }
  if (name != call.ident.name) {
    home.known = {.isInDoubt = true};
  } else if (home.known.exists[name] = creates; creates) {
    home.known.made.insert(name);
  } else {
    home.known.made.erase(name);
  }
  if (creates || !home.isMissing) {
    ruling.write(home.place.key, withFunctions(ruling.entry(home.place.key), home.known));
  }
  if (!creates && !home.isMissing && !home.place.key.isRoot()) {
    vacate(ruling, home.place.key);
  }
  Outcome& outcome = ruling.succeed(
      creates && home.isMissing ? Rule::FunctionParentsExist : kNoRule, Pattern::anyResult());
  if (creates) {
    outcome.notes.emplace_back(madeTopic(home.place.key, name), "made");
  }
}

}  // namespace

void functionCall(Ruling& ruling, const Call& call) {
  const Namespace& ns = call.op == Op::ListFunctions ? call.ns : call.ident.ns;
  if (ns.size() > (isSystemNamespace(ns) ? 1 : kDeepestNamespace)) {
    ruling.leaveOpen(Leniency::KeepSystemNamespaces);
    return;
  }
  FunctionHome home{isSystemNamespace(ns) ? Place{.key = Key::of(ns)} : ruling.locate(ns)};
  home.isMissing = !home.place.exists() && !isSystemNamespace(ns);
  if (const auto known = ruling.entry(home.place.key).functions; known && !home.isMissing) {
    home.known = *known;
  }
  allowRefusalOfName(ruling, home.place);
  if (ns.empty() || isSystemNamespace(ns)) {
    ruling.mayRefuse(Leniency::KeepSystemNamespaces,
                     Errors::generic() + Errors{ErrorClass::NoSuchNamespace});
  }
  if (call.op == Op::ListFunctions) {
    listFunctions(ruling, home);
  } else if (describe(call.op).writes) {
    writeFunction(ruling, call, std::move(home));
  } else {
    findFunction(ruling, call, std::move(home));
  }
}

void allowForOwnFunctions(Ruling& ruling, const Key& ns) {
  const Entry entry = ruling.entry(ns);
  const bool mayHaveSome =
      entry.functions && std::ranges::count(std::views::values(entry.functions->exists), true) > 0;
  const bool isFoundAsItIs = entry.origin == Origin::Unknown && !entry.properties &&
                             !(entry.functions && entry.functions->isComplete);
  if (ruling.given().catalog.implements(interfaces::kFunctionCatalog) &&
      (mayHaveSome || isFoundAsItIs)) {
    ruling.mayRefuse(Leniency::HaveOwnFunctions, {ErrorClass::NonEmptyNamespace});
  }
}

}  // namespace catspec::spec
