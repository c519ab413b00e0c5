// The goals of how Iceberg tables and views come, go and are loaded: definitions, staging,
// registering, transactions, conditional loads and retries.
#include "catspec/model/contract/dialect.h"
#include "catspec/properties/plan/actions.h"
#include "catspec/properties/plan/goals/commit_actions.h"
#include "catspec/properties/plan/goals/sources.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec::plan {
namespace {

using Arguments = std::function<bool(Call&, const Occasion&)>;

/// The commit that completes the last staging under the call's name, and then does `edit`.
Arguments completingTheStage(const Key& key, CommitEdit edit) {
  return [key, edit = std::move(edit)](Call& call, const Occasion& occasion) {
    const MetadataReport* stage = nullptr;
    for (const auto& report : occasion.state.reports()) {
      stage =
          report->key == key && report->metadata->metadataLocation.empty() ? report.get() : stage;
    }
    if (stage == nullptr || !stage->metadata->formatVersion) {
      return false;
    }
    const CommitDraft staged(*stage->metadata, "");
    CommitDraft draft({}, occasion.marker);
    draft.add(iceberg::AssignUuid{staged.now().uuid});
    draft.add(iceberg::UpgradeFormatVersion{*staged.now().formatVersion});
    draft.use(staged.schema());
    draft.use(staged.spec());
    draft.use(staged.order());
    draft.add(iceberg::SetLocation{staged.now().location});
    const bool isMade = edit(draft);
    draft.commit.requirements = {{iceberg::Requirement::Type::Create}};
    call = iceberg::callWith(call.op, call.ident, draft.commit);
    return isMade;
  };
}

/// Sets the request from the `back`-th latest report under `key`.
Arguments fromReport(const Key& key, std::size_t back,
                     std::function<bool(iceberg::Request&, const iceberg::Metadata&)> fill) {
  return [key, back, fill = std::move(fill)](Call& call, const Occasion& occasion) {
    const MetadataReport* const report = reportOf(occasion.state, key, back);
    iceberg::Request request = iceberg::requestOf(call);
    const bool isMade = report != nullptr && fill(request, *report->metadata);
    call.request = SharedValue<iceberg::Request>::of(std::move(request));
    return isMade;
  };
}

/// The same action, with no more in its body than the specification requires.
Action omittingOptionalMembers(Action action) {
  action.arguments = [usual = std::move(action.arguments)](Call& call, const Occasion& occasion) {
    const bool isMade = usual(call, occasion);
    iceberg::Request request = iceberg::requestOf(call);
    request.omitOptional = true;
    call.request = SharedValue<iceberg::Request>::of(std::move(request));
    return isMade;
  };
  return action;
}

class IcebergObjectGoals {
 public:
  explicit IcebergObjectGoals(GoalSpace& space)
      : space_(space),
        key_(icebergKey(space)),
        other_(icebergKey(space, 1)),
        homeless_(relationIn(namespaceIn(Key(), "z"), "t")) {}

  void addDefinitions() {
    using namespace iceberg;
    Field defaulted{5, "d", "int"};
    defaulted.initialDefault = "7";
    defaulted.writeDefault = "8";
    Field text{6, "e", "string"};
    text.writeDefault = R"("none")";
    Field zero{7, "f", "long"};
    zero.initialDefault = zero.writeDefault = "0";
    add(Stage::Rules, Rule::IcebergSchemas, {table(fullTableDefinition())});
    add(Stage::Rules, Rule::IcebergFormatVersionProperty,
        {withColumns({defaulted, text, zero}, 3)});
    add(Stage::Rules, Rule::IcebergViewVersions, {view(viewDefinition({"spark", "trino"}))});
    for (const char* type : {"uuid", "fixed[16]", "time", "decimal(38,0)"}) {
      add(Stage::Values, Rule::IcebergSchemas, {withColumns({{5, "d", type}}, 2)});
    }
    for (const char* type : {"timestamp_ns", "timestamptz_ns", "variant", "unknown",
                             "geometry(srid:3857)", "geography(srid:4269,karney)"}) {
      add(Stage::Values, Rule::IcebergSchemas, {withColumns({{5, "d", type}}, 3)});
    }
    for (const Action& creation : {table(), view()}) {
      // Only a location that the catalog has once given this name is known to be the run's own.
      Action located = creation;
      located.arguments = [key = key_, define = creation.arguments](Call& call,
                                                                    const Occasion& it) {
        return define(call, it) && fromReport(key, 0, [](Request& request, const Metadata& last) {
                 const std::string root =
                     last.location.substr(0, last.location.find_last_not_of('/') + 1);
                 request.commits[0].updates.emplace_back(SetLocation{root + "/elsewhere"});
                 return !root.empty();
               })(call, it);
      };
      add(Stage::Values, Rule::IcebergLocation, {creation, located, change(creation)});
      add(Stage::Values, Rule::CommitApplies,
          {creation, change(creation), renaming(holderOf(creation), key_, other_),
           committing(commitOpOf(creation), other_, commit_edits::setProperty)});
      if (holderOf(creation) == kind::kTable) {
        using namespace commit_edits;
        const Key far = relationIn(namespaceIn(Key(), "b"), std::string(key_.name()));
        add(Stage::Values, Rule::CommitApplies,
            {table(fullTableDefinition()),
             committing(Op::UpdateTable, key_,
                        together({append, tag, addColumn, appendToBranch, setStatistics})),
             renaming(kind::kTable, key_, far), on(Op::Reopen, far, kind::kTable)});
      }
      // The uuid of the last holder of a name does not hold of the next.
      add(Stage::Values, Rule::RestCommitRequirement,
          {creation, creation, ofLastHolder(creation, holderOf(creation))});
      for (const Kinds holds :
           {kind::kAbsent, static_cast<Kinds>(kind::kRelation & ~holderOf(creation))}) {
        add(Stage::Values,
            holderOf(creation) == kind::kView ? Rule::ViewReplaceMissing : Rule::AlterMissingTable,
            {creation, ofLastHolder(creation, holds)});
      }
    }
  }

