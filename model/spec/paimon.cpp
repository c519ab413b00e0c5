// What Paimon's Catalog adds to the shared operations: keys, special names and locations.
#include <algorithm>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

/// An object name with a `$` in it: `t$files`, `t$branch_b`, `t$branch_b$files`, or malformed.
struct SpecialName {
  std::string table;
  bool isSystemTable = false;
};

std::optional<SpecialName> specialName(const std::string& name) {
  const std::size_t first = name.find('$');
  if (first == std::string::npos) {
    return std::nullopt;
  }
  const std::string_view rest = std::string_view(name).substr(first + 1);
  const auto marks = std::ranges::count(rest, '$');
  const bool system = first > 0 && !rest.empty() && !rest.ends_with('$') &&
                      marks == (rest.starts_with("branch_") ? 1 : 0);
  return SpecialName{name.substr(0, first), system};
}

std::vector<std::string> partitionKeys(const TableInfo& table) {
  std::vector<std::string> keys;
  for (const Transform& transform : table.partitioning) {
    for (const FieldPath& column : transform.columns) {
      keys.push_back(column.empty() ? "" : column.front());
    }
  }
  return keys;
}

/// A call that would put a table under a special name.
void claimSpecialName(Ruling& ruling, const Call& call, const Identifier& ident) {
  if (specialName(ident.name)->isSystemTable) {
    ruling.fail(Rule::PaimonSystemTableNotCreated, Errors::any());
    if (call.ignoreIfExists || call.ignoreIfNotExists) {
      ruling.answerInstead(Rule::PaimonSystemTableNotCreated, Pattern::nothing());
    }
    return;
  }
  ruling.write(Key::of(ident), Entry::unknown(kind::kRelation));
  if (call.op == Op::RenameTable) {
    ruling.write(Key::of(call.ident), Entry::unknown(kind::kRelation));
  }
  ruling.leaveOpen(Leniency::KeepHiddenNames);
}

/// The drop is aimed at the table that the name belongs to, since that is what it could harm.
void dropSystemTable(Ruling& ruling, const Call& call, const SpecialName& special) {
  ruling.locate(Identifier{call.ident.ns, special.table});
  ruling.fail(Rule::PaimonSystemTableNotDropped, Errors::any());
  if (call.ignoreIfNotExists) {
    ruling.answerInstead(Rule::PaimonSystemTableNotDropped, Pattern::nothing());
  }
}

/// Whatever it answers, the table that the name belongs to is a bystander, unless this writes to
/// one of its branches, which may be the main one.
void writeUnderSpecialName(Ruling& ruling, const Call& call, const SpecialName& special) {
  const Key base = Key::of(Identifier{call.ident.ns, special.table});
  const auto forgetContentOf = [&](const Key& key, Entry entry) {
    if (entry.table) {
      entry.table = nullptr;
      ruling.write(key, std::move(entry));
    }
  };
  if (call.op == Op::RenameTable) {
    ruling.write(Key::of(call.to), Entry::unknown(kind::kRelation));
  } else if (describe(call.op).role == Role::Alters && !special.isSystemTable) {
    forgetContentOf(base, ruling.entry(base));
    ruling.given().state.forEachTwin(base, forgetContentOf);
  }
  ruling.leaveOpen(Leniency::KeepHiddenNames);
}

void matchLocation(Inspection& inspection, const Key& key, bool plain) {
  const auto* const location = inspection.expect<std::string>();
  if (location == nullptr || location->empty()) {
    inspection.reject(inspection.rule(), "the location is empty");
    return;
  }
  // A server may move a table or keep its old place, but a computed location follows the name.
  if (!inspection.choices().is(Choice::ComputesLocations, way::kYes)) {
    return;
  }
  // Unusual names may come to one location, as long as they are not both in use.
  const State& state = inspection.given().state;
  if (state.lookup(key).isPresent()) {
    state.forEachChild(key.parent(), [&](const Key& sibling, const Entry& entry) {
      const std::string* const its = inspection.note("located " + sibling.bytes());
      if (sibling != key && entry.isPresent() && its != nullptr && *its == *location) {
        inspection.reject(inspection.rule(), show(sibling.levels()) + " has the same location");
      }
    });
  }
  inspection.learnNote("located " + key.bytes(), *location);
  if (!plain) {
    return;
  }
  const std::string* const owner = inspection.note("location " + *location);
  const std::string* const earlier = inspection.note("located " + key.bytes());
  if (owner != nullptr && *owner != key.bytes()) {
    inspection.reject(inspection.rule(), "another name has the same location");
  } else if (earlier != nullptr && *earlier != *location) {
    inspection.reject(inspection.rule(), "the location was " + inQuotes(*earlier) + " before");
  }
  inspection.learnNote("location " + *location, key.bytes());
}

}  // namespace

