#include "catspec/properties/causes/ingredients.h"

#include <algorithm>
#include <utility>

#include "catspec/model/iceberg/updates.h"
#include "catspec/properties/session/assume_effect.h"
#include "catspec/properties/session/kind_ops.h"
#include "catspec/properties/session/took_effect.h"
#include "catspec/properties/shrink/names_in_calls.h"
#include "catspec/traces/replay/premises.h"

namespace catspec {
namespace {

/// From so many objects or commits on, their number is an ingredient.
constexpr int kCrowd = 5;

const Column* fieldAt(const Columns& columns, std::span<const std::string> path) {
  const auto found =
      path.empty() ? columns.end() : std::ranges::find(columns, path.front(), &Column::name);
  if (found == columns.end()) {
    return nullptr;
  }
  return path.size() == 1 ? &*found : fieldAt(found->type.fields, path.subspan(1));
}

FieldPath siblingOf(FieldPath path, const std::string& name) {
  path.back() = name;
  return path;
}

/// The fields and the key that a change is about.
std::vector<FieldPath> subjectsOf(const Change& change) {
  if (change.field.empty()) {
    return {FieldPath{
        "", change.key + change.name + (change.constraint ? change.constraint->name : "")}};
  }
  return change.kind == ChangeKind::RenameColumn
             ? std::vector<FieldPath>{change.field, siblingOf(change.field, change.newName)}
             : std::vector<FieldPath>{change.field};
}

/// Whether one is the other, or lies under it.
bool overlap(const FieldPath& one, const FieldPath& other) {
  const auto [endOfOne, endOfOther] = std::ranges::mismatch(one, other);
  return endOfOne == one.end() || endOfOther == other.end();
}

/// Whether the path leads into the key of a map.
bool entersAMapKey(const Columns& columns, std::span<const std::string> path) {
  for (std::size_t length = 1; length < path.size(); ++length) {
    const Column* const holder = fieldAt(columns, path.first(length));
    if (holder != nullptr && holder->type.kind == DataType::Kind::Map && path[length] == "key") {
      return true;
    }
  }
  return false;
}

bool hasADefault(const std::vector<iceberg::Field>& fields) {
  return std::ranges::any_of(fields, [](const iceberg::Field& it) {
    return it.initialDefault || it.writeDefault || hasADefault(it.fields);
  });
}

bool hasAKeyThatIsNoColumn(const TableInfo& table) {
  std::vector<FieldPath> keys;
  for (const std::string& key : table.primaryKeys) {
    keys.push_back({key});
  }
  for (const Transform& transform : table.partitioning) {
    keys.insert(keys.end(), transform.columns.begin(), transform.columns.end());
  }
  return std::ranges::any_of(
      keys, [&](const auto& key) { return fieldAt(table.columns, key) == nullptr; });
}

template <typename Keys>
bool hasOneTwice(const Keys& keys) {
  return std::ranges::any_of(keys,
                             [&](const auto& key) { return std::ranges::count(keys, key) > 1; });
}

/// What is told in full.
struct Detail {
  bool uncreatedNamespaces = true;
  bool refusals = true;
};

/// Follows the steps with the model, and describes each in the state that it met.
class Describer {
 public:
  Describer(const Premises& premises, Detail detail)
      : premises_(premises), judge_(premises), detail_(detail) {}

  Ingredients describeAll(std::span<const Step> steps) {
    for (const Step& step : steps) {
      action_ = {.step = action_.step};
      if (&step != &steps.back() && followsAGap(step)) {
        judge_ = Judge(premises_);
      }
      describeOperation(step.call);
      const bool isRefused = &step != &steps.back() && describe(step.call.op).writes &&
                             step.reply && step.reply->error;
      add(facts::kRefused, isRefused);
      const bool isInDoubt = isRefused && step.reply->hasUnknownEffect();
      if (isRefused && !isInDoubt && !detail_.refusals) {
        found_.actions.push_back(action_);
      } else {
        describeSituation(step);
      }
      if (isInDoubt) {
        inDoubt_.insert(step.call.ident);
      }
      if (tookEffect(step)) {
        for (const Op read : std::exchange(loads_, {})) {
          addCircumstance(std::string(kEarlierRead) + std::string(nameOf(read)));
        }
        noteFreedNames(step.call);
        assumeEffect(judge_, step);
      }
      if (describe(step.call.op).role == Role::Loads ||
          describe(step.call.op).role == Role::Finds) {
        loads_.insert(step.call.op);
      }
      ++action_.step;
    }
    for (const auto& [op, count] : writes_) {
      if (count >= kCrowd) {
        ++found_.features["many calls of " + std::string(nameOf(op))];
      }
    }
    for (const std::string_view kind :
         {kColumnNameFeature, kCapitalColumnFeature, kUnderscoreColumnFeature}) {
      found_.circumstances.insert(found_.features.extract(std::string(kind)));
    }
    return std::move(found_);
  }

