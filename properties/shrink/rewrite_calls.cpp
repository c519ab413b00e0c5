// The rewrites that simplify what one call carries.
#include <algorithm>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/contract/roles.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/rewrites.h"

namespace catspec {
namespace {

/// A definition with more columns is first tried as a plain one.
constexpr std::size_t kFewColumns = 3;

/// Collects variants of a call, each with one part made simpler.
class Variants {
 public:
  explicit Variants(const Call& call) : original_(call), draft_(call) {}

  std::vector<Call> collect() {
    if (draft_.table.columns.size() + draft_.view.columns.size() > kFewColumns) {
      const Call plain = calls::create(draft_.op, draft_.ident, {calls::column("w")});
      variants_.push_back(draft_);
      variants_.back().table = plain.table;
      variants_.back().view = plain.view;
    }
    list(draft_.changes, 1);
    for (Change& change : draft_.changes) {
      parts(change);
    }
    TableInfo& table = draft_.table;
    list(table.constraints);
    list(table.partitioning);
    list(table.primaryKeys);
    for (Constraint& constraint : table.constraints) {
      replace(constraint.rely, false);
    }
    for (Transform& transform : table.partitioning) {
      replace(transform, {"identity", transform.columns});
    }
    for (Properties* each : {&draft_.properties, &table.properties, &draft_.view.properties}) {
      properties(*each);
    }
    fields(table.columns, true);
    view(draft_.view);
    list(draft_.row);
    list(draft_.projection.columns);
    list(draft_.projection.metadataColumns, 1);
    replace(draft_.cascade, false);
    replace(draft_.ignoreIfExists, false);
    replace(draft_.ignoreIfNotExists, false);
    replace(draft_.writePrivileges, {});
    replace(draft_.retried, false);
    if (draft_.request) {
      request();
    }
    operation();
    return std::move(variants_);
  }

 private:
  /// The usual operation for the job, and the plainest change in place of any other.
  void operation() {
    const Operation& own = describe(draft_.op);
    if (draft_.op == Op::StageCreateOrReplace) {
      replace(draft_.op, Op::StageCreate);
      replace(draft_.op, Op::StageReplace);
    } else if (draft_.op == Op::CreateOrReplaceView) {
      replace(draft_.op, opFor(Role::Creates, own.keyspace));
      replace(draft_.op, opFor(Role::Alters, own.keyspace));
    } else if (draft_.op == Op::CreateView) {
      // More catalogs and more of SQL know tables.
      variants_.push_back(calls::create(Op::CreateTable, draft_.ident, draft_.view.columns));
    } else if (draft_.op == Op::CreateNamespace && draft_.ns.size() > 1) {
      // It may only be there so that its parent is not empty.
      variants_.push_back(
          calls::create(Op::CreateTable, {{draft_.ns.begin(), draft_.ns.end() - 1}, "t"}));
    } else if (own.role == Role::Drops) {
      replace(draft_.op, opFor(Role::Drops, own.keyspace));
    }
    for (Change& change :
         std::span(draft_.changes).first(draft_.changes.size() <= 3 ? draft_.changes.size() : 0)) {
      if (own.writes && change.kind != ChangeKind::SetProperty) {
        replace(change, calls::setProperty("plain", "v"));
      }
    }
  }

