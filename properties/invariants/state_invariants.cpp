// The three invariants that hold of each single state.
#include <algorithm>
#include <set>

#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/invariants/call_sequences.h"
#include "catspec/properties/invariants/properties.h"
#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

/// The names that some calls mention.
struct Mentions {
  std::set<Namespace> namespaces;
  std::set<Identifier> relations;

  void add(const Call& call) {
    if (describe(call.op).takes(args::kNamespace) && !call.ns.empty()) {
      namespaces.insert(call.ns);
    }
    for (const Identifier& ident : identifiersOf(call)) {
      if (!ident.ns.empty()) {
        namespaces.insert(ident.ns);
        relations.insert(ident);
      }
    }
  }
};

/// Runs a sequence, and inspects all its names at the end. Outside a check, whose cases are short,
/// it also inspects the names of each write after it.
Breach inspectAlong(Observer& observer, const CallSequence& sequence,
                    Breach (*inspect)(Observer&, const Mentions&)) {
  Mentions all;
  for (const Step& step : sequence.steps) {
    observer.play(step);
    all.add(step.call);
    if (describe(step.call.op).writes && !observer.isJudged()) {
      Mentions written;
      written.add(step.call);
      if (Breach breach = inspect(observer, written)) {
        return breach;
      }
    }
  }
  return inspect(observer, all);
}

/// A listing's entries as paths, in order, or nothing if the call failed.
std::optional<std::vector<Namespace>> pathsListed(Observer& observer, Op op, const Namespace& ns) {
  const Reply reply = observer.ask(calls::on(op, ns));
  std::vector<Namespace> paths;
  if (const auto* const namespaces = reply.get<std::vector<Namespace>>()) {
    paths = *namespaces;
  } else if (const auto* const identifiers = reply.get<std::vector<Identifier>>()) {
    for (const Identifier& ident : *identifiers) {
      paths.push_back(Key::of(ident).levels());
    }
  } else if (const auto* const summaries = reply.get<std::vector<TableSummary>>()) {
    for (const TableSummary& summary : *summaries) {
      paths.push_back(Key::of(summary.ident).levels());
    }
  } else {
    return std::nullopt;
  }
  std::ranges::sort(paths);
  return paths;
}

/// Whether its parent can be listed, and that lacks a path in any letter case.
bool isUnlisted(Observer& observer, Op op, const Namespace& path) {
  const Namespace parent(path.begin(), path.end() - 1);
  const auto paths = pathsListed(observer, op, parent).value_or(std::vector<Namespace>{});
  return observer.offers(calls::on(op, parent)) &&
         std::ranges::none_of(
             paths, [&](const Namespace& it) { return std::ranges::equal(it, path, areTwins); });
}

/// Whether the catalog has chosen that `a.b` does not make `a` a namespace.
bool lacksPrefixes(const Observer& observer) {
  return observer.profile().choices.is(Choice::PrefixesExist, way::kNo);
}

bool isBoundBy(const Observer& observer, Rule rule) {
  return !describe(rule).exemption(observer.session().info(), observer.profile().choices);
}

/// Whether a name may be that of a system or metadata table, which loads without being listed.
bool mayBeDerived(Observer& observer, const Identifier& ident) {
  return ident.name.find_first_of("$#@") != std::string::npos ||
         (ident.ns.size() > 1 &&
          observer.affirms(Op::TableExists,
                           {{ident.ns.begin(), ident.ns.end() - 1}, ident.ns.back()}));
}

Breach inspectKinds(Observer& observer, const Mentions& names) {
  for (const Identifier& ident : names.relations) {
    if ((observer.affirms(Op::TableExists, ident) || observer.affirms(Op::LoadTable, ident)) &&
        (observer.affirms(Op::ViewExists, ident) || observer.affirms(Op::LoadView, ident))) {
      return show(ident) + " is both a table and a view";
    }
  }
  for (const Namespace& ns : names.namespaces) {
    const auto tables = pathsListed(observer, Op::ListTables, ns);
    const auto views = pathsListed(observer, Op::ListViews, ns);
    if (tables && views) {
      if (const auto both = std::ranges::find_first_of(*tables, *views); both != tables->end()) {
        return show(*both) + " is listed both as a table and as a view";
      }
    }
  }
  return std::nullopt;
}

Breach inspectAncestors(Observer& observer, const Namespace& path) {
  for (Namespace ns(path.begin(), path.end() - 1); !ns.empty(); ns.pop_back()) {
    if (isBoundBy(observer, Rule::NamespaceParentsExist) && observer.hasNamespace(ns) != true) {
      return show(path) + " exists, and " + show(ns) + " does not";
    }
    if (isBoundBy(observer, Rule::NamespaceParentsListed) &&
        isUnlisted(observer, Op::ListNamespaces, ns)) {
      return show(path) + " exists, and " + show(ns) + " is not listed";
    }
  }
  return std::nullopt;
}

Breach inspectParents(Observer& observer, const Mentions& names) {
  for (const Identifier& ident : names.relations) {
    const bool exists =
        (observer.affirms(Op::TableExists, ident) && !mayBeDerived(observer, ident)) ||
        observer.affirms(Op::ViewExists, ident);
    if (Breach breach =
            exists ? inspectAncestors(observer, Key::of(ident).levels()) : std::nullopt) {
      return breach;
    }
  }
  for (const Namespace& ns : names.namespaces) {
    const bool nests = ns.size() > 1 && observer.hasNamespace(ns) == true;
    if (Breach breach = nests ? inspectAncestors(observer, ns) : std::nullopt;
        breach && !lacksPrefixes(observer)) {
      return breach;
    }
  }
  return std::nullopt;
}