 private:
  void add(std::string_view fact, bool holds = true) {
    if (holds) {
      action_.facts.emplace(fact);
    }
  }

  void addCircumstance(std::string_view circumstance, bool holds = true) {
    if (holds) {
      ++found_.circumstances[std::string(circumstance)];
    }
  }

  template <typename Name>
  [[nodiscard]] Entry at(const Name& name) const {
    return judge_.state().lookup(Key::of(name));
  }

  /// Whether the steps are an excerpt of a trace, and one that it leaves out has let this one work.
  [[nodiscard]] bool followsAGap(const Step& step) const {
    return !premises_.empty && tookEffect(step) && !canWork(judge_, step.call);
  }

  void noteFreedNames(const Call& call) {
    if (call.op == Op::DropNamespace && call.cascade) {
      judge_.state().forEachChild(Key::of(call.ns), [&](const Key& key, const Entry& child) {
        if (child.isPresent()) {
          freedByCascade_.insert({call.ns, std::string(key.name())});
        }
      });
    }
  }

  void describeSituation(const Step& step) {
    const Call& call = step.call;
    const Operation& operation = describe(call.op);
    describeArguments(call);
    describeNames(step);
    if (operation.keyspace == Keyspace::Functions) {
      const auto functions = at(call.ident.ns).functions;
      add(facts::kMissing, !operation.writes && operation.takes(args::kIdent) &&
                               !(functions && functions->made.contains(call.ident.name)));
    } else if (operation.takes(args::kIdent)) {
      describeSubject(call, at(call.ident));
      Namespace namesake = call.ident.ns;
      namesake.push_back(call.ident.name);
      addCircumstance(kNamesake, at(namesake).isPresent());
    } else if (operation.takes(args::kNamespace) && operation.role != Role::Lists) {
      describeSubject(call, at(call.ns));
      addCircumstance(
          kNamesake,
          call.ns.size() > 1 &&
              at(Identifier{{call.ns.begin(), call.ns.end() - 1}, call.ns.back()}).isPresent());
    }
    if (operation.takes(args::kTo)) {
      describeTarget(call);
    }
    addCircumstance(kFreedByCascade,
                    operation.role == Role::Moves
                        ? freedByCascade_.contains(call.to)
                        : roleOf(call) == Role::Creates && freedByCascade_.contains(call.ident));
    addDefinitionFeatures(call, found_.features);
    writes_[call.op] += tookEffect(step) ? 1 : 0;
    const std::size_t plainFacts =
        call.op == Op::CreateIcebergTable || call.op == Op::CreateIcebergView ? 2 : 1;
    action_.isSetUp =
        roleOf(call) == Role::Creates && tookEffect(step) && action_.facts.size() == plainFacts;
    if (call.request) {
      describeRequest(call);
    }
    if (call.changes.empty()) {
      found_.actions.push_back(action_);
    }
    for (const Change& change : call.changes) {
      const Action ofTheCall = action_;
      describeChange(call, change);
      found_.actions.push_back(std::exchange(action_, ofTheCall));
    }
  }

  [[nodiscard]] Role roleOf(const Call& call) const {
    const Role role = describe(call.op).role;
    if (role != Role::CreatesOrReplaces) {
      return role;
    }
    return at(call.ident).possible == kindsNamedBy(call.op) ? Role::Alters : Role::Creates;
  }

  /// By the usual operation for its job, and also by its own name if it is another.
  void describeOperation(const Call& call) {
    const Operation& operation = describe(call.op);
    const Role role = roleOf(call);
    const bool hasUsualForm = role != Role::Describes && role != Role::Reads &&
                              role != Role::Stages && operation.keyspace != Keyspace::Relations &&
                              !operation.takes(args::kBranch);
    add(nameOf(hasUsualForm ? opFor(role, operation.keyspace) : call.op));
    add(nameOf(call.op));
  }