  void request() {
    request_ = *draft_.request;
    std::vector<iceberg::Commit>& commits = request_->commits;
    for (std::size_t index = 0; !draft_.otherTables.empty() && index < commits.size(); ++index) {
      iceberg::Request fewer = *request_;
      fewer.commits.erase(fewer.commits.begin() + static_cast<std::ptrdiff_t>(index));
      Call& call = variants_.emplace_back(draft_);
      call.ident = index == 0 ? call.otherTables.front() : call.ident;
      call.otherTables.erase(call.otherTables.begin() +
                             static_cast<std::ptrdiff_t>(index == 0 ? 0 : index - 1));
      call.request = SharedValue<iceberg::Request>::of(std::move(fewer));
    }
    for (iceberg::Commit& commit : commits) {
      // Without `assert-create`, it would be another operation.
      list(commit.requirements, draft_.op == Op::CommitStagedTable ? 1 : 0);
      list(commit.updates, 1);
      for (iceberg::Update& update : commit.updates) {
        parts(update);
      }
    }
    replace(request_->overwrite, false);
    replace(request_->refsOnly, false);
    replace(request_->omitOptional, false);
    replace(request_->ifNoneMatch, {});
    request_.reset();
    if (draft_.op == Op::CommitTransaction && draft_.otherTables.empty()) {
      replace(draft_.op, Op::UpdateTable);
    }
  }

  void parts(iceberg::Update& update) {
    if (auto* const schema = std::get_if<iceberg::AddSchema>(&update)) {
      list(schema->schema.identifierFieldIds);
      list(schema->schema.fields, 1);
    } else if (auto* const spec = std::get_if<iceberg::AddSpec>(&update)) {
      list(spec->spec.fields);
    } else if (auto* const order = std::get_if<iceberg::AddSortOrder>(&update)) {
      list(order->order.fields);
    } else if (auto* const set = std::get_if<iceberg::SetProperties>(&update)) {
      list(set->updates, 1);
    } else if (auto* const version = std::get_if<iceberg::AddViewVersion>(&update)) {
      list(version->version.representations, 1);
    }
  }

  /// Keeps the draft as a variant.
  void keep() {
    variants_.push_back(draft_);
    if (request_) {
      variants_.back().request = SharedValue<iceberg::Request>::of(*request_);
    }
  }

  template <typename Part>
  void replace(Part& part, std::type_identity_t<Part> simpler) {
    if (part != simpler) {
      std::swap(part, simpler);
      if (keepsItsColumns() && keepsItsDefinition()) {
        keep();
      }
      std::swap(part, simpler);
    }
  }

  /// The protocol promises an adapter the schema of an Iceberg creation, and a view's version.
  [[nodiscard]] bool keepsItsDefinition() const {
    if (!request_ || request_->commits.empty() || describe(draft_.op).role == Role::Alters) {
      return true;
    }
    const iceberg::Commit& now = request_->commits.front();
    const iceberg::Commit& before = iceberg::commitOf(original_);
    const auto keeps = [&](std::string_view action) {
      return std::ranges::count(now.updates, action, iceberg::nameOf) > 0 ||
             std::ranges::count(before.updates, action, iceberg::nameOf) == 0;
    };
    return keeps(iceberg::AddSchema::kAction) && keeps(iceberg::AddViewVersion::kAction);
  }

  /// A definition must not come to name a column that it lacks.
  [[nodiscard]] bool keepsItsColumns() const {
    const auto has = [](const TableInfo& table, const std::string& name) {
      return std::ranges::count(table.columns, name, &Column::name) > 0;
    };
    const auto keeps = [&](const std::string& name) {
      return has(draft_.table, name) || !has(original_.table, name);
    };
    const auto keepsAll = [&](const auto& user) {
      return std::ranges::all_of(
          user.columns, [&](const FieldPath& path) { return path.empty() || keeps(path[0]); });
    };
    return std::ranges::all_of(draft_.table.partitioning, keepsAll) &&
           std::ranges::all_of(draft_.table.constraints, keepsAll) &&
           std::ranges::all_of(draft_.table.primaryKeys, keeps) &&
           std::ranges::all_of(draft_.row,
                               [&](const auto& cell) { return keeps(cell.first.at(0)); });
  }