  void addOmittedMembers() {
    if (!describe(space_.session().info().dialect).errorsAreStatuses) {
      return;
    }
    add(Stage::Values, Rule::TableCreate, {omittingOptionalMembers(table())});
    for (const Action& creation : {table(), view()}) {
      add(Stage::Values, Rule::CommitApplies,
          {creation, omittingOptionalMembers(
                         committing(commitOpOf(creation), key_, commit_edits::setProperty))});
    }
  }

  void addStaging() {
    const auto stage = [this](const IcebergDefinition& definition, Kinds holds = kind::kAbsent) {
      return defining(Op::StageIcebergTable, key_, definition, holds);
    };
    const auto complete = [this](CommitEdit edit, Kinds holds = kind::kAbsent) {
      return with(on(Op::CommitStagedTable, key_, holds),
                  completingTheStage(key_, std::move(edit)));
    };
    const Action isAbsent = on(Op::LoadTable, key_, kind::kAbsent);
    const Action listing = on(Op::ListTables, key_.parent(), kind::kNamespace);
    constexpr Rule kRule = Rule::CommitStagedCreate;
    add(Stage::Rules, kRule,
        {stage(tableDefinition()), isAbsent, listing, complete(commit_edits::setProperty),
         listing});
    add(Stage::Rules, Rule::RestCommitRequirement,
        {stage(tableDefinition()), complete(commit_edits::setProperty, kind::kTable)});
    add(Stage::Values, kRule,
        {stage(fullTableDefinition()), complete(commit_edits::append), change(table())});
    for (const int version : {1, 3}) {
      add(Stage::Values, kRule,
          {stage(tableDefinition({ofFormatVersion(version)})), complete(commit_edits::append)});
    }
    add(Stage::Values, kRule,
        {stage(tableDefinition()),
         complete(together({commit_edits::addColumn, commit_edits::addPartitionField,
                            commit_edits::addSortField, commit_edits::relocate}))});
    add(Stage::Values, Rule::RestCommitRequirement,
        {stage(tableDefinition()), complete(commit_edits::nothing),
         complete(commit_edits::setProperty, kind::kTable)});
    add(Stage::Values, Rule::RelationCreateTableOverView,
        {stage(tableDefinition()), complete(commit_edits::nothing, kind::kView)});
    add(Stage::Values, Rule::TableCreateExisting,
        {table(), stage(fullTableDefinition(), kind::kTable),
         on(Op::LoadTable, key_, kind::kTable)});
    add(Stage::Values, kRule, {stage(fullTableDefinition()), table()});
    const Key doomed = relationIn(namespaceIn(Key(), "y"), "t");
    Action orphan{.op = Op::CommitStagedTable,
                  .subject = doomed,
                  .needs = {{doomed.parent(), kind::kAbsent}}};
    add(Stage::Values, Rule::TableCreateMissingNamespace,
        {defining(Op::StageIcebergTable, doomed, tableDefinition()),
         with(std::move(orphan), completingTheStage(doomed, commit_edits::nothing))});
  }

