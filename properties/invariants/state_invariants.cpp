// The three invariants that hold of each single state.
#include <algorithm>
#include <set>

#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/invariants/call_sequences.h"
#include "catspec/properties/invariants/invariants.h"
#include "catspec/properties/invariants/observer.h"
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

/// Runs a sequence, and inspects the names of each write after it and all names at the end.
Breach inspectAlong(const CatalogFactory& open, const CallSequence& sequence,
                    Breach (*inspect)(Observer&, const Mentions&)) {
  Observer observer(open);
  Mentions all;
  for (const Step& step : sequence.steps) {
    observer.play(step);
    all.add(step.call);
    if (describe(step.call.op).writes) {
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

/// Whether the listing of its parent has a path. A catalog may list a name in another letter case.
bool isListed(Observer& observer, Op op, const Namespace& path) {
  const auto paths = pathsListed(observer, op, {path.begin(), path.end() - 1});
  return paths && std::ranges::any_of(*paths, [&](const Namespace& it) {
           return std::ranges::equal(it, path, areTwins);
         });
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
    if (observer.hasNamespace(ns) != true) {
      return show(path) + " exists, and " + show(ns) + " does not";
    }
    if (!isListed(observer, Op::ListNamespaces, ns)) {
      return show(path) + " exists, and " + show(ns) + " is not listed";
    }
  }
  return std::nullopt;
}

Breach inspectParents(Observer& observer, const Mentions& names) {
  if (!observer.session().offers(Op::NamespaceExists)) {
    return std::nullopt;
  }
  std::vector<Namespace> objects;
  for (const Identifier& ident : names.relations) {
    if (observer.affirms(Op::ViewExists, ident) ||
        (observer.affirms(Op::TableExists, ident) && !mayBeDerived(observer, ident))) {
      objects.push_back(Key::of(ident).levels());
    }
  }
  for (const Namespace& ns : names.namespaces) {
    if (observer.hasNamespace(ns) == true) {
      objects.push_back(ns);
    }
  }
  for (const Namespace& path : objects) {
    if (Breach breach = inspectAncestors(observer, path)) {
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
  const bool exists = observer.affirms(kind.exists, ident);
  const bool loads = observer.affirms(kind.load, ident) ||
                     (kind.load == Op::LoadTable && observer.affirms(Op::GetFormatTable, ident));
  const std::string about = std::string(nameOf(kind.exists)) + " " + show(ident);
  if (listed && !exists) {
    return about + " is not true, but it is listed";
  }
  if (exists != loads && (listed || !mayBeDerived(observer, ident))) {
    return about + (exists ? " is true, but it does not load" : " is not true, but it loads");
  }
  if (exists && !listed && !mayBeDerived(observer, ident) &&
      !isListed(observer, kind.list, Key::of(ident).levels())) {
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
      if (kind == nullptr && observer.hasNamespace(path) != true) {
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
  if (pathsListed(observer, Op::ListTableSummaries, ns).value_or(tables) != tables ||
      pathsListed(observer, Op::ListRelationSummaries, ns).value_or(both) != both) {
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
  }
  for (const Namespace& ns : names.namespaces) {
    // Loading a missing namespace need not fail, so only the other direction is held.
    if (observer.hasNamespace(ns) == true &&
        (!isListed(observer, Op::ListNamespaces, ns) ||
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

Breach singleNamespace(const CatalogFactory& open, const CallSequence& sequence) {
  return inspectAlong(open, sequence, inspectKinds);
}

Breach parentsExist(const CatalogFactory& open, const CallSequence& sequence) {
  return inspectAlong(open, sequence, inspectParents);
}

Breach listExistsLoadAgree(const CatalogFactory& open, const CallSequence& sequence) {
  return inspectAlong(open, sequence, inspectAgreement);
}

}  // namespace catspec
