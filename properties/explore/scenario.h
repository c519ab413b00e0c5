// What one exploration covers: a dialect, a profile and a universe.
#pragma once

#include <string>
#include <vector>

#include "catspec/model/judge/judge.h"
#include "catspec/properties/explore/universe.h"

namespace catspec::explore {

/// An empty catalog whose every choice is settled, and the names to use on it.
struct Scenario {
  std::string name;
  Premises premises;
  Universe universe;
};

/// The scenarios that `catspec explore` and the comparison with the specification run. Between
/// them, each choice that the specification has goes each of its ways.
std::vector<Scenario> standardScenarios();

/// The standard scenario of that name. Throws std::invalid_argument, naming them all, if none is.
Scenario scenarioNamed(const std::string& name);

}  // namespace catspec::explore
