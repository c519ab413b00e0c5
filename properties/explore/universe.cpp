#include "catspec/properties/explore/universe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/operation.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/text.h"

namespace catspec::explore {
namespace {

void requirePlain(const std::string& name) {
  if (!isPlain(name)) {
    throw std::invalid_argument(fmt::format(
        "{} is no plain name: use up to 16 letters a-z, and no word that a format reserves",
        inQuotes(name)));
  }
}

}  // namespace

Universe::Universe(const std::vector<Namespace>& namespaces, std::vector<std::string> names)
    : names_(std::move(names)) {
  if (namespaces.empty() || namespaces.size() > kMostNamespaces || names_.empty() ||
      names_.size() > kMostNames) {
    throw std::invalid_argument(fmt::format("a universe has 1 to {} namespaces and 1 to {} names",
                                            kMostNamespaces, kMostNames));
  }
  for (const std::string& name : names_) {
    requirePlain(name);
    if (std::ranges::count(names_, name) > 1) {
      throw std::invalid_argument(fmt::format("the name {} is given twice", name));
    }
  }
  for (const Namespace& ns : namespaces) {
    std::ranges::for_each(ns, requirePlain);
    if (std::ranges::count(namespaces_, ns) > 0) {
      throw std::invalid_argument(fmt::format("the namespace {} is given twice", show(ns)));
    }
    if (std::ranges::count(names_, ns.back()) > 0) {
      // A catalog that keeps both as folders may refuse one beside the other.
      throw std::invalid_argument(fmt::format("{} is both a level and a name", ns.back()));
    }
    const auto parent = std::ranges::find(namespaces_, Namespace(ns.begin(), ns.end() - 1));
    if (parent == namespaces_.end()) {
      throw std::invalid_argument(
          fmt::format("the namespace {} must come after its parent", show(ns)));
    }
    parents_.push_back(parent - namespaces_.begin());
    namespaces_.push_back(ns);
  }
}

bool Universe::isWithin(std::size_t ns, std::size_t above) const {
  return ns == above || (ns != 0 && isWithin(parents_[ns], above));
}

Identifier Universe::identOf(std::size_t slot) const {
  return {namespaces_[namespaceOf(slot)], names_[nameOf(slot)]};
}

std::string Universe::text() const {
  std::vector<std::string> shown;
  for (std::size_t ns = 1; ns < namespaces_.size(); ++ns) {
    shown.push_back(show(namespaces_[ns]));
  }
  return fmt::format("{{{}}} × {{{}}}", fmt::join(shown, ", "), fmt::join(names_, ", "));
}

void requireFit(const Universe& universe, Dialect dialect) {
  const auto isNested = [](const Namespace& ns) { return ns.size() > 1; };
  if (!describe(dialect).nestsNamespaces && std::ranges::any_of(universe.namespaces(), isNested)) {
    throw std::invalid_argument(
        fmt::format("the {} dialect has no nested namespaces", describe(dialect).title));
  }
  // The states in which no namespace is implied, counted from the leaves up.
  const double fillings =
      std::pow(describe(Op::CreateView).isIn(dialect) ? 3 : 2, universe.names().size());
  std::vector<double> statesUnder(universe.namespaces().size(), 1);
  for (std::size_t ns = statesUnder.size(); ns-- > 1;) {
    statesUnder[universe.parentOf(ns)] *= 1 + fillings * statesUnder[ns];
  }
  requireFewStates(universe, static_cast<std::size_t>(statesUnder[0]));
}

void requireFewStates(const Universe& universe, std::size_t states) {
  if (states > kMostStates) {
    throw std::invalid_argument(
        fmt::format("{} has more than {} states; use fewer names", universe.text(), kMostStates));
  }
}

std::string nameOf(Standing standing) {
  constexpr std::array<const char*, kStandingCount> kNames{"absent", "created", "lasting",
                                                           "transient", "undecided"};
  return kNames[static_cast<std::size_t>(standing)];
}

bool Layout::hasContent(const Universe& universe, std::size_t ns) const {
  for (std::size_t child = 1; child < universe.namespaces().size(); ++child) {
    if (universe.parentOf(child) == ns && has(child)) {
      return true;
    }
  }
  for (std::size_t slot = 0; slot < universe.slotCount(); ++slot) {
    if (universe.namespaceOf(slot) == ns && slots[slot] != Holds::Nothing) {
      return true;
    }
  }
  return false;
}

std::string Layout::text(const Universe& universe) const {
  std::vector<std::string> parts;
  for (std::size_t ns = 1; ns < universe.namespaces().size(); ++ns) {
    if (has(ns)) {
      parts.push_back((standings[ns] == Standing::Created ? "" : nameOf(standings[ns]) + " ") +
                      "namespace " + show(universe.namespaces()[ns]));
    }
  }
  for (std::size_t slot = 0; slot < universe.slotCount(); ++slot) {
    if (slots[slot] != Holds::Nothing) {
      parts.push_back((slots[slot] == Holds::Table ? "table " : "view ") +
                      show(universe.identOf(slot)));
    }
  }
  return parts.empty() ? "nothing" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace catspec::explore
