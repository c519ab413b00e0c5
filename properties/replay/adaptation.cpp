#include "catspec/properties/replay/adaptation.h"

#include <algorithm>
#include <array>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/state/known_properties.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/properties/replay/engine_types.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec {
namespace {

/// How far a scratch store lies below the folder that is thrown away with it.
constexpr std::size_t kScratchDepth = 2;

bool looksLikeAPlace(std::string_view value) {
  return value.starts_with('/') || value.starts_with("../") || value.contains(":/") ||
         value.starts_with("file:") || value.starts_with("jdbc:");
}

bool namesAPlace(std::string_view key, std::string_view value) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"location", "path", "paths", "dir", "directory", "warehouse", "uri", "url"});
  const std::string lower = asciiLower(key);
  // `external` asks for a location, and means nothing without it.
  return lower == "external" ||
         std::ranges::any_of(kEndings, [&](auto ending) { return lower.ends_with(ending); }) ||
         (looksLikeAPlace(value) && key != kCommentKey &&
          (isSpelledLikeASetting(key) || !isOrdinaryKey(key, Profile())));
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  const std::size_t at = text.find(part);
  return at == std::string_view::npos ? 0 : 1 + occurrences(text.substr(at + part.size()), part);
}

bool isSafePath(const Namespace& path, bool inScratch) {
  if (std::ranges::none_of(path, [](const std::string& name) { return couldEscape(name); })) {
    return true;
  }
  std::size_t climbs = 0;
  for (const std::string& name : path) {
    if (!inScratch || name.size() > 4096 || name.starts_with('/') || name.contains(":/")) {
      return false;
    }
    climbs += occurrences(name, "..") + occurrences(asciiLower(name), "%2e");
  }
  return climbs <= kScratchDepth;
}

bool hasSafeNames(const Call& call, bool inScratch) {
  std::vector<Identifier> names{{call.ns}, call.ident, call.to, call.source};
  names.insert(names.end(), call.otherTables.begin(), call.otherTables.end());
  for (const Constraint& constraint : call.table.constraints) {
    names.push_back(constraint.referencedTable);
  }
  for (const Change& change : call.changes) {
    names.push_back(change.constraint ? change.constraint->referencedTable : Identifier{});
  }
  // A branch and a tag lie in their table's folder.
  const std::string tag = describe(call.op).takes(args::kIdent) ? call.name : "";
  return std::ranges::all_of(names, [&](Identifier& name) {
    name.ns.insert(name.ns.end(), {name.name, call.branch, tag});
    return isSafePath(name.ns, inScratch);
  });
}

/// What a catalog without that interface has none of, or nothing if an engine can do without it.
std::string_view objectsOf(std::string_view interface) {
  using namespace interfaces;
  return interface == kViewCatalog          ? "views"
         : interface == kTableCatalog       ? "tables"
         : interface == kSupportsNamespaces ? "namespaces"
         : interface == kFunctionCatalog    ? "functions"
                                            : "";
}

/// Whether the call is one to an engine's plugin, which that answers with no call to a catalog of
/// this dialect. Iceberg's has its own functions, and finds past states in the table's metadata.
bool isLeftToThePlugin(const Call& call, Dialect dialect) {
  const Operation& operation = describe(call.op);
  const Namespace& ns = operation.takes(args::kIdent) ? call.ident.ns : call.ns;
  return typeSystemOf(dialect) == TypeSystem::Iceberg &&
         (call.version || call.timestamp || call.op == Op::LoadChangelog ||
          call.op == Op::PruneColumns ||
          (operation.keyspace == Keyspace::Functions && !operation.writes &&
           (operation.role == Role::Lists || ns.empty() || isSystemNamespace(ns))));
}

class Adapter {
 public:
  Adapter(const Step& recorded, const Session& session)
      : recorded_(recorded), session_(session), call_(recorded.call) {}

  Adaptation skip(const std::string& reason) {
    Adaptation skipped{.remarks = {skipping(reason)}};
    const Call& call = recorded_.call;
    if (!isAuxiliary(call) && call.op != Op::CommitData &&
        !isLeftToThePlugin(call, session_.info().dialect)) {
      skipped.gaps.push_back({.what = skipped.remarks.front()});
    }
    return skipped;
  }

