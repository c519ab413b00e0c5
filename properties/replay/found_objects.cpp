#include "catspec/properties/replay/found_objects.h"

#include <algorithm>
#include <map>
#include <set>

#include "catspec/model/contract/mark.h"
#include "catspec/model/state/known_properties.h"
#include "catspec/properties/replay/spellings.h"
#include "catspec/properties/replay/trace_source.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

/// Whether the reply says that what the call names is not there, without failing.
bool deniesIt(const Call& call, const Reply& reply) {
  const Role role = describe(call.op).role;
  return reply == Reply::ok(false) && role != Role::Reads && role != Role::Stages;
}

/// Whether a call can succeed only if what it names is there. What is missing has a location too.
bool needsItsObject(const Call& call) {
  return !call.ignoreIfNotExists && describe(call.op).role != Role::Invalidates &&
         (describe(call.op).role != Role::Stages || call.op == Op::StageReplace) &&
         call.op != Op::GetDatabaseLocation && call.op != Op::GetTableLocation;
}

/// Without what the recorded catalog added by itself.
Properties callersOwn(Properties properties) {
  const Profile anyCatalog;
  std::erase_if(properties, [&](const auto& property) {
    return property.first != kCommentKey && !isOrdinaryKey(property.first, anyCatalog);
  });
  return properties;
}

void undo(const Change& change, Columns& columns) {
  if (change.field.size() != 1) {
    return;
  }
  const std::string& name = change.field.front();
  if (change.kind == ChangeKind::AddColumn) {
    std::erase_if(columns, [&](const Column& column) { return column.name == name; });
  } else if (change.kind == ChangeKind::DeleteColumn) {
    columns.push_back(calls::column(name));
  } else if (change.kind == ChangeKind::RenameColumn) {
    for (Column& column : columns) {
      column.name = column.name == change.newName ? name : column.name;
    }
  }
}

/// Walks a trace, and tells what was there at its start from what came later.
class Survey {
 public:
  Survey(const TraceHeader& header, std::uint64_t firstLine) : line_(firstLine) {
    for (const Namespace& ns : header.namespaces) {
      sawNamespace(ns);
    }
  }

  void take(Step step, std::uint64_t line) {
    line_ = line;
    if (markIn(step.call)) {
      ++step_;
      return;
    }
    spellings_.unify(step);
    if (!step.reply || step.reply->hasUnknownEffect() || step.reply->wasWithheld()) {
      if (describe(step.call.op).writes) {
        settleAll(step.call);
      }
    } else if (describe(step.call.op).keyspace == Keyspace::Functions) {
      // A function's name says nothing of the tables and views.
    } else if (describe(step.call.op).takes(args::kNamespace)) {
      takeNamespaceStep(step.call, *step.reply);
    } else if (describe(step.call.op).takes(args::kIdent) && !isMetadataTable(step.call.ident)) {
      takeRelationStep(step.call, *step.reply);
    }
    if (tookEffect(step)) {
      settleAll(step.call);
    }
    ++step_;
  }

  std::vector<SetUpCall> finish() { return std::move(found_); }

 private:
  /// An object that was there at the start, and whose definition is still to be seen.
  struct Undefined {
    std::size_t found = 0;
    std::vector<Change> changes;
  };

  /// Whether a reply about that name can still tell what was there at the start.
  [[nodiscard]] bool isOpen(const Key& key, Kinds kinds) const {
    const auto has = [](const std::map<Key, Kinds>& map, const Key& at, Kinds all) {
      const auto found = map.find(at);
      return found != map.end() && (found->second & all) == all;
    };
    const Key parent = key.parent();
    // Parents are seen first, so one that was not found held nothing.
    return !has(settled_, key, kinds) && !has(listed_, parent, kinds) &&
           (parent.isRoot() || foundKeys_.contains(parent));
  }

  [[nodiscard]] bool isMetadataTable(const Identifier& ident) const {
    const std::size_t mark = ident.name.find('$');
    const Key ns = Key::of(ident.ns);
    return (mark != std::string::npos &&
            tables_.contains(ns.child(kind::kRelation, ident.name.substr(0, mark)))) ||
           (!ns.isRoot() && !foundKeys_.contains(ns) &&
            tables_.contains(ns.parent().child(kind::kRelation, ns.name())));
  }