  void addRegistering() {
    for (const Action& creation : {table(), view()}) {
      const Kinds own = holderOf(creation);
      const Op op = own == kind::kView ? Op::RegisterView : Op::RegisterTable;
      const Action drop = on(opFor(Role::Drops, own), key_, own);
      const auto registering = [&](const Key& key, Kinds holds, std::size_t back = 0,
                                   bool overwrite = false) {
        return with(on(op, key, holds),
                    fromReport(key_, back, [overwrite](auto& request, const auto& file) {
                      request.metadataLocation = file.metadataLocation;
                      request.overwrite = overwrite;
                      return !file.metadataLocation.empty();
                    }));
      };
      constexpr Rule kRule = Rule::CommitRegister;
      add(Stage::Rules, kRule,
          {creation, change(creation), drop, registering(key_, kind::kAbsent), change(creation)});
      add(Stage::Values, kRule,
          {creation, change(creation), drop, registering(other_, kind::kAbsent, 1),
           on(opFor(Role::Lists, own), key_.parent(), kind::kNamespace)});
      for (const Kinds holds : {kind::kTable, kind::kView}) {
        add(Stage::Values, kRule, {creation, beside(registering(other_, holds), {key_, own})});
      }
      Action homeless = registering(homeless_, kind::kAbsent);
      homeless.needs = {{homeless_.parent(), kind::kAbsent}, {key_, own}};
      // Its bystander is loaded after a reopen too, since a cache would hide that its file is gone.
      add(Stage::Values, kRule, {creation, homeless, on(Op::Reopen, key_, own)});
      if (own == kind::kTable) {
        add(Stage::Values, kRule, {creation, change(creation), registering(key_, own, 1)});
        add(Stage::Values, kRule,
            {creation, change(creation), registering(key_, own, 1, true), change(creation)});
        const auto unregister = [this](Kinds holds) {
          return with(on(Op::UnregisterTable, key_, holds),
                      [](Call&, const Occasion&) { return true; });
        };
        add(Stage::Rules, Rule::CommitUnregister,
            {creation, change(creation), unregister(own), registering(other_, kind::kAbsent)});
        add(Stage::Values, Rule::CommitUnregister,
            {unregister(kind::kAbsent), unregister(kind::kView)});
      }
    }
  }

  void addTransactions() {
    using commit_edits::append, commit_edits::setProperty, commit_edits::addColumn;
    const Key third = icebergKey(space_, 2);
    const Key far = relationIn(namespaceIn(Key(), "b"), std::string(key_.name()));
    const CommitEdit stale = staleTableEdits().front();
    const CommitEdit invalid = invalidTableEdits().front().first;
    const CommitEdit staleWithoutUpdates = [stale](CommitDraft& draft) {
      const bool isMade = stale(draft);
      draft.commit.updates.clear();
      return isMade;
    };
    std::size_t count = 0;
    using Edits = std::vector<std::pair<Key, CommitEdit>>;
    for (const Edits& edits :
         std::vector<Edits>{{{key_, setProperty}, {other_, setProperty}},
                            {{key_, append}, {other_, stale}},
                            {{key_, stale}, {other_, append}},
                            {{key_, append}, {other_, invalid}},
                            {{key_, append}, {other_, nullptr}},
                            {{key_, append}, {other_, addColumn}, {third, append}},
                            {{key_, setProperty}, {other_, setProperty}, {third, stale}},
                            {{key_, addColumn}, {far, append}},
                            {{key_, append}},
                            {{key_, append}, {other_, commit_edits::nothing}},
                            {{key_, append}, {other_, staleWithoutUpdates}},
                            {{key_, staleWithoutUpdates}, {other_, append}},
                            {{key_, setProperty}, {other_, unknownEdits().front()}}}) {
      // The first works, and the second must not.
      add(count++ < 2 ? Stage::Rules : Stage::Values, Rule::CommitTransaction,
          {table(), transaction(edits)});
    }
  }

  void addConditionalLoads() {
    const auto reload = [this](std::optional<std::size_t> back, bool refsOnly = false) {
      return with(on(Op::ReloadTable, key_, kind::kTable),
                  fromReport(key_, back.value_or(0), [=](auto& request, const auto& earlier) {
                    request.refsOnly = refsOnly;
                    request.ifNoneMatch = back ? earlier.etag : "";
                    return !back || !earlier.etag.empty();
                  }));
    };
    const auto after = [this](CommitEdit edit) {
      return committing(Op::UpdateTable, key_, std::move(edit));
    };
    using namespace commit_edits;
    add(Stage::Rules, Rule::RestSnapshotsOfRefs,
        {table(), after(together({append, tag, append, appendToBranch, append, append})),
         reload(std::nullopt, true), on(Op::LoadTable, key_, kind::kTable),
         reload(std::nullopt, true), reload(0)});
    if (space_.session().profile.choices.mayBe(Choice::EntityTags, way::kYes)) {
      add(Stage::Rules, Rule::RestEtag,
          {table(), reload(0), after(setProperty), reload(1), reload(0)});
      add(Stage::Values, Rule::RestEtag,
          {table(), after(append), reload(1), after(addColumn), reload(1, true)});
      add(Stage::Values, Rule::RestEtag, {table(), table(), reload(1)});
      add(Stage::Values, Rule::RestEtag,
          {table(), transaction({{key_, setProperty}, {other_, append}}), reload(1)});
      Action gone = reload(0);
      gone.needs = {{key_, kind::kAbsent}};
      add(Stage::Values, Rule::RestEtag, {table(), gone});
    }
  }