  void describeArguments(const Call& call) {
    add("with cascade", call.cascade);
    add(facts::kIgnoreIfExists, call.ignoreIfExists);
    add(facts::kIgnoreIfNotExists, call.ignoreIfNotExists);
    add("of the past", call.version || call.timestamp);
    add(facts::kByVersion, call.version.has_value());
    add(facts::kByTime, call.timestamp.has_value());
    add(facts::kForWriting, !call.writePrivileges.empty());
    add("of a branch", !call.branch.empty() && call.branch != "main");
    add(facts::kKeyIsNoColumn, hasAKeyThatIsNoColumn(call.table));
    add(facts::kKeyTwice,
        hasOneTwice(call.table.primaryKeys) || hasOneTwice(call.table.partitioning));
    add("in a batch", call.changes.size() > 1);
    add("sent twice", call.retried);
  }

  /// A commit is told by the kinds of its requirements and updates, and a definition by its parts.
  void describeRequest(const Call& call) {
    const iceberg::Request& request = iceberg::requestOf(call);
    add("with overwrite", request.overwrite);
    add("with snapshots=refs", request.refsOnly);
    add("with If-None-Match", !request.ifNoneMatch.empty());
    add(facts::kBareRequest, request.omitOptional);
    add("of several tables", !call.otherTables.empty());
    const bool defines = describe(call.op).role != Role::Alters;
    for (const iceberg::Commit& commit : request.commits) {
      for (const iceberg::Requirement& requirement : commit.requirements) {
        add(describe(requirement.type).name);
      }
      for (const iceberg::Update& update : commit.updates) {
        const std::string action(iceberg::nameOf(update));
        add(action, !defines);
        if (defines && action != iceberg::AddSchema::kAction &&
            action != iceberg::AddViewVersion::kAction) {
          ++found_.features[std::string(kDefinitionWith) + action];
        }
        if (const auto* const added = std::get_if<iceberg::AddSchema>(&update);
            added != nullptr && hasADefault(added->schema.fields)) {
          ++found_.features[std::string(kDefaultFeature)];
        }
      }
      if (const auto version = defines ? iceberg::formatVersionAskedBy(commit) : std::nullopt) {
        ++found_.features[std::string(kFormatVersion) + std::to_string(*version)];
      }
    }
  }

  void describeNames(const Step& step) {
    const Operation& operation = describe(step.call.op);
    const auto addMarks = [this](std::string_view what, const std::string& name) {
      for (const std::string& mark : marksOf(name)) {
        addCircumstance("a " + std::string(what) + std::string(kMarkedName) + mark);
      }
    };
    forEachName(
        step.call,
        [&](const Namespace& ns) {
          for (const std::string& level : ns) {
            addMarks("namespace", level);
          }
          if (ns.size() > 1) {
            ++found_.features[std::string(kNestedNamespace)];
          }
          const bool isSubject = operation.takes(args::kNamespace) && operation.role != Role::Lists;
          describeContainer(step,
                            isSubject && !ns.empty() ? Namespace(ns.begin(), ns.end() - 1) : ns);
          add(facts::kMissing, operation.role == Role::Lists && at(ns).isAbsent());
        },
        [&](const Identifier& ident) {
          addMarks(operation.keyspace == Keyspace::Views ? "view" : "table", ident.name);
        });
  }

  void describeContainer(const Step& step, const Namespace& ns) {
    if (detail_.uncreatedNamespaces && !ns.empty() && at(ns).isAbsent()) {
      add(facts::kMissingNamespace);
      const Role role = roleOf(step.call);
      addCircumstance(facts::kImpliedNamespace,
                      tookEffect(step) && (role == Role::Creates || role == Role::Moves));
    }
  }

  /// Whether a name that the model has as free is in doubt, or is a system table of one that
  /// exists.
  [[nodiscard]] bool mayBeThere(const Call& call) const {
    const std::string& name = call.ident.name;
    return describe(call.op).takes(args::kIdent) &&
           (inDoubt_.contains(call.ident) ||
            (premises_.catalog.dialect == Dialect::Paimon &&
             at(Identifier{call.ident.ns, name.substr(0, name.find('$'))}).isPresent()));
  }

