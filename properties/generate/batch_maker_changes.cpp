// How each kind of change is made, and spoilt.
#include <algorithm>
#include <charconv>
#include <cstdint>

#include "catspec/properties/generate/batch_maker.h"

namespace catspec {

DataType widened(Contents& contents, const DataType& type) {
  const std::string& name = type.name;
  if (name == "integer" || name == "short" || name == "byte") {
    return DataType::atomic(name == "integer" ? "long" : "integer");
  }
  if (name == "float") {
    return DataType::atomic("double");
  }
  if (const std::size_t open = name.find('(');
      open != std::string::npos && !name.starts_with("time")) {
    // A length or a precision, of which a decimal's is at most 38.
    std::uint16_t size = 0;
    const auto [rest, error] = std::from_chars(&name[open + 1], name.data() + name.size(), size);
    if (error == std::errc() && size != 38) {
      return DataType::atomic(name.substr(0, open + 1) + std::to_string(size + 1) + rest);
    }
  }
  return DataType::atomic(contents.dice().oneOf({"string", "long", "integer", "double"}));
}

Change propertyChange(Contents& contents, ChangeKind kind, const KnownProperties& properties,
                      std::string_view holder, const std::string& lastKey) {
  Dice& dice = contents.dice();
  Change change{.kind = kind, .key = lastKey};
  if (lastKey.empty() || dice.chance(40)) {
    const bool reuse =
        !properties.entries.empty() && dice.chance(kind == ChangeKind::SetProperty ? 55 : 80);
    change.key = reuse ? dice.pick(properties.entries).first : contents.key(holder);
  }
  if (kind == ChangeKind::SetProperty) {
    change.value = change.key == "owner" ? "someone" : contents.value(holder);
  }
  return change;
}

const BatchMaker::Field* BatchMaker::pickField(const std::function<bool(const Field&)>& test) {
  weights_.clear();
  for (const Field& field : fields_) {
    weights_.push_back(test(field) ? field.weight : 0);
  }
  const std::size_t index = dice_.weighted(weights_);
  const Field* const picked = weights_[index] > 0 ? &fields_[index] : nullptr;
  route_ = picked != nullptr ? picked->route : 0;
  dependent_ = picked != nullptr && !touched_.empty() && picked->path.front() == touched_.front();
  return picked;
}

std::string BatchMaker::freeName(const Field& field) {
  const auto isTaken = [&](const std::string& name) {
    return std::ranges::count(*field.siblings, name, &Column::name) > 0;
  };
  if (!freed_.empty() && !isTaken(freed_.back()) && dice_.chance(60)) {
    dependent_ = true;
    return freed_.back();
  }
  const std::string name = contents_.columnName();
  return isTaken(name) ? contents_.marker() : name;
}

ColumnPosition BatchMaker::position(const Field& field, bool mayFollowItself) {
  const std::string& sibling =
      !touched_.empty() && dice_.chance(50) &&
              std::ranges::count(*field.siblings, touched_.back(), &Column::name) > 0
          ? touched_.back()
          : dice_.pick(*field.siblings).name;
  dependent_ = dependent_ || (!touched_.empty() && sibling == touched_.back());
  const bool first = dice_.chance(25) || (!mayFollowItself && sibling == field.column->name);
  return {first ? std::nullopt : std::optional(sibling)};
}

std::optional<Change> BatchMaker::make(ChangeKind kind) {
  if (kind == ChangeKind::SetProperty || kind == ChangeKind::RemoveProperty) {
    Change change = propertyChange(contents_, kind, definition_.properties, "table", lastKey_);
    dependent_ = change.key == lastKey_;
    return change.key == "type" ? std::nullopt : std::optional(change);
  }
  if (kind == ChangeKind::AddConstraint || kind == ChangeKind::DropConstraint) {
    return constraintChange(kind);
  }
  const Field* const field = pickField([kind](const Field& it) {
    const Column& column = *it.column;
    const bool simple = column.type.kind == DataType::Kind::Atomic &&
                        !column.generationExpression && !column.identity;
    switch (kind) {
      case ChangeKind::UpdateColumnType:
        return simple && (!column.defaultValue || column.type.name == "integer");
      case ChangeKind::UpdateColumnNullability: return it.named || column.name != "key";
      case ChangeKind::UpdateColumnDefaultValue:
      case ChangeKind::ClusterBy: return simple && it.path.size() == 1;
      case ChangeKind::UpdateColumnPosition:
      case ChangeKind::DeleteColumn: return it.named && it.siblings->size() > 1;
      default: return it.named;
    }
  });
  return field != nullptr ? std::optional(fieldChange(kind, *field)) : std::nullopt;
}

Change BatchMaker::fieldChange(ChangeKind kind, const Field& field) {
  Change change{.kind = kind, .field = field.path};
  const Column& column = *field.column;
  switch (kind) {
    case ChangeKind::AddColumn:
      change.field.back() = freeName(field);
      change.type = contents_.type(1);
      change.nullable = !(contents_.sometimes(15) && contents_.allow("add", "not null"));
      change.comment = contents_.sometimes(25) ? std::optional(contents_.comment()) : std::nullopt;
      if (dice_.chance(40) && contents_.allow("add", "position")) {
        change.position = position(field, true);
      }
      if (field.path.size() == 1 && contents_.sometimes(15) &&
          isOffered(ChangeKind::UpdateColumnDefaultValue)) {
        change.defaultValue = contents_.literal(change.type);
      }
      break;
    case ChangeKind::RenameColumn: change.newName = freeName(field); break;
    case ChangeKind::UpdateColumnType: change.type = widened(contents_, column.type); break;
    case ChangeKind::UpdateColumnNullability:
      change.nullable = column.nullable == dice_.chance(15);
      break;
    case ChangeKind::UpdateColumnComment:
      change.comment = dice_.chance(10) ? "" : contents_.comment();
      break;
    case ChangeKind::UpdateColumnPosition: change.position = position(field, false); break;
    case ChangeKind::UpdateColumnDefaultValue:
      change.defaultValue =
          column.defaultValue && dice_.chance(50) ? std::nullopt : contents_.literal(column.type);
      break;
    case ChangeKind::ClusterBy:
      change.columns.resize(dice_.chance(75) ? 1 : 0, std::exchange(change.field, {}));
      break;
    default:
      change.ifExists = dice_.chance(35);
      change.field.back() = change.ifExists && dice_.chance(50) ? "gone" : change.field.back();
  }
  return change;
}

std::optional<Change> BatchMaker::constraintChange(ChangeKind kind) {
  const std::span<const Constraint> present =
      definition_.constraints ? *definition_.constraints : std::span<const Constraint>();
  if (kind == ChangeKind::DropConstraint) {
    const bool absent = present.empty() || dice_.chance(15);
    if (absent && dice_.chance(60)) {
      return std::nullopt;
    }
    return Change{.kind = kind,
                  .ifExists = absent || dice_.chance(30),
                  .name = absent ? "gone" : dice_.pick(present).name,
                  .cascade = dice_.chance(20)};
  }
  std::optional<Constraint> constraint;
  // Few columns suit one.
  for (int attempt = 0; attempt < 3 && !constraint; ++attempt) {
    constraint = contents_.constraint(*definition_.columns);
  }
  if (constraint && std::ranges::count(present, constraint->name, &Constraint::name) > 0 &&
      dice_.chance(70)) {
    constraint->name = contents_.marker();
  }
  return constraint ? std::optional(Change{.kind = kind, .constraint = constraint}) : std::nullopt;
}

bool BatchMaker::spoil(Change& change) {
  if (change.kind == ChangeKind::DropConstraint) {
    change = {.kind = change.kind, .name = "gone"};
    spoilt_ = 0;
    return true;
  }
  if (change.field.empty()) {
    return false;
  }
  const FieldPath parent(change.field.begin(), change.field.end() - 1);
  const Field* const sibling = pickField([&](const Field& it) {
    return it.path != change.field && it.path.size() == change.field.size() &&
           std::equal(parent.begin(), parent.end(), it.path.begin());
  });
  const std::string missing = !freed_.empty() && dice_.chance(70) ? freed_.back() : "gone";
  change.ifExists = false;
  spoilt_ = 0;
  if (change.position && dice_.chance(50)) {
    spoilt_ = 1;
    change.position->after = missing;
  } else if (change.kind == ChangeKind::RenameColumn && sibling != nullptr && dice_.chance(60)) {
    spoilt_ = 2;
    change.newName = sibling->path.back();
  } else if (change.kind == ChangeKind::AddColumn && sibling != nullptr && dice_.chance(75)) {
    spoilt_ = 3;
    change.field = sibling->path;
    change.position.reset();
    if (sibling->column->type.kind != DataType::Kind::Struct && dice_.chance(35)) {
      spoilt_ = 4 + static_cast<unsigned>(sibling->column->type.kind);
      change.field.emplace_back("f");
      change.defaultValue.reset();
    }
  } else if (change.kind == ChangeKind::AddColumn || dice_.chance(20)) {
    spoilt_ = 8;
    change.field.insert(change.field.end() - 1, missing);
    change.defaultValue.reset();
  } else {
    change.field.back() = missing;
    // The name that the batch has just freed is the likeliest to be mistaken for present.
    change.field = missing == "gone" ? change.field : freed_;
  }
  return true;
}

}  // namespace catspec