  /// Nothing is kept of the names in a namespace that the trace has made, since none is open.
  void settle(std::map<Key, Kinds>& map, const Key& key, Kinds kinds) {
    const Key parent = key.parent();
    if (parent.isRoot() || foundKeys_.contains(parent) || isOpen(parent, kind::kNamespace)) {
      map[key] |= kinds;
    }
  }

  template <typename Create>
  void saw(const Key& key, Kinds kinds, Create create) {
    if (isOpen(key, kinds)) {
      undefined_[key] = {found_.size()};
      found_.push_back({create(), step_, line_});
      foundKeys_.insert(key);
    }
    settle(settled_, key, kind::kAnyObject);
  }

  void sawNamespace(const Namespace& ns) {
    if (!ns.empty()) {
      sawNamespace({ns.begin(), ns.end() - 1});
      saw(Key::of(ns), kind::kNamespace, [&] { return calls::on(Op::CreateNamespace, ns); });
    }
  }

  void sawRelation(const Identifier& ident, Kinds kinds) {
    sawNamespace(ident.ns);
    const bool view = kinds == kind::kView;
    saw(Key::of(ident), view ? kind::kView : kind::kTable,
        [&] { return calls::create(opFor(Role::Creates, kinds), ident); });
    if (!view) {
      tables_.insert(Key::of(ident));
    }
  }

  void sawNoNamespace(const Namespace& ns) {
    const Key key = Key::of(ns);
    if (!key.isRoot()) {
      settle(settled_, key, kind::kAnyObject);
      settle(listed_, key, kind::kAnyObject);
    }
  }

  /// After a write, its names no longer tell of the start.
  void settleAll(const Call& call) {
    const Operation& operation = describe(call.op);
    if (call.op == Op::DropNamespace || (call.op == Op::CreateNamespace && !call.ignoreIfExists)) {
      sawNoNamespace(call.ns);
      undefined_.erase(Key::of(call.ns));
    }
    if (!operation.takes(args::kIdent)) {
      return;
    }
    const Key key = Key::of(call.ident);
    const Key after = operation.takes(args::kTo) ? Key::of(call.to) : key;
    settle(settled_, key, kind::kAnyObject);
    settle(settled_, after, kind::kAnyObject);
    if (operation.role == Role::Drops || operation.role == Role::Moves) {
      tables_.erase(key);
    }
    if (kindsNamedBy(call.op) == kind::kTable && operation.role != Role::Drops) {
      tables_.insert(after);
    }
    if (auto object = undefined_.extract(key);
        object && operation.takes(args::kTo | args::kChanges | args::kBranch)) {
      object.key() = after;
      undefined_.insert(std::move(object));
    }
  }

  void takeNamespaceStep(const Call& call, const Reply& reply) {
    if (deniesIt(call, reply) || reply.error == ErrorClass::NoSuchNamespace) {
      sawNoNamespace(call.ns);
    } else if (reply.error) {
      if (reply.error == ErrorClass::NamespaceAlreadyExists ||
          reply.error == ErrorClass::NonEmptyNamespace) {
        sawNamespace(call.ns);
      }
    } else if (mayCreate(call.op)) {
      sawNamespace({call.ns.begin(), call.ns.end() - (call.ns.empty() ? 0 : 1)});
    } else if (needsItsObject(call)) {
      sawNamespace(call.ns);
      takeListing(call, reply);
      if (const auto* const properties = reply.get<Properties>()) {
        if (const auto object = undefined_.extract(Key::of(call.ns))) {
          found_[object.mapped().found].call.properties = callersOwn(*properties);
          found_[object.mapped().found].isGuessed = false;
        }
      }
    }
  }

  void takeListing(const Call& call, const Reply& reply) {
    if (const auto* const namespaces = reply.get<std::vector<Namespace>>()) {
      std::ranges::for_each(*namespaces, [this](const Namespace& ns) { sawNamespace(ns); });
      listed_[Key::of(call.ns)] |= kind::kNamespace;
    } else if (const auto* const idents = reply.get<std::vector<Identifier>>()) {
      for (const Identifier& ident : *idents) {
        sawRelation(ident, kindsNamedBy(call.op));
      }
      listed_[Key::of(call.ns)] |= kindsNamedBy(call.op);
    } else if (const auto* const summaries = reply.get<std::vector<TableSummary>>()) {
      for (const auto& [ident, type] : *summaries) {
        sawRelation(ident, type.ends_with("VIEW") ? kind::kView : kind::kTable);
      }
      listed_[Key::of(call.ns)] |= kindsNamedBy(call.op);
    }
  }