  void describeSubject(const Call& call, const Entry& subject) {
    const Kinds named = kindsNamedBy(call.op);
    const bool holdsOtherKind = subject.isPresent() && (subject.possible & named) == 0;
    add(facts::kOtherKind, holdsOtherKind);
    if (roleOf(call) == Role::Creates || call.op == Op::StageCreate ||
        call.op == Op::StageIcebergTable) {
      add(facts::kTaken, subject.isPresent());
    } else {
      add(facts::kMissing, (subject.isAbsent() && !mayBeThere(call)) || holdsOtherKind);
      add("of a view", named == kind::kRelation && subject.possible == kind::kView);
    }
    if (named == kind::kNamespace && roleOf(call) == Role::Drops) {
      judge_.state().forEachChild(Key::of(call.ns), [this](const Key&, const Entry& child) {
        add(facts::kNonEmpty, child.isPresent());
        add(facts::kHoldsAView, child.possible == kind::kView);
        add(facts::kHoldsANamespace, child.possible == kind::kNamespace);
      });
    }
  }

  void describeTarget(const Call& call) {
    const Entry target = at(call.to);
    const bool ontoItself = call.to == call.ident;
    add(facts::kOntoItself, ontoItself);
    addCircumstance(facts::kOntoItself, ontoItself);
    add(facts::kAcrossNamespaces, call.to.ns != call.ident.ns);
    add(facts::kTaken, !ontoItself && target.isPresent());
    add(facts::kOtherKind, target.isPresent() && (target.possible & kindsNamedBy(call.op)) == 0);
  }

  void describeChange(const Call& call, const Change& change) {
    add(nameOf(change.kind));
    add(facts::kIfExists, change.ifExists);
    add(facts::kAtAPosition, change.kind == ChangeKind::AddColumn && change.position);
    const std::vector<FieldPath> subjects = subjectsOf(change);
    addCircumstance(kRevisitingBatch,
                    std::any_of(call.changes.data(), &change, [&](const Change& earlier) {
                      return std::ranges::find_first_of(subjects, subjectsOf(earlier), overlap) !=
                             subjects.end();
                    }));
    const Entry table = at(call.ident);
    if (change.field.empty() || !table.table || !table.table->definition().columns) {
      return;
    }
    // By the table as it was before the batch, which is what many catalogs go by.
    const auto has = [&](const FieldPath& path) {
      return fieldAt(*table.table->definition().columns, path) != nullptr;
    };
    const bool adds = change.kind == ChangeKind::AddColumn;
    const FieldPath parent(change.field.begin(), change.field.end() - 1);
    add(facts::kNestedField, !parent.empty());
    addCircumstance(kMapKey, entersAMapKey(*table.table->definition().columns, change.field));
    add(facts::kMissingField, adds ? !parent.empty() && !has(parent) : !has(change.field));
    add(facts::kUnderAtomicField,
        has(parent) && fieldAt(*table.table->definition().columns, parent)->type.fields.empty());
    add(facts::kTakenField, adds ? has(change.field) : subjects.size() > 1 && has(subjects.back()));
    add(facts::kMissingAnchor, change.position && change.position->after &&
                                   !has(siblingOf(change.field, *change.position->after)));
  }

  const Premises& premises_;
  Judge judge_;
  Detail detail_;
  Action action_;
  std::map<Op, int> writes_;
  /// Since the last write. What they gave may be cached.
  std::set<Op> loads_;
  /// The subjects of writes whose effect is unknown.
  std::set<Identifier> inDoubt_;
  std::set<Identifier> freedByCascade_;
  Ingredients found_;
};

}  // namespace

bool Action::includes(const Action& other) const {
  return std::ranges::includes(facts, other.facts);
}

Ingredients ingredientsOf(const Premises& premises, std::span<const Step> steps) {
  return Describer(premises, {}).describeAll(steps);
}

Ingredients ingredientsNeededBy(const Finding& finding) {
  return Describer(premisesOf(finding.trace.header),
                   {.uncreatedNamespaces = finding.needsUncreatedNamespace,
                    .refusals = finding.harm() == Harm::Advice})
      .describeAll(finding.trace.steps);
}

}  // namespace catspec
