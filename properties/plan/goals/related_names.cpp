// Names that a catalog may take for one another.
#include <algorithm>
#include <climits>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/properties/generate/kinship.h"
#include "catspec/properties/plan/actions.h"
#include "catspec/properties/plan/goals/sources.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec::plan {
namespace {

/// The least weight of the kinships that come first.
constexpr unsigned kHeavy = 9;

/// The goals are about the subject, and the bystander must come to no harm.
struct RelatedNames {
  Precondition subject;
  Precondition bystander;
};

/// What is in each of two related namespaces.
std::vector<Precondition> contentOf(const GoalSpace& space, const Precondition& object) {
  std::vector<Precondition> content;
  if (object.holds == kind::kNamespace) {
    content = {{relationIn(object.key, "t"), kind::kTable},
               {relationIn(object.key, "v"), kind::kView},
               {namespaceIn(object.key, "c"), kind::kNamespace}};
    std::erase_if(content, [&](const Precondition& it) { return !space.canHold(it); });
  }
  return content;
}

class PairGoals {
 public:
  PairGoals(GoalSpace& space, Stage stage, const RelatedNames& names)
      : space_(space), stage_(stage), subject_(names.subject), bystander_(names.bystander) {}

  /// The subject is looked for, made, listed and dropped.
  void addBasic() {
    const Kinds holder = subject_.holds;
    add(on(opFor(Role::Finds, holder), subject_.key, kind::kAbsent));
    add(creating(holder, subject_.key));
    for (const Op op :
         holder == kind::kNamespace ? plainReadsOfNamespaces() : plainReadsOfRelations()) {
      if (describe(op).role == Role::Reads && holder == bystander_.holds) {
        // Such an answer, as a location, must not be the same for both.
        space_.add(
            {stage_, {space_.keep(on(op, bystander_.key, holder)), space_.keep(present(op))}});
      }
    }
    Action drop = present(opFor(Role::Drops, holder));
    add(beside(on(opFor(Role::Lists, holder), subject_.key.parent(), kind::kNamespace), subject_));
    if (holder != kind::kNamespace) {
      add(std::move(drop));
      return;
    }
    for (const Op op : plainReadsOfNamespaces()) {
      if (describe(op).role == Role::Lists && isBasic(op)) {
        add(present(op));
      }
    }
    if (const auto content = contentOf(space_, subject_); !content.empty()) {
      add(beside(creating(content.front().holds, content.front().key), subject_));
      drop.cascades = space_.session().profile.choices.is(Choice::Cascade, way::kYes);
    }
    drop.needs.back().isBare = !drop.cascades;
    add(std::move(drop));
  }

  /// Every other operation of its kind, with the subject absent and with it present.
  void addOthers() {
    const Kinds holder = subject_.holds;
    const Key spare = keyIn(subject_.key.parent(), holder, "r");
    for (const Kinds holds : {kind::kAbsent, holder}) {
      for (const Operation& operation : operations()) {
        const Op op = operation.op;
        const bool isOfItsKind = holder == kind::kNamespace ? operation.takes(args::kNamespace)
                                                            : operation.takes(args::kIdent) &&
                                                                  (kindsNamedBy(op) & holder) != 0;
        const bool needsMore = operation.takes(args::kSource | args::kChange | args::kProjection);
        if (!isOfItsKind || needsMore || operation.role == Role::Creates ||
            (holds == kind::kAbsent && operation.role != Role::Loads &&
             operation.role != Role::Drops)) {
          continue;
        }
        Action action = on(op, subject_.key, holds);
        if (operation.takes(args::kTo)) {
          add(withSecond(action, bystander_.key, bystander_.holds));
          add(withSecond(action, spare, kind::kAbsent));
          add(renaming(holder, spare, subject_.key));
        } else if (holds != kind::kAbsent && operation.takes(args::kCascade)) {
          action.needs.back().isBare = true;
          add(std::move(action));
        } else {
          add(std::move(action));
        }
      }
    }
    if (holder == kind::kNamespace && bystander_.holds == holder) {
      for (const Kinds moved : {kind::kTable, kind::kView}) {
        space_.add(stage_,
                   renaming(moved, relationIn(bystander_.key, "m"), relationIn(subject_.key, "m")));
      }
    } else if (bystander_.holds == holder) {
      space_.add(stage_, renaming(holder, bystander_.key, subject_.key));
    }
  }

 private:
  [[nodiscard]] Action present(Op op) const { return on(op, subject_.key, subject_.holds); }

  void add(Action action) {
    const bool dropsANamespace = action.op == Op::DropNamespace;
    action.needs.insert(action.needs.begin(), bystander_);
    // A namespace is read back if something is asked of it.
    action.needs.front().features =
        action.subject == subject_.key && bystander_.holds == kind::kNamespace ? Features::All
                                                                               : Features::Any;
    for (const Precondition& content : contentOf(space_, bystander_)) {
      if (dropsANamespace || !describe(action.op).writes || content.holds == kind::kTable) {
        action.needs.push_back(content);
      }
    }
    space_.add({stage_,
                {space_.keep(std::move(action))},
                Watch::Loads,
                Packing::Alone,
                {Rule::CallBystandersUntouched}});
  }