  /// Leaves out all of a list, then each half, then each item, down to `least` items.
  template <typename Items>
  void list(Items& items, std::size_t least = 0) {
    constexpr std::size_t kMostPieces = 8;
    const std::size_t size = items.size();
    for (std::size_t piece = size; piece > 0 && piece * kMostPieces >= size;
         piece = piece == 1 ? 0 : (piece + 1) / 2) {
      for (std::size_t first = 0; first < size; first += piece) {
        Items fewer = items;
        fewer.erase(std::next(fewer.begin(), first),
                    std::next(fewer.begin(), std::min(first + piece, size)));
        if (fewer.size() >= least) {
          replace(items, std::move(fewer));
        }
      }
    }
  }

  void properties(Properties& entries) {
    list(entries);
    for (auto& [key, value] : entries) {
      if (value.size() != 1 && entries.size() <= 2) {
        replace(value, "v");
      }
    }
  }

  void type(DataType& type) {
    if (type.kind == DataType::Kind::Atomic && type.name.empty()) {
      return;
    }
    replace(type, DataType::atomic("integer"));
    if (type.name != "integer") {
      // It may only have to differ from another.
      replace(type, DataType::atomic("long"));
    }
    // A copy, since `replace` swaps the type for a while.
    for (const Column& part : type.fields.size() <= 2 ? type.fields : Columns()) {
      if (part.type.name != "integer") {
        replace(type, part.type);
      }
    }
    fields(type.fields, type.kind == DataType::Kind::Struct);
  }

  void fields(Columns& columns, bool removable) {
    if (removable) {
      list(columns, 1);
    }
    for (Column& column : std::span(columns).first(columns.size() <= 8 ? columns.size() : 0)) {
      const bool isKey = !removable && column.name == "key";
      replace(column, {.name = column.name, .type = column.type, .nullable = !isKey});
      replace(column.comment, std::nullopt);
      replace(column.nullable, !isKey);
      replace(column.defaultValue, std::nullopt);
      type(column.type);
    }
  }

  void view(View& view) {
    if (view.columns.empty()) {
      return;
    }
    replace(view, {view.queryText, view.columns, view.properties});
    replace(view.currentCatalog, {});
    replace(view.currentNamespace, {});
    replace(view.sqlConfigs, {});
    replace(view.schemaMode, {});
    replace(view.queryColumnNames, {});
    replace(view.viewDependencies, {});
    if (view.queryColumnNames.empty()) {
      fields(view.columns, true);
    }
    replace(view.queryText, calls::queryFor(view.columns));
  }

  void parts(Change& change) {
    if (change.kind == ChangeKind::AddColumn) {
      replace(change, {.kind = change.kind, .field = change.field, .type = change.type});
      replace(change.position, std::nullopt);
      replace(change.comment, std::nullopt);
      replace(change.nullable, true);
      replace(change.defaultValue, std::nullopt);
      type(change.type);
    } else if (change.kind == ChangeKind::SetProperty && change.value.size() != 1) {
      replace(change.value, "v");
    }
    replace(change.ifExists, false);
    if (change.constraint) {
      replace(change.constraint->rely, false);
    }
    if (change.comment && change.comment->size() > 1) {
      replace(change.comment, "c");
    }
    if (change.field.size() > 1) {
      replace(change.field, {change.field.back()});
    }
  }

  const Call& original_;
  Call draft_;
  /// While it is set, it stands for the draft's request.
  std::optional<iceberg::Request> request_;
  std::vector<Call> variants_;
};

}  // namespace

std::vector<Call> simplerCalls(const Call& call) { return Variants(call).collect(); }

Script withPlainDefinitions(Script script) {
  constexpr std::string_view kMarkers = "xyzw";
  std::size_t made = 0;
  for (Step& step : script) {
    Call& call = step.call;
    call.properties.clear();
    if (describe(call.op).takes(args::kTable | args::kView)) {
      const std::string marker =
          made < kMarkers.size() ? std::string(1, kMarkers[made]) : calls::serialName('m', made);
      ++made;
      const Call plain = calls::create(call.op, call.ident, {calls::column(marker)});
      call.table = plain.table;
      call.view = plain.view;
    }
  }
  return script;
}

}  // namespace catspec