  void leaveOutDialect() {
    const DialectTraits& traits = describe(session_.info().dialect);
    if (!traits.hasIgnoreFlags) {
      doWithout(std::exchange(call_.ignoreIfExists, false), "ignoreIfExists");
      doWithout(std::exchange(call_.ignoreIfNotExists, false), "ignoreIfNotExists");
    }
    if (!traits.hasPrimaryKeys) {
      lack(!std::exchange(call_.table.primaryKeys, {}).empty(), "primary keys");
    }
    if (!describe(Op::CreateBranch).isIn(traits.dialect)) {
      lack(!std::exchange(call_.branch, {}).empty(), "branches");
    }
    if (!traits.hasLoadModes) {
      doWithout(!std::exchange(call_.writePrivileges, {}).empty(), "write privileges");
    }
    if (!traits.hasCascade) {
      // Iceberg's plugin for Spark leaves it out too.
      doWithout(std::exchange(call_.cascade, false), "cascade");
    }
  }

  Adaptation finish(const State& state) {
    const bool failed = recorded_.reply && recorded_.reply->error;
    if (call_.replace && failed) {
      return {.remarks = {skipping("it is a staged replace that failed")}};
    }
    if (!isOffered(call_.op) && !substitute(state)) {
      return skipAsLacked();
    }
    leaveOutProperties();
    leaveOutFeatures();
    if (call_.changes.empty() && !recorded_.call.changes.empty()) {
      result_.remarks.push_back(skipping("none of its changes is left"));
      return std::move(result_);
    }
    if (std::exchange(call_.replace, false)) {
      result_.remarks.emplace_back("a staged replace is sent as dropTable and createTable");
      result_.calls.push_back(calls::at(Op::DropTable, call_.ident));
    }
    result_.calls.push_back(std::move(call_));
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool isOffered(Op op) const { return describe(op).isOfferedBy(session_.info()); }

  [[nodiscard]] std::string skipping(const std::string& reason) const {
    return std::string(nameOf(recorded_.call.op)) + " is skipped, since " + reason;
  }

  Adaptation skipAsLacked() {
    Adaptation skipped = skip("the target lacks it");
    const Operation& operation = describe(call_.op);
    const CatalogInfo& target = session_.info();
    if (skipped.gaps.empty()) {
      return skipped;
    }
    if (!operation.isIn(target.dialect)) {
      skipped.gaps.front().what = "the target's dialect has no " + std::string(operation.name);
    } else if (!objectsOf(operation.interface).empty() && !target.implements(operation.interface)) {
      skipped.gaps.front() = {true, std::string(objectsOf(operation.interface))};
    }
    return skipped;
  }

  /// Turns the call into one that does the same in this state, as Spark would.
  bool substitute(const State& state) {
    const Operation& operation = describe(call_.op);
    const Kinds holds = state.lookup(Key::of(call_.ident)).possible;
    if (operation.role == Role::CreatesOrReplaces) {
      call_.op =
          opFor(holds == kindsNamedBy(call_.op) ? Role::Alters : Role::Creates, operation.keyspace);
    } else if (operation.role == Role::Drops ||
               (operation.role == Role::Loads && isPlainRead(call_.op))) {
      call_.op = operation.keyspace == Keyspace::Relations
                     ? opFor(operation.role, holds)
                     : opFor(operation.role, operation.keyspace);
    } else if (operation.result == ResultKind::Summaries) {
      call_.op = Op::ListTables;
    } else {
      return false;
    }
    result_.remarks.push_back(std::string(nameOf(recorded_.call.op)) + " is sent as " +
                              std::string(nameOf(call_.op)) + ", since the target lacks it");
    return isOffered(call_.op);
  }

  /// True if it is a new one.
  bool remark(bool applies, const std::string& sentence) {
    const bool isNew = applies && std::ranges::count(result_.remarks, sentence) == 0;
    if (isNew) {
      result_.remarks.push_back(sentence);
    }
    return isNew;
  }

  /// For what an engine leaves out too.
  bool doWithout(bool given, const std::string& what) {
    return remark(given, "sent without " + what + ", which the target lacks");
  }

  /// For what a job would miss. Spark refuses a statement whose `capability` the catalog lacks.
  bool lack(bool given, const std::string& what, std::string_view capability = {}) {
    if (given && doWithout(given, what)) {
      const bool isLacked = !capability.empty() && session_.offers(Op::Capabilities) &&
                            std::ranges::count(session_.capabilities, capability) == 0;
      result_.gaps.push_back({isLacked, isLacked ? what : "the target cannot be sent " + what});
    }
    return given;
  }

  bool leavesOut(std::string_view key, std::string_view value) {
    const bool masked = value.contains(kSecretMask);
    const bool leftOut = staysBehind(key, value);
    remark(leftOut, masked ? "sent without the properties whose secrets are masked"
                           : "sent without the properties that name a location");
    return leftOut;
  }

  void leaveOutProperties() {
    const auto leaveOutOf = [this](Properties& map) {
      std::erase_if(map, [this](const auto& it) { return leavesOut(it.first, it.second); });
    };
    for (Properties* map : {&call_.properties, &call_.table.properties, &call_.view.properties,
                            &call_.view.sqlConfigs}) {
      leaveOutOf(*map);
    }
    std::erase_if(call_.changes, [this](const Change& change) {
      return change.kind == ChangeKind::SetProperty && leavesOut(change.key, change.value);
    });
    if (call_.request) {
      iceberg::Request request = *call_.request;
      for (iceberg::Commit& commit : request.commits) {
        for (iceberg::Update& update : commit.updates) {
          if (auto* const set = std::get_if<iceberg::SetProperties>(&update)) {
            leaveOutOf(set->updates);
          }
        }
      }
      call_.request = SharedValue<iceberg::Request>::of(std::move(request));
    }
  }

  void leaveOutFeatures() {
    namespace can = catalog_capabilities;
    const auto clearUnlessTaken = [this](std::string_view capability, auto& value,
                                         const char* what) {
      if (value && !session_.takes(capability, features::kColumnDetails)) {
        value.reset();
        lack(true, what, capability);
      }
    };
    const auto lacksDefaults = [this] {
      return lack(!session_.takes(can::kDefaults, features::kColumnDetails), "default values",
                  can::kDefaults);
    };
    const auto lacksConstraints = [this] {
      return lack(!session_.takes(can::kConstraints, features::kConstraints), "constraints",
                  can::kConstraints);
    };
    const auto lacksBuckets = [this] {
      return lack(!session_.info().hasFeature(features::kTransforms), "buckets and truncation");
    };
    const auto lacksClustering = [this] {
      return lack(!canCluster(session_.info()), "clustering");
    };
    for (Column& column : call_.table.columns) {
      clearUnlessTaken(can::kDefaults, column.defaultValue, "default values");
      clearUnlessTaken(can::kGenerated, column.generationExpression, "generated columns");
      clearUnlessTaken(can::kIdentity, column.identity, "identity columns");
    }
    if (!call_.table.constraints.empty() && lacksConstraints()) {
      call_.table.constraints.clear();
    }
    std::erase_if(call_.table.partitioning, [&](const Transform& it) {
      return ((it.name == "bucket" || it.name == "truncate") && lacksBuckets()) ||
             (it.name == "cluster_by" && lacksClustering());
    });
    if (!call_.view.viewDependencies.empty() &&
        !session_.info().hasFeature(features::kViewDetails)) {
      call_.view.viewDependencies.clear();
      doWithout(true, "view dependencies");
    }
    std::erase_if(call_.changes, [&](const Change& change) {
      switch (change.kind) {
        case ChangeKind::UpdateColumnDefaultValue: return lacksDefaults();
        case ChangeKind::ClusterBy: return lacksClustering();
        case ChangeKind::AddConstraint:
        case ChangeKind::DropConstraint: return lacksConstraints();
        default: return false;
      }
    });
    for (Change& change : call_.changes) {
      clearUnlessTaken(can::kDefaults, change.defaultValue, "default values");
    }
  }

  const Step& recorded_;
  const Session& session_;
  Call call_;
  Adaptation result_;
};

}  // namespace

