#include "catspec/properties/replay/adaptation.h"

#include <algorithm>
#include <array>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/state/known_properties.h"
#include "catspec/model/state/letter_case.h"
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
  for (const Constraint& constraint : call.table.constraints) {
    names.push_back(constraint.referencedTable);
  }
  for (const Change& change : call.changes) {
    names.push_back(change.constraint ? change.constraint->referencedTable : Identifier{});
  }
  return std::ranges::all_of(names, [&](Identifier& name) {
    name.ns.insert(name.ns.end(), {name.name, call.branch});
    return isSafePath(name.ns, inScratch);
  });
}

class Adapter {
 public:
  Adapter(const Step& recorded, const Session& session)
      : recorded_(recorded), session_(session), call_(recorded.call) {}

  Adaptation skip(const std::string& reason) {
    return {.remarks = {std::string(nameOf(recorded_.call.op)) + " is skipped, since " + reason}};
  }

  void leaveOutDialect() {
    const DialectTraits& traits = describe(session_.info().dialect);
    if (!traits.hasIgnoreFlags) {
      lack(std::exchange(call_.ignoreIfExists, false), "ignoreIfExists");
      lack(std::exchange(call_.ignoreIfNotExists, false), "ignoreIfNotExists");
    }
    if (!traits.hasPrimaryKeys) {
      lack(!std::exchange(call_.table.primaryKeys, {}).empty(), "primary keys");
    }
    if (!describe(Op::CreateBranch).isIn(traits.dialect)) {
      lack(!std::exchange(call_.branch, {}).empty(), "branches");
    }
    if (!traits.hasLoadModes) {
      lack(!std::exchange(call_.writePrivileges, {}).empty(), "write privileges");
    }
  }

  Adaptation finish(const State& state) {
    const bool failed = recorded_.reply && recorded_.reply->error;
    if (call_.replace && failed) {
      return skip("it is a staged replace that failed");
    }
    if (!isOffered(call_.op) && !substitute(state)) {
      return skip("the target lacks it");
    }
    leaveOutProperties();
    leaveOutFeatures();
    if (call_.changes.empty() && !recorded_.call.changes.empty()) {
      result_.remarks.push_back(skip("none of its changes is left").remarks.front());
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
    } else {
      return false;
    }
    result_.remarks.push_back(std::string(nameOf(recorded_.call.op)) + " is sent as " +
                              std::string(nameOf(call_.op)) + ", since the target lacks it");
    return isOffered(call_.op);
  }

  void remark(bool applies, const std::string& sentence) {
    if (applies && std::ranges::count(result_.remarks, sentence) == 0) {
      result_.remarks.push_back(sentence);
    }
  }

  bool lack(bool given, const std::string& what) {
    remark(given, "sent without " + what + ", which the target lacks");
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
    for (Properties* map : {&call_.properties, &call_.table.properties, &call_.view.properties,
                            &call_.view.sqlConfigs}) {
      std::erase_if(*map, [this](const auto& it) { return leavesOut(it.first, it.second); });
    }
    std::erase_if(call_.changes, [this](const Change& change) {
      return change.kind == ChangeKind::SetProperty && leavesOut(change.key, change.value);
    });
  }

  void leaveOutFeatures() {
    namespace can = catalog_capabilities;
    const auto clearUnless = [this](bool taken, auto& value, const std::string& what) {
      if (!taken) {
        lack(std::exchange(value, std::nullopt).has_value(), what);
      }
    };
    const bool defaults = session_.takes(can::kDefaults, features::kColumnDetails);
    const bool constraints = session_.takes(can::kConstraints, features::kConstraints);
    const bool transforms = session_.info().hasFeature(features::kTransforms);
    const bool clustering = canCluster(session_.info());
    for (Column& column : call_.table.columns) {
      clearUnless(defaults, column.defaultValue, "default values");
      clearUnless(session_.takes(can::kGenerated, features::kColumnDetails),
                  column.generationExpression, "generated columns");
      clearUnless(session_.takes(can::kIdentity, features::kColumnDetails), column.identity,
                  "identity columns");
    }
    lack(!constraints && !std::exchange(call_.table.constraints, {}).empty(), "constraints");
    std::erase_if(call_.table.partitioning, [&](const Transform& it) {
      return lack(!transforms && (it.name == "bucket" || it.name == "truncate"),
                  "buckets and truncation") ||
             lack(!clustering && it.name == "cluster_by", "clustering");
    });
    lack(!session_.info().hasFeature(features::kViewDetails) &&
             !std::exchange(call_.view.viewDependencies, {}).empty(),
         "view dependencies");
    std::erase_if(call_.changes, [&](const Change& change) {
      switch (change.kind) {
        case ChangeKind::UpdateColumnDefaultValue: return lack(!defaults, "default values");
        case ChangeKind::ClusterBy: return lack(!clustering, "clustering");
        case ChangeKind::AddConstraint:
        case ChangeKind::DropConstraint: return lack(!constraints, "constraints");
        default: return false;
      }
    });
    for (Change& change : call_.changes) {
      clearUnless(defaults, change.defaultValue, "default values");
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
