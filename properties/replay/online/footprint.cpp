#include "catspec/properties/replay/online/footprint.h"

#include <algorithm>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/contract/mark.h"
#include "catspec/model/state/letter_case.h"

namespace catspec::online {
namespace {

/// UTF-8 never uses it.
constexpr char kEndOfLevel = '\xFF';

void appendLevel(Path& path, std::string_view name) {
  const auto startsSuffix = [](char byte) { return byte == '$' || byte == '#' || byte == '@'; };
  path += foldCase({name.begin(), std::ranges::find_if(name, startsSuffix)});
  path += kEndOfLevel;
}

Path pathOfLevels(const Namespace& levels) {
  Path path;
  for (const std::string& level : levels) {
    appendLevel(path, level);
  }
  return path;
}

bool assertsCreation(const Call& call) {
  return std::ranges::any_of(iceberg::requestOf(call).commits, [](const iceberg::Commit& commit) {
    return std::ranges::count(commit.requirements, iceberg::Requirement::Type::Create,
                              &iceberg::Requirement::type) > 0;
  });
}

template <typename Test>
bool anyPairOfPaths(const Footprint& one, const Footprint& other, Test test) {
  return std::ranges::any_of(one.paths, [&](const Path& mine) {
    return std::ranges::any_of(other.paths, [&](const Path& theirs) { return test(mine, theirs); });
  });
}

bool disturbs(const Footprint& write, const Footprint& other) {
  return write.changes && anyPairOfPaths(write, other, [&](const Path& mine, const Path& theirs) {
           if (mine == theirs) {
             return write.reshapes || other.usesContent;
           }
           return write.reshapes &&
                  (theirs.starts_with(mine) || (other.usesShapeBelow && mine.starts_with(theirs)));
         });
}

}  // namespace

Path pathOf(const Key& key) { return pathOfLevels(key.levels()); }

std::string_view parentOf(std::string_view path) {
  path.remove_suffix(1);
  return path.substr(0, path.rfind(kEndOfLevel) + 1);
}

std::vector<Path> pathsOf(const Call& call) {
  const Operation& operation = describe(call.op);
  std::vector<Path> paths;
  if (operation.takes(args::kNamespace)) {
    paths.push_back(pathOfLevels(call.ns));
  }
  forEachIdentifier(call, [&](const Identifier& ident) {
    appendLevel(paths.emplace_back(pathOfLevels(ident.ns)), ident.name);
  });
  return paths;
}

void describeEffect(const Call& call, bool changes, bool inSteps, Footprint& footprint) {
  const Operation& operation = describe(call.op);
  const Role role = operation.role;
  const bool isOfFunctions = operation.keyspace == Keyspace::Functions;
  if (isOfFunctions && operation.takes(args::kIdent)) {
    // The model keeps functions in their namespace.
    footprint.paths = {pathOfLevels(call.ident.ns)};
  }
  const bool isMark = markIn(call).has_value();
  const bool staysInPlace = role == Role::Alters && operation.takes(args::kIdent) && !inSteps &&
                            !isMark && !assertsCreation(call);
  const bool asksWhatExists = role == Role::Finds || role == Role::Lists ||
                              role == Role::Invalidates || role == Role::Creates ||
                              role == Role::Moves || role == Role::Drops;
  footprint.changes = changes;
  footprint.reshapes = changes && !staysInPlace;
  footprint.usesContent = changes || !asksWhatExists;
  footprint.usesShapeBelow = operation.takes(args::kNamespace) && !isOfFunctions &&
                             (role == Role::Lists || role == Role::Drops || isMark);
}

bool sharePath(const Footprint& one, const Footprint& other) {
  return anyPairOfPaths(one, other, std::equal_to());
}

bool areRelated(const Footprint& one, const Footprint& other) {
  return anyPairOfPaths(one, other, [](const Path& mine, const Path& theirs) {
    return mine.starts_with(theirs) || theirs.starts_with(mine);
  });
}

bool shareTopLevel(const Footprint& one, const Footprint& other) {
  if (one.paths.empty() || other.paths.empty() || one.paths[0].empty()) {
    return false;
  }
  const std::string_view mine = one.paths[0];
  return other.paths[0].starts_with(mine.substr(0, mine.find(kEndOfLevel) + 1));
}

bool conflict(const Footprint& one, const Footprint& other) {
  return disturbs(one, other) || disturbs(other, one);
}

}  // namespace catspec::online