bool staysBehind(std::string_view key, std::string_view value) {
  return value.contains(kSecretMask) || namesAPlace(key, value);
}

bool isAuxiliary(const Call& call) {
  constexpr std::array kAboutTheSetUp{Op::GetDatabaseLocation, Op::GetTableLocation,
                                      Op::GetTableFileSystem, Op::ListFiles,
                                      Op::SupportsColumnChange};
  const Role role = describe(call.op).role;
  return role == Role::Describes || role == Role::Invalidates ||
         std::ranges::count(kAboutTheSetUp, call.op) > 0;
}

Adaptation adapt(const Step& recorded, Dialect recordedDialect, const Session& session,
                 const State& state, bool anyName) {
  const Call& call = recorded.call;
  const Confinement& confinement = session.options().confinement;
  Adapter adapter(recorded, session);
  if (!anyName && !hasSafeNames(call, confinement.unsafeNames)) {
    return adapter.skip("a name could lead out of the catalog's folders (see --unsafe-names)");
  }
  if (!Scope(confinement, "").admits(call)) {
    return adapter.skip("it reaches outside the namespaces that the run may use");
  }
  if (call.op == Op::Option && !areTwins(call.name, kProbeOption)) {
    return adapter.skip("the target has options of its own");
  }
  if (recordedDialect != session.info().dialect) {
    if (!describe(session.info().dialect).hasLoadModes && (call.version || call.timestamp)) {
      return adapter.skip("the target's dialect has no time travel");
    }
    adapter.leaveOutDialect();
  }
  return adapter.finish(state);
}

}  // namespace catspec