/// The three ways to ask for one kind of relation.
struct Questions {
  Op list, exists, load;
};
constexpr Questions kTableQuestions{Op::ListTables, Op::TableExists, Op::LoadTable};
constexpr Questions kViewQuestions{Op::ListViews, Op::ViewExists, Op::LoadView};

Breach inspectRelation(Observer& observer, const Questions& kind, const Identifier& ident,
                       bool listed) {
  // A read that the catalog lacks is taken to agree with the other.
  const bool canAsk = observer.session().offers(kind.exists);
  const bool canLoad = observer.session().offers(kind.load);
  const bool exists = observer.affirms(canAsk ? kind.exists : kind.load, ident);
  const bool loads = observer.affirms(canLoad ? kind.load : kind.exists, ident) ||
                     (kind.load == Op::LoadTable && observer.affirms(Op::GetFormatTable, ident));
  const std::string about = std::string(nameOf(kind.exists)) + " " + show(ident);
  if (listed && !exists && (canAsk || canLoad)) {
    return about + " is not true, but it is listed";
  }
  if (exists != loads && (listed || !mayBeDerived(observer, ident))) {
    return about + (exists ? " is true, but it does not load" : " is not true, but it loads");
  }
  if (exists && !listed && !mayBeDerived(observer, ident) &&
      isUnlisted(observer, kind.list, Key::of(ident).levels())) {
    return about + " is true, but it is not listed";
  }
  if (exists && observer.session().offers(Op::LoadRelation)) {
    const Reply relation = observer.ask(calls::at(Op::LoadRelation, ident));
    if (relation.error || (relation.get<View>() != nullptr) != (kind.load == Op::LoadView)) {
      return about + " is true, but loadRelation gives " + show(relation);
    }
  }
  return std::nullopt;
}

Breach inspectListings(Observer& observer, const Namespace& ns) {
  const auto entries = [&](Op op) {
    return pathsListed(observer, op, ns).value_or(std::vector<Namespace>{});
  };
  const std::vector<Namespace> tables = entries(Op::ListTables);
  const std::vector<Namespace> views = entries(Op::ListViews);
  const std::vector<Namespace> children = entries(Op::ListNamespaces);
  for (const auto& [paths, kind] :
       {std::pair{&tables, &kTableQuestions}, {&views, &kViewQuestions}, {&children, nullptr}}) {
    if (const auto twice = std::ranges::adjacent_find(*paths); twice != paths->end()) {
      return show(*twice) + " is listed twice";
    }
    for (const Namespace& path : *paths) {
      if (kind == nullptr && observer.hasNamespace(path) == false && !lacksPrefixes(observer)) {
        return "namespaceExists " + show(path) + " is not true, but it is listed";
      }
      if (Breach breach = kind == nullptr
                              ? std::nullopt
                              : inspectRelation(observer, *kind, {ns, path.back()}, true)) {
        return breach;
      }
    }
  }
  std::vector<Namespace> both;
  std::ranges::merge(tables, views, std::back_inserter(both));
  const auto differs = [&](Op summaries, const std::vector<Namespace>& listed) {
    return pathsListed(observer, summaries, ns).value_or(listed) != listed;
  };
  const Session& session = observer.session();
  // Before Spark 4.2, the summaries of tables could have the views too.
  if (session.offers(Op::ListTables) &&
      ((session.info().contractAtLeast(4, 2) && differs(Op::ListTableSummaries, tables)) ||
       (session.offers(Op::ListViews) && differs(Op::ListRelationSummaries, both)))) {
    return "the summaries of " + show(ns) + " differ from its listings";
  }
  return std::nullopt;
}

Breach inspectAgreement(Observer& observer, const Mentions& names) {
  for (const Identifier& ident : names.relations) {
    for (const Questions& kind : {kTableQuestions, kViewQuestions}) {
      if (Breach breach = inspectRelation(observer, kind, ident, false)) {
        return breach;
      }
    }
    if (observer.affirms(Op::LoadRelation, ident) && !observer.affirms(Op::LoadTable, ident) &&
        !observer.affirms(Op::LoadView, ident) && observer.session().offers(Op::LoadTable) &&
        observer.session().offers(Op::LoadView)) {
      return "loadRelation gives " + show(ident) + ", which is neither a table nor a view";
    }
  }
  for (const Namespace& ns : names.namespaces) {
    // Loading a missing namespace need not fail, so only the other direction is held.
    if (observer.hasNamespace(ns) == true &&
        ((isUnlisted(observer, Op::ListNamespaces, ns) && !lacksPrefixes(observer)) ||
         observer.ask(calls::on(Op::LoadNamespaceMetadata, ns)).error ==
             ErrorClass::NoSuchNamespace)) {
      return "namespaceExists " + show(ns) + " is true, but it is not listed or does not load";
    }
    if (Breach breach = inspectListings(observer, ns)) {
      return breach;
    }
  }
  return std::nullopt;
}

}  // namespace

Breach property::singleNamespace(const NewObserver& observe, const CallSequence& sequence) {
  return inspectAlong(observe(), sequence, inspectKinds);
}

Breach property::parentsExist(const NewObserver& observe, const CallSequence& sequence) {
  return inspectAlong(observe(), sequence, inspectParents);
}

Breach property::readsAgree(const NewObserver& observe, const CallSequence& sequence) {
  return inspectAlong(observe(), sequence, inspectAgreement);
}

}  // namespace catspec