void checkPaimonKeys(Ruling& ruling, const TableInfo& table) {
  for (const std::vector<std::string>& keys : {table.primaryKeys, partitionKeys(table)}) {
    const auto isBad = [&](const std::string& key) {
      const auto namesIt = [&](const Column& column) { return areTwins(column.name, key); };
      return std::ranges::count(keys, key) > 1 || std::ranges::none_of(table.columns, namesIt);
    };
    if (std::ranges::any_of(keys, isBad)) {
      ruling.fail(Rule::PaimonKeysAreColumns, Errors::any());
    }
  }
  if (hasNestedKey(table)) {
    ruling.mayRefuse(Leniency::RefuseDefinition, Errors::any())
        .alsoReached.insert(Rule::PaimonNestedKey);
  }
}

bool hasNestedKey(const TableInfo& table) {
  const std::vector<std::string> partitions = partitionKeys(table);
  return std::ranges::any_of(table.columns, [&](const Column& column) {
    return column.type.kind != DataType::Kind::Atomic &&
           std::ranges::count(table.primaryKeys, column.name) +
                   std::ranges::count(partitions, column.name) >
               0;
  });
}

bool paimonSpecialName(Ruling& ruling, const Call& call) {
  if (!describe(call.op).takes(args::kIdent)) {
    return false;
  }
  const std::optional<SpecialName> special = specialName(call.ident.name);
  if (call.op == Op::RenameTable && specialName(call.to.name)) {
    ruling.locate(call.ident);
    claimSpecialName(ruling, call, call.to);
  } else if (!special) {
    return false;
  } else if (call.op == Op::CreateTable) {
    claimSpecialName(ruling, call, call.ident);
  } else if (call.op == Op::DropTable && special->isSystemTable &&
             ruling.entry(Key::of(call.ident)).isAbsent()) {
    dropSystemTable(ruling, call, *special);
  } else if (describe(call.op).writes) {
    writeUnderSpecialName(ruling, call, *special);
  } else if (const Place base = ruling.locate(Identifier{call.ident.ns, special->table});
             !base.exists() && !isSystemNamespace(call.ident.ns) &&
             ruling.entry(Key::of(call.ident)).isAbsent() &&
             (call.op == Op::TableExists || describe(call.op).result == ResultKind::Table)) {
    ruling.fail(Rule::PaimonSystemTableOfMissing, Errors::any());
    if (call.op == Op::TableExists) {
      ruling.answerInstead(Rule::PaimonSystemTableOfMissing, Pattern::boolean(false));
    }
  } else {
    ruling.leaveOpen(Leniency::KeepHiddenNames);
  }
  return true;
}

void getFormatTable(Ruling& ruling, const Call& call) {
  const auto place =
      require(ruling, call.ident, kind::kTable, Rule::PaimonFormatTable, Rule::PaimonFormatTable);
  if (!place) {
    return;
  }
  const std::optional<bool> isFormatTable = tableStateOf(ruling.entry(place->key)).isFormatTable;
  if (!(isFormatTable ? *isFormatTable : ruling.eitherWay())) {
    ruling.fail(Rule::PaimonFormatTable, Errors::any());
  }
  ruling.succeed(Rule::PaimonFormatTable, currentTable(place->key));
}

void getLocation(Ruling& ruling, const Call& call) {
  const bool ofTable = call.op == Op::GetTableLocation;
  const Rule rule = ofTable ? Rule::PaimonTableLocation : Rule::PaimonDatabaseLocation;
  const Place place = ofTable ? ruling.locate(call.ident) : ruling.locate(call.ns);
  allowRefusalOfName(ruling, place);
  if (!place.exists() && !place.refusable && !ruling.chose(Choice::ComputesLocations, way::kYes)) {
    ruling.fail(rule, Errors::any());
  }
  const bool plain =
      ofTable ? isPlain(call.ident.ns) && isPlain(call.ident.name) : isPlain(call.ns);
  ruling.succeed(rule,
                 Pattern::result("a location", [key = place.key, plain](Inspection& inspection) {
                   matchLocation(inspection, key, plain);
                 }));
}

void getTableFileSystem(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  if (!place.exists() || place.refusable) {
    ruling.leaveOpen();
    return;
  }
  ruling.succeed(Rule::PaimonFileSystem,
                 Pattern::result("a file system",
                                 [](Inspection& inspection) { inspection.expect<std::string>(); }));
}

}  // namespace catspec::spec
