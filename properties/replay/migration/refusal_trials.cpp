#include "catspec/properties/replay/migration/refusal_trials.h"

#include <algorithm>
#include <set>

#include "catspec/model/contract/roles.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/replay/outcomes.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

constexpr std::size_t kLongestUsualName = 32;
constexpr const char* kTrialName = "tq";

/// One unusual thing about a call, in a creation that has nothing else unusual.
struct Trial {
  /// What a target that fails it refuses.
  std::string ingredient;
  Call create;
};

Call plainCreation(Keyspace keyspace, const std::string& name = kTrialName) {
  return keyspace == Keyspace::Namespaces
             ? calls::on(Op::CreateNamespace, {name})
             : calls::create(opFor(Role::Creates, keyspace), {kWithinAlias, name});
}

/// What is unusual about a name, each with a name that has only that.
std::vector<std::pair<std::string, std::string>> traitsOfName(const std::string& name) {
  std::vector<std::pair<std::string, std::string>> traits;
  for (const char byte : std::set(name.begin(), name.end())) {
    if (byte >= 'A' && byte <= 'Z') {
      traits.emplace_back("names with upper-case letters", "tQ");
    } else if (static_cast<unsigned char>(byte) >= 0x80) {
      traits.emplace_back("names with letters beyond ASCII", "tqé");
    } else if ((byte < 'a' || byte > 'z') && (byte < '0' || byte > '9')) {
      traits.emplace_back("names with " + inQuotes({&byte, 1}), std::string{'t', byte, 'q'});
    }
  }
  if (!name.empty() && name.front() >= '0' && name.front() <= '9') {
    traits.emplace_back("names that start with a digit", "1tq");
  } else if (name.starts_with('_')) {
    traits.emplace_back("names that start with \"_\"", "_tq");
  }
  if (name.size() > kLongestUsualName) {
    traits.emplace_back("long names", std::string(name.size(), 'q'));
  }
  return traits;
}

/// Takes a call apart.
class TrialMaker {
 public:
  TrialMaker(const Call& call, bool ownsNamespaces)
      : keyspace_(describe(call.op).keyspace == Keyspace::Namespaces ? Keyspace::Namespaces
                  : describe(call.op).keyspace == Keyspace::Views    ? Keyspace::Views
                                                                     : Keyspace::Tables) {
    if (ownsNamespaces) {
      addNamespace(call.ns, call.op == Op::ListNamespaces ? 1 : 0);
    }
    forEachIdentifier(call, [&](const Identifier& ident) {
      if (ownsNamespaces) {
        addNamespace(ident.ns, 0);
      }
      addName(keyspace_, ident.name);
    });
    for (const Columns* const columns : {&call.table.columns, &call.view.columns}) {
      std::ranges::for_each(*columns, [this](const Column& column) { addColumn(column); });
    }
    addPartitioning(call.table);
    for (const Properties* map :
         {&call.properties, &call.table.properties, &call.view.properties}) {
      for (const auto& [key, value] : *map) {
        addProperty(key, value);
      }
    }
    for (const Change& change : call.changes) {
      if (change.kind == ChangeKind::SetProperty) {
        addProperty(change.key, change.value);
      } else if (change.kind == ChangeKind::AddColumn && !change.field.empty()) {
        addColumn({change.field.back(), change.type});
      } else if (change.kind == ChangeKind::UpdateColumnType) {
        addType(change.type);
      }
    }
  }

  [[nodiscard]] Keyspace keyspace() const { return keyspace_; }

  std::vector<Trial> trials;
  /// Of each property by itself, which says nothing more where all properties are refused.
  std::vector<Trial> properties;
  /// Of each name as it is, where nothing else is refused.
  std::vector<Trial> wholeNames;

  [[nodiscard]] Trial anyProperty() const { return {holder() + " properties", with("k", "v")}; }

 private:
  [[nodiscard]] std::string holder() const {
    return keyspace_ == Keyspace::Namespaces ? "namespace"
           : keyspace_ == Keyspace::Views    ? "view"
                                             : "table";
  }

  [[nodiscard]] Call with(const std::string& key, const std::string& value) const {
    Call create = plainCreation(keyspace_);
    (keyspace_ == Keyspace::Namespaces ? create.properties
     : keyspace_ == Keyspace::Views    ? create.view.properties
                                       : create.table.properties)[key] = value;
    return create;
  }

  void addProperty(const std::string& key, const std::string& value) {
    properties.push_back({"the " + holder() + " property " + inQuotes(key), with(key, value)});
  }

  void addNamespace(const Namespace& ns, std::size_t levelsBelow) {
    if (ns.size() + levelsBelow > 1) {
      trials.push_back({"nested namespaces", calls::on(Op::CreateNamespace, {"a", kTrialName})});
    }
    for (const std::string& level : ns) {
      addName(Keyspace::Namespaces, level);
    }
  }

  void addName(Keyspace keyspace, const std::string& name) {
    for (const auto& [trait, sample] : traitsOfName(name)) {
      trials.push_back({trait, plainCreation(keyspace, sample)});
    }
    wholeNames.push_back({"the name " + inQuotes(name), plainCreation(keyspace, name)});
  }

