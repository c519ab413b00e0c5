#include "catspec/model/rules/choice.h"

#include <bit>

namespace catspec {
namespace {

enum class Family : std::uint8_t { Support, MissingNamespace, Lifetime };

constexpr Ways kYesOrNo = way::kYes | way::kNo;
constexpr auto kFirstChange = static_cast<std::size_t>(Choice::SetProperty);

constexpr std::array<std::string_view, kFirstChange> kChoiceNames{
    "case.namespaces",
    "case.relations",
    "case.columns",
    "caseBeyondAscii.namespaces",
    "caseBeyondAscii.relations",
    "caseBeyondAscii.columns",
    "supports.cascade",
    "supports.renameTableAcrossNamespaces",
    "supports.renameViewAcrossNamespaces",
    "supports.loadForWrite",
    "renameOntoItself.tables",
    "renameOntoItself.views",
    "supports.caseOnlyRename",
    "supports.createImpliedNamespace",
    "impliedNamespaceStays.ancestors",
    "keeps.namespaceProperties",
    "versionsEveryChange",
    "computesLocations",
    "keeps.viewCurrentCatalog",
    "keeps.viewCurrentNamespace",
    "keeps.viewSqlConfigs",
    "keeps.viewSchemaMode",
    "keeps.viewQueryColumnNames",
    "keeps.viewDependencies",
    "caches",
    "prefixesExist",
    "accepts.nestedNamespaces",
    "accepts.tableProperties",
    "accepts.viewProperties",
    "has.tableComments",
    "accepts.partitioning",
    "accepts.columnDetails",
    "accepts.constraints",
    "has.tableIds",
    "has.columnIds",
    "has.tableVersions",
    "has.timeTravelByVersion",
    "has.timeTravelByTimestamp",
    "has.changelogVersions",
    "has.metadataColumns",
    "has.schemaEvolution",
    "accepts.batches",
    "has.concurrentClients",
    "has.durableStore"};
static_assert(!kChoiceNames.back().empty());

Choice inFamily(Family family, Op op) {
  return static_cast<Choice>(kNamedChoiceCount + static_cast<std::size_t>(family) * kOpCount +
                             static_cast<std::size_t>(op));
}

bool isNamed(Choice choice) { return choice <= Choice::Nothing; }
bool isLetterCase(Choice choice) { return choice <= Choice::ColumnCase; }
bool isRenameOntoItself(Choice choice) {
  return choice == Choice::TableRenameOntoItself || choice == Choice::ViewRenameOntoItself;
}

Family familyOf(Choice choice) {
  return static_cast<Family>((static_cast<std::size_t>(choice) - kNamedChoiceCount) / kOpCount);
}

Op operationOf(Choice choice) {
  return static_cast<Op>((static_cast<std::size_t>(choice) - kNamedChoiceCount) % kOpCount);
}

Ways waysForMissingNamespace(Op op, Dialect dialect) {
  // The REST specification does not mark its errors optional, but is silent on missing parents.
  const bool optional = dialect != Dialect::IcebergRest;
  switch (op) {
    case Op::CreateNamespace: return way::kRefused | way::kImplied;
    case Op::CreateTable:
    case Op::CreateTableLike:
    case Op::CreateView:
    case Op::CreateOrReplaceView:
    case Op::RenameTable:
    case Op::RenameView: return optional ? way::kRefused | way::kImplied : way::kRefused;
    case Op::AlterNamespace:
      return optional ? way::kRefused | way::kIgnored | way::kImplied : way::kRefused;
    case Op::DropNamespace:
      return dialect == Dialect::Spark ? way::kRefused | way::kIgnored : way::kRefused;
    case Op::ListNamespaces:
    case Op::LoadNamespaceMetadata:
    case Op::ListTables:
    case Op::ListTableSummaries:
    case Op::ListViews:
    case Op::ListRelationSummaries: return optional ? way::kRefused | way::kIgnored : way::kRefused;
    default: return 0;
  }
}

Ways legalWaysInFamily(Choice choice, Dialect dialect) {
  const Op op = operationOf(choice);
  switch (familyOf(choice)) {
    case Family::Support: return op == Op::Initialize ? 0 : kYesOrNo;
    case Family::MissingNamespace: return waysForMissingNamespace(op, dialect);
    case Family::Lifetime: break;
  }
  return (waysForMissingNamespace(op, dialect) & way::kImplied) != 0 ? kYesOrNo : 0;
}

}  // namespace

Choice supportOf(Op op) { return inFamily(Family::Support, op); }
Choice missingNamespaceIn(Op op) { return inFamily(Family::MissingNamespace, op); }
Choice lifetimeImpliedBy(Op op) { return inFamily(Family::Lifetime, op); }

Choice acceptanceOf(ChangeKind kind) {
  return static_cast<Choice>(kFirstChange + static_cast<std::size_t>(kind));
}

std::string nameOf(Choice choice) {
  const auto index = static_cast<std::size_t>(choice);
  if (index < kFirstChange) {
    return std::string(kChoiceNames[index]);
  }
  if (choice < Choice::BothKinds) {
    return "accepts." + std::string(nameOf(static_cast<ChangeKind>(index - kFirstChange)));
  }
  if (isNamed(choice)) {
    return {};
  }
  constexpr std::array<std::string_view, 3> kFamilies{"supports.", "missingNamespace.",
                                                      "impliedNamespaceStays."};
  return std::string(kFamilies[static_cast<std::size_t>(familyOf(choice))]) +
         std::string(nameOf(operationOf(choice)));
}

std::string_view nameOf(Choice choice, Ways one) {
  constexpr std::array<std::string_view, 4> kCases{"sensitive", "lower", "upper", "preserved"};
  constexpr std::array<std::string_view, 3> kFates{"refused", "ignored", "implied"};
  const auto bit = static_cast<std::size_t>(std::countr_zero(one));
  if (isLetterCase(choice)) {
    return kCases.at(bit);
  }
  if (isRenameOntoItself(choice) ||
      (!isNamed(choice) && familyOf(choice) == Family::MissingNamespace)) {
    return kFates.at(bit);
  }
  return one == way::kYes ? "yes" : "no";
}

Ways legalWays(Choice choice, Dialect dialect) {
  if (!isNamed(choice)) {
    return legalWaysInFamily(choice, dialect);
  }
  if (isLetterCase(choice)) {
    return way::kSensitive | way::kInsensitive;
  }
  if (isRenameOntoItself(choice)) {
    return way::kRefused | way::kIgnored;
  }
  if ((choice == Choice::Cascade || choice == Choice::Caches) && dialect == Dialect::IcebergRest) {
    return way::kNo;
  }
  if (choice == Choice::PrefixesExist && dialect == Dialect::Paimon) {
    return 0;
  }
  return choice >= Choice::BothKinds ? 0 : kYesOrNo;
}

bool isObserved(Choice choice) { return choice >= Choice::Nesting && choice < Choice::BothKinds; }

Choices::Choices(Dialect dialect) {
  for (std::size_t choice = 0; choice < kChoiceCount; ++choice) {
    open_[choice] = legalWays(static_cast<Choice>(choice), dialect);
  }
}

bool Choices::narrow(Choice choice, Ways ways) {
  if (!mayBe(choice, ways)) {
    return false;
  }
  open_[index(choice)] &= ways;
  return true;
}

void Choices::widen(const Choices& other) {
  for (std::size_t choice = 0; choice < kChoiceCount; ++choice) {
    open_[choice] |= other.open_[choice];
  }
}

}  // namespace catspec
