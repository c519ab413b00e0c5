// The rewrites that change which names columns and properties have.
#include <map>

#include "catspec/model/rules/plainness.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/rewrites.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec {
namespace {

/// Gives columns the names x, y, z and so on, in the order in which they appear.
class ColumnRenamer {
 public:
  explicit ColumnRenamer(bool plainOnly) : plainOnly_(plainOnly) {}

  void rename(Call& call) {
    const bool queryFollows = call.view.queryText == calls::queryFor(call.view.columns);
    rename(call.table.columns);
    rename(call.view.columns);
    if (queryFollows) {
      call.view.queryText = calls::queryFor(call.view.columns);
    }
    for (Transform& transform : call.table.partitioning) {
      renameAll(transform.columns);
    }
    for (Constraint& constraint : call.table.constraints) {
      rename(constraint);
    }
    renameAll(call.table.primaryKeys);
    renameAll(call.projection.columns);
    renameAll(call.changes);
    for (auto& [field, value] : std::exchange(call.row, {})) {
      FieldPath path = field;
      rename(path);
      call.row.emplace(std::move(path), std::move(value));
    }
  }

 private:
  template <typename Items>
  void renameAll(Items& items) {
    for (auto& item : items) {
      rename(item);
    }
  }

  void rename(std::string& name) {
    constexpr std::string_view kLetters = "xyzwfgh";
    const bool step = name == "element" || name == "key" || name == "value";
    if (name.empty() || step || (plainOnly_ && !isPlain(name))) {
      return;
    }
    const std::size_t next = names_.size();
    name = names_
               .try_emplace(name, next < kLetters.size() ? std::string(1, kLetters[next])
                                                         : calls::serialName('c', next))
               .first->second;
  }

  void rename(FieldPath& path) { renameAll(path); }

  void rename(Columns& columns) {
    for (Column& column : columns) {
      rename(column.name);
      rename(column.type.fields);
    }
  }

  void rename(Constraint& constraint) {
    renameAll(constraint.columns);
    // The generator's checks start with their one column.
    const std::size_t space = constraint.predicate.find(' ');
    if (const auto found = names_.find(constraint.predicate.substr(0, space));
        found != names_.end()) {
      constraint.predicate.replace(0, space, found->second);
    }
  }

  void rename(Change& change) {
    rename(change.field);
    rename(change.newName);
    rename(change.type.fields);
    renameAll(change.columns);
    if (change.position && change.position->after) {
      rename(*change.position->after);
    }
    if (change.constraint) {
      rename(*change.constraint);
    }
  }

  bool plainOnly_;
  std::map<std::string, std::string> names_;
};

Script withShortKeys(Script script) {
  constexpr std::string_view kLetters = "kjpq";
  const Profile anyCatalog;
  std::map<std::string, std::string> keys;
  const auto shortened = [&](const std::string& key) {
    const std::size_t next = keys.size();
    // A secret is masked by its key.
    return key.empty() || !isOrdinaryKey(key, anyCatalog) || looksSecret(key)
               ? key
               : keys.try_emplace(key, next < kLetters.size() ? std::string(1, kLetters[next])
                                                              : calls::serialName('k', next))
                     .first->second;
  };
  for (Step& step : script) {
    for (Properties* properties :
         {&step.call.properties, &step.call.table.properties, &step.call.view.properties}) {
      for (auto& [key, value] : std::exchange(*properties, {})) {
        (*properties)[shortened(key)] = std::move(value);
      }
    }
    for (Change& change : step.call.changes) {
      change.key = shortened(change.key);
    }
  }
  return script;
}

}  // namespace

std::vector<Script> columnRenamings(const Script& script) {
  std::vector<Script> candidates;
  for (const bool plainOnly : {false, true}) {
    ColumnRenamer renamer(plainOnly);
    for (Step& step : candidates.emplace_back(script)) {
      renamer.rename(step.call);
    }
  }
  candidates.push_back(withShortKeys(script));
  return candidates;
}

}  // namespace catspec