  void takeRelationStep(const Call& call, const Reply& reply) {
    const Operation& operation = describe(call.op);
    const Kinds kinds = reply.get<View>() != nullptr ? kind::kView : kindsNamedBy(call.op);
    if (reply.error == ErrorClass::TableAlreadyExists ||
        reply.error == ErrorClass::ViewAlreadyExists) {
      sawRelation(call.ident, call.op == Op::CreateOrReplaceView ? kind::kTable : kinds);
      if (operation.takes(args::kTo)) {
        sawRelation(call.to, kinds);
      }
    } else if (reply.error == ErrorClass::NoSuchNamespace) {
      sawNoNamespace(operation.takes(args::kTo) ? call.to.ns : call.ident.ns);
    } else if (reply.error == ErrorClass::NoSuchTable || reply.error == ErrorClass::NoSuchView ||
               deniesIt(call, reply)) {
      settle(settled_, Key::of(call.ident), call.version || call.timestamp ? Kinds{0} : kinds);
    } else if (!reply.error && (mayCreate(call.op) || call.op == Op::StageIcebergTable)) {
      sawNamespace(call.ident.ns);
      if (operation.takes(args::kSource)) {
        sawRelation(call.source, kind::kTable);
      }
    } else if (!reply.error && needsItsObject(call)) {
      sawRelation(call.ident, kinds);
      sawNamespace(call.to.ns);
      define(call, reply);
    }
  }

  void define(const Call& call, const Reply& reply) {
    const auto object = undefined_.find(Key::of(call.ident));
    if (object == undefined_.end() || call.version || call.timestamp) {
      return;
    }
    std::vector<Change>& changes = object->second.changes;
    if (call.op == Op::AlterTable) {
      changes.insert(changes.begin(), call.changes.rbegin(), call.changes.rend());
    }
    SetUpCall& found = found_[object->second.found];
    Call& create = found.call;
    if (const auto* const table = reply.get<Table>()) {
      found.isGuessed = call.request || std::ranges::any_of(changes, [](const Change& it) {
                          return it.kind > ChangeKind::RemoveProperty;
                        });
      create.op = Op::CreateTable;
      create.view = {};
      create.table = table->info;
      create.table.properties = callersOwn(table->info.properties);
      std::ranges::for_each(changes, [&](const Change& it) { undo(it, create.table.columns); });
      std::ranges::for_each(create.table.columns, [](Column& column) { column.id.reset(); });
      undefined_.erase(object);
    } else if (const auto* const view = reply.get<View>()) {
      found.isGuessed = describe(call.op).writes;
      create = {.op = Op::CreateView, .ident = create.ident, .view = *view};
      create.view.properties = callersOwn(view->properties);
      undefined_.erase(object);
    }
  }

  Spellings spellings_;
  std::vector<SetUpCall> found_;
  std::set<Key> foundKeys_;
  /// The kinds for which a name, and the children of a namespace, are accounted for.
  std::map<Key, Kinds> settled_;
  std::map<Key, Kinds> listed_;
  /// By the name that it has now.
  std::map<Key, Undefined> undefined_;
  /// The names that are tables' now.
  std::set<Key> tables_;
  std::size_t step_ = 0;
  std::uint64_t line_;
};

}  // namespace

std::vector<SetUpCall> setUpCalls(const Trace& trace) {
  Survey survey(trace.header, 0);
  for (std::size_t index = 0; index < trace.steps.size() && !trace.header.empty; ++index) {
    survey.take(trace.steps[index], 0);
  }
  return survey.finish();
}

std::vector<SetUpCall> setUpCalls(const TraceSource& trace) {
  Survey survey(trace.header(), trace.firstLine());
  if (!trace.header().empty) {
    trace.forEach([&survey](Step& step, Position line) { survey.take(std::move(step), line); });
  }
  return survey.finish();
}

}  // namespace catspec