  void addWithColumn(std::string ingredient, Column column) {
    if (keyspace_ != Keyspace::Namespaces &&
        std::ranges::count(trials, ingredient, &Trial::ingredient) == 0) {
      trials.push_back({std::move(ingredient),
                        calls::create(opFor(Role::Creates, keyspace_), {kWithinAlias, kTrialName},
                                      {calls::column("x"), std::move(column)})});
    }
  }

  void addType(const DataType& type) {
    const DataType plain = DataType::atomic("integer");
    switch (type.kind) {
      case DataType::Kind::Atomic:
        addWithColumn("columns of the type " + show(type), {"y", type});
        break;
      case DataType::Kind::Struct:
        addWithColumn("columns that are structs", {"y", DataType::structOf({{"z", plain}})});
        break;
      case DataType::Kind::Array:
        addWithColumn("columns that are arrays", {"y", DataType::arrayOf(plain)});
        break;
      case DataType::Kind::Map:
        addWithColumn("columns that are maps", {"y", DataType::mapOf(plain, plain)});
    }
    for (const Column& field : type.fields) {
      type.kind == DataType::Kind::Struct ? addColumn(field) : addType(field.type);
    }
  }

  void addColumn(const Column& column) {
    addType(column.type);
    for (const auto& [trait, sample] : traitsOfName(column.name)) {
      addWithColumn("column " + trait, calls::column(sample));
    }
    const DataType plain = DataType::atomic("integer");
    if (!column.nullable) {
      addWithColumn("columns that are not null", {"y", plain, false});
    }
    if (column.comment) {
      addWithColumn("comments on columns", {"y", plain, true, "c"});
    }
  }

  void addPartitioning(const TableInfo& table) {
    for (Transform transform : table.partitioning) {
      const auto source =
          transform.columns.size() == 1 && transform.columns[0].size() == 1
              ? std::ranges::find(table.columns, transform.columns[0][0], &Column::name)
              : table.columns.end();
      if (source != table.columns.end()) {
        Call create = plainCreation(Keyspace::Tables);
        create.table.columns.push_back({"y", source->type});
        transform.columns = {{"y"}};
        create.table.partitioning = {transform};
        trials.push_back({"partitioning by " + printable(transform.name), std::move(create)});
      }
    }
  }

  Keyspace keyspace_;
};

}  // namespace

std::string titleForLackOf(const std::string& objects) { return "the target has no " + objects; }

std::vector<std::string> RefusalTrials::causesOf(const Call& call) {
  if (describe(call.op).keyspace == Keyspace::Functions) {
    return {};
  }
  const TrialMaker maker(call, session_.options().confinement.within.empty());
  if (isRefused(plainCreation(maker.keyspace()))) {
    return maker.keyspace() == Keyspace::Views ? std::vector{titleForLackOf("views")}
                                               : std::vector<std::string>();
  }
  std::vector<std::string> titles;
  const auto tryEach = [&](const std::vector<Trial>& trials) {
    const std::size_t known = titles.size();
    for (const auto& [ingredient, create] : trials) {
      std::string title = "the target refuses " + ingredient;
      if (std::ranges::count(titles, title) == 0 && isRefused(create)) {
        titles.push_back(std::move(title));
      }
    }
    return titles.size() > known;
  };
  tryEach(maker.trials);
  if (!maker.properties.empty() && !tryEach({maker.anyProperty()})) {
    tryEach(maker.properties);
  }
  if (titles.empty()) {
    tryEach(maker.wholeNames);
  }
  return titles;
}

bool RefusalTrials::isRefused(const Call& create) {
  std::string text = encodeCall(create, {});
  if (const auto known = refused_.find(text); known != refused_.end()) {
    return known->second;
  }
  const Keyspace keyspace = describe(create.op).keyspace;
  const bool makesNamespaces = session_.options().confinement.within.empty() &&
                               describe(Op::CreateNamespace).isOfferedBy(session_.info());
  if (refused_.size() >= kMostTrials || couldEscape(create.ident.name) ||
      std::ranges::any_of(create.ns, couldEscape) ||
      !describe(create.op).isOfferedBy(session_.info()) ||
      (keyspace == Keyspace::Namespaces && !makesNamespaces)) {
    return false;
  }
  Sequence sequence(session_);
  const auto fails = [&](const Call& call) {
    do {
      sequence.run(call);
    } while (resender_.wantsAgain(sequence.steps().back()));
    const Reply& reply = *sequence.steps().back().reply;
    return resender_.failedSteadily() ||
           (endingOf(call, reply) != Ending::Worked && !reply.wasWithheld() &&
            !reply.hasUnknownEffect() && !resender_.wasAnsweredLate());
  };
  if (makesNamespaces && create.ns.size() != 1) {
    fails(calls::on(Op::CreateNamespace, kWithinAlias));
  }
  const Call find{.op = opFor(Role::Finds, keyspace), .ns = create.ns, .ident = create.ident};
  const bool refused = fails(create) || (!sequence.steps().back().reply->error &&
                                         session_.offers(find.op) && fails(find));
  sequence.cleanUp();
  return refused_[std::move(text)] = refused;
}

}  // namespace catspec