  GoalSpace& space_;
  Stage stage_;
  Precondition subject_;
  Precondition bystander_;
};

/// Names that are alike by where they stand, or once their levels are joined, each with the stage
/// for the goals beyond the basic ones.
std::vector<std::pair<Stage, RelatedNames>> namesAlikeByPlace(const GoalSpace& space) {
  const Key top = space.home(1);
  const Key below = namespaceIn(top, "b");
  std::vector<std::pair<Stage, RelatedNames>> pairs;
  for (const Kinds holder : kHolders) {
    const auto at = [holder](const Key& ns, std::string_view name) {
      return Precondition{keyIn(ns, holder, name), holder};
    };
    const auto atTheTop = [&](std::string_view ns) { return at(namespaceIn(Key(), ns), "t"); };
    const Key siblings = holder == kind::kNamespace ? space.home(2).parent() : top;
    const Precondition spaceOfTheName{namespaceIn(top, "t"), kind::kNamespace};
    pairs.insert(pairs.end(), {{holder == kind::kTable ? Stage::Values : Stage::Pairs,
                                {at(siblings, "t"), at(siblings, "tx")}},
                               {Stage::Pairs, {at(top, "t"), atTheTop("b")}},
                               {Stage::Pairs, {at(top, "t"), at(below, "t")}}});
    if (holder == kind::kNamespace) {
      pairs.push_back({Stage::Rest, {at(below, "b"), at(below, "c")}});
      for (const std::string_view joined : joinedNames()) {
        pairs.push_back({Stage::Rest, {at(Key(), joined), at(top, "b")}});
      }
    } else {
      pairs.insert(pairs.end(), {{Stage::Rest, {at(top, "t"), spaceOfTheName}},
                                 {Stage::Rest, {spaceOfTheName, at(top, "t")}},
                                 {Stage::Rest, {at(below, "t"), at(top, "t")}},
                                 {Stage::Rest, {at(top, "b.t"), at(below, "t")}},
                                 {Stage::Rest, {atTheTop("a.b"), at(top, "b.t")}},
                                 {Stage::Rest, {atTheTop("ab"), at(top, "bt")}},
                                 {Stage::Rest, {atTheTop("a_b"), at(top, "b_t")}}});
    }
  }
  return pairs;
}

/// The pairs of names that are alike by their spelling, with the weight of their kinship. All but
/// the first pair of a kinship weigh nothing. The heaviest come first.
std::vector<std::pair<unsigned, NamePair>> namesAlikeBySpelling() {
  std::vector<std::pair<unsigned, NamePair>> all;
  for (std::size_t index = 0; index < kKinshipCount; ++index) {
    const auto kinship = static_cast<Kinship>(index);
    unsigned weight = kKinshipWeights[index];
    if (weight > 0 && kinship != Kinship::Reserved) {
      std::vector<NamePair> pairs = kinPairs(kinship, "t");
      pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
      for (NamePair& pair : pairs) {
        all.emplace_back(std::exchange(weight, 0), std::move(pair));
      }
    }
  }
  std::ranges::stable_sort(all, std::greater(), [](const auto& it) { return it.first; });
  return all;
}

/// The kinships on which real catalogs trip most have every goal early, and the others the basic
/// ones.
void addNamesAlikeBySpelling(GoalSpace& space, unsigned leastWeight, unsigned mostWeight) {
  static const std::vector<std::pair<unsigned, NamePair>> kPairs = namesAlikeBySpelling();
  for (const Kinds holder : kHolders) {
    // Below the top, no prefix of the run's hides how a name starts.
    const Key ns = holder == kind::kNamespace ? space.home(2).parent() : space.home(1);
    for (const auto& [weight, pair] : kPairs) {
      if (weight < leastWeight || weight > mostWeight) {
        continue;
      }
      const Precondition plain{keyIn(ns, holder, pair[0]), holder};
      const Precondition odd{keyIn(ns, holder, pair[1]), holder};
      const bool isEarly = weight >= kHeavy || (weight > 0 && holder == kind::kTable);
      const bool isSoon = weight > 0 || holder == kind::kTable;
      PairGoals(space,
                isEarly  ? Stage::Values
                : isSoon ? Stage::Pairs
                         : Stage::Rest,
                {odd, plain})
          .addBasic();
      if (weight > 0) {
        PairGoals(space, weight >= kHeavy ? Stage::Pairs : Stage::Rest, {odd, plain}).addOthers();
        PairGoals(space, Stage::Rest, {plain, odd}).addBasic();
      }
    }
  }
}

/// Each operation on a name that derives from a table's, with that table and without.
void addDerivedName(GoalSpace& space, Stage stage, std::string_view ending) {
  const Key table = usualKey(space, kind::kTable);
  const Key derived = relationIn(table.parent(), std::string(table.name()).append(ending));
  const Key other = relationIn(table.parent(), "u");
  for (const Kinds holds : {kind::kTable, kind::kAbsent}) {
    // A table with every feature has the branch `b`.
    const Precondition base{table, holds, holds == kind::kTable ? Features::All : Features::Any};
    for (const Operation& operation : operations()) {
      if (!operation.takes(args::kIdent) || operation.keyspace != Keyspace::Tables ||
          (stage != Stage::Rules && !operation.writes)) {
        continue;
      }
      Action action = on(operation.op, derived, kind::kAbsent);
      if (operation.takes(args::kTo | args::kSource)) {
        action =
            withSecond(action, other, operation.takes(args::kTo) ? kind::kAbsent : kind::kTable);
      }
      if (operation.takes(args::kTo)) {
        space.add(stage, beside(renaming(kind::kTable, other, derived), base));
      }
      space.add(stage, beside(action, base));
      action.ignores = true;
      if (operation.takes(args::kIgnoreIfExists | args::kIgnoreIfNotExists)) {
        space.add(Stage::Values, beside(action, base));
      }
    }
  }
}

/// A table beside a namespace of its name, which a catalog may give one folder. The one goes, and
/// what belongs to the other is loaded after a reopen, since a cache would hide that it is gone.
void addSharedFolder(GoalSpace& space) {
  const Key table = relationIn(space.home(1), "t");
  const Precondition inner{relationIn(namespaceIn(space.home(1), "t"), "u"), kind::kTable};
  const auto add = [&space](Stage stage, Action write, const Precondition& bystander) {
    write.needs.insert(write.needs.begin(), bystander);
    space.add({.stage = stage,
               .actions = {space.keep(std::move(write)),
                           space.keep(on(Op::Reopen, bystander.key, bystander.holds))},
               .rules = {Rule::CallBystandersUntouched}});
  };
  add(Stage::Rules, on(Op::DropTable, table, kind::kTable), inner);
  add(Stage::Values, on(Op::PurgeTable, table, kind::kTable), inner);
  add(Stage::Values, renaming(kind::kTable, table, relationIn(space.home(1), "r")), inner);
  add(Stage::Values, on(Op::DropNamespace, inner.key.parent(), kind::kNamespace),
      {table, kind::kTable});
}

/// Each is made and listed, and keeps a namespace from being dropped.
void addLoneNames(GoalSpace& space, Stage stage, Kinds holder, const Key& ns,
                  const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const Key key = keyIn(ns, holder, name);
    Action drop = beside(on(Op::DropNamespace, ns, kind::kNamespace), {key, holder});
    drop.needs.front().isBare = true;
    space.add(stage, creating(holder, key));
    space.add(stage, beside(on(opFor(Role::Lists, holder), ns, kind::kNamespace), {key, holder}));
    if (holder == kind::kNamespace || stage <= Stage::Values) {
      // It must not make its namespace pass for something else.
      space.add(stage,
                beside(on(Op::ListNamespaces, ns.parent(), kind::kNamespace), {key, holder}));
    }
    if (stage <= Stage::Values) {
      space.add(stage, std::move(drop), Watch::Unshown);
    }
  }
}

}  // namespace