  void addRetries() {
    if (!space_.session().info().hasFeature(features::kIdempotencyKeys)) {
      return;
    }
    const auto twice = [](Action action) {
      action.arguments = [usual = action.arguments](Call& call, const Occasion& occasion) {
        const bool isMade = !usual || usual(call, occasion);
        call.retried = true;
        return isMade;
      };
      return action;
    };
    constexpr Rule kRule = Rule::RestIdempotencyKey;
    const Key ns = namespaceIn(Key(), "y");
    add(Stage::Rules, kRule,
        {twice(table()), twice(change(table())), twice(renaming(kind::kTable, key_, other_)),
         twice(on(Op::DropTable, other_, kind::kTable))});
    add(Stage::Values, kRule,
        {table(),
         twice(transaction({{key_, commit_edits::append}, {other_, commit_edits::append}}))});
    add(Stage::Values, kRule,
        {view(), twice(change(view())), twice(renaming(kind::kView, key_, other_)),
         twice(on(Op::DropView, other_, kind::kView))});
    add(Stage::Values, kRule,
        {twice(creating(kind::kNamespace, ns)),
         twice(on(Op::DropNamespace, ns, kind::kNamespace))});
  }

 private:
  void add(Stage stage, Rule rule, std::vector<Action> actions) {
    addIcebergGoal(space_, stage, std::move(actions), {rule});
  }

  [[nodiscard]] Action table(const IcebergDefinition& definition = tableDefinition()) const {
    return defining(Op::CreateIcebergTable, key_, definition);
  }
  [[nodiscard]] Action view(const IcebergDefinition& definition = viewDefinition()) const {
    return defining(Op::CreateIcebergView, key_, definition);
  }
  [[nodiscard]] Action withColumns(const std::vector<iceberg::Field>& columns, int version) const {
    IcebergDefinition definition = tableDefinition({ofFormatVersion(version)});
    std::vector<iceberg::Field>& fields = std::get<iceberg::AddSchema>(definition[0]).schema.fields;
    fields.insert(fields.end(), columns.begin(), columns.end());
    return table(definition);
  }

  static Kinds holderOf(const Action& creation) { return kindsNamedBy(creation.op); }
  static Op commitOpOf(const Action& creation) {
    return holderOf(creation) == kind::kView ? Op::UpdateView : Op::UpdateTable;
  }

  /// The most usual commit to what the creation has made.
  [[nodiscard]] Action change(const Action& creation) const {
    return committing(commitOpOf(creation), key_,
                      together({commit_edits::setProperty, holderOf(creation) == kind::kView
                                                               ? commit_edits::replaceQuery
                                                               : commit_edits::append}));
  }

  /// A commit that is meant for an object which no longer has the name.
  [[nodiscard]] Action ofLastHolder(const Action& creation, Kinds holds) const {
    return with(
        on(commitOpOf(creation), key_, holds),
        fromReport(key_, holds == kind::kAbsent ? 0 : 1,
                   [isThere = holds == holderOf(creation)](auto& request, const auto& last) {
                     CommitDraft draft(last, "late");
                     commit_edits::setProperty(draft);
                     // Of what is missing, a requirement could be said not to hold.
                     draft.commit.requirements.resize(isThere ? 1 : 0);
                     request.commits = {draft.commit};
                     return true;
                   }));
  }

  GoalSpace& space_;
  Key key_;
  Key other_;
  Key homeless_;
};

}  // namespace

void addIcebergObjectGoals(GoalSpace& space) {
  if (space.session().info().hasFeature(features::kIcebergMetadata)) {
    IcebergObjectGoals goals(space);
    goals.addDefinitions();
    goals.addOmittedMembers();
    goals.addTransactions();
    goals.addStaging();
    goals.addRegistering();
    goals.addConditionalLoads();
    goals.addRetries();
  }
}

}  // namespace catspec::plan