void addRelatedNameGoals(GoalSpace& space) {
  if (describe(space.session().info().dialect).hasSystemTables) {
    addDerivedName(space, Stage::Rules, "$snapshots");
    for (const char* const ending : {"$branch_b", "$branch_main", "$branch_b$files", "$unknown"}) {
      addDerivedName(space, Stage::Values, ending);
    }
  } else {
    // Paimon's tables are also reached through Spark.
    addDerivedName(space, Stage::Values, "$snapshots");
    addDerivedName(space, Stage::Pairs, "$branch_b");
  }
  const Key ns = usualKey(space, kind::kNamespace);
  for (const Kinds holder : kHolders) {
    addLoneNames(space, Stage::Rules, holder, ns, {"t" + std::string(kOddEnding)});
    addLoneNames(space, Stage::Values, holder, ns,
                 {"_t", ".t", "metadata", "t.db", std::string(132, 't')});
  }
  for (const auto& [stage, names] : namesAlikeByPlace(space)) {
    PairGoals(space, Stage::Values, names).addBasic();
    PairGoals(space, stage, names).addOthers();
  }
  addSharedFolder(space);
  addNamesAlikeBySpelling(space, kHeavy, UINT_MAX);
  for (const auto& [one, other] :
       {std::pair{kind::kTable, kind::kView}, {kind::kView, kind::kTable}}) {
    for (const char* const name : {"TXY", "t_y", "t"}) {
      PairGoals(space, Stage::Pairs,
                {{relationIn(space.home(1), name), one}, {relationIn(space.home(1), "txy"), other}})
          .addBasic();
    }
  }
  addNamesAlikeBySpelling(space, 0, kHeavy - 1);
  // What stores use for files of their own, and what passes for a number.
  std::vector<std::string> reserved{
      "t.view", "t.json", "t.metadata.json", "t.tmp", ".t.crc", "t~", "__t__", "v1", "-t", "_",
      "007",    "1e3"};
  reserved.insert(reserved.end(), reservedWords().begin(), reservedWords().end());
  for (const Kinds holder : kHolders) {
    addLoneNames(space, Stage::Pairs, holder, ns, reserved);
  }
}

}  // namespace catspec::plan
