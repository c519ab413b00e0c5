#include "catspec/properties/races/race_scripts.h"

#include <algorithm>
#include <array>

#include "catspec/model/contract/roles.h"
#include "catspec/properties/races/plain_commits.h"
#include "catspec/properties/races/plain_objects.h"

namespace catspec::races {
namespace {

/// Each added column doubles as a place in an order, and the search must try every such order.
constexpr std::size_t kMostAddedColumns = 3;

class RaceWriter {
 public:
  RaceWriter(const Session& session, unsigned clients, Dice& dice)
      : session_(session), dice_(dice), clients_(clients), race_{homeSetUp(session)} {
    const unsigned most = std::min(clients, kMostOrderedClients);
    racers_ = dice.chance(60) ? most : 2 + dice.below(most - 1);
  }

  Race write() {
    using Shape = void (RaceWriter::*)();
    constexpr std::array<Shape, 11> kShapes{
        &RaceWriter::createOneName,    &RaceWriter::contestName,
        &RaceWriter::contestNamespace, &RaceWriter::changeOneTable,
        &RaceWriter::changeOther,      &RaceWriter::fillWhileDropping,
        &RaceWriter::workOnSiblings,   &RaceWriter::readWhileWriting,
        &RaceWriter::commitOnOneBase,  &RaceWriter::commitToTwoTables,
        &RaceWriter::insertAtOnce};
    const int commits = session_.offers(Op::UpdateTable) ? 5 : 0;
    const int transactions = session_.offers(Op::CommitTransaction) ? 4 : 0;
    const int inserts = session_.offers(Op::CommitData) && session_.offers(Op::ReadRows) ? 3 : 0;
    (this->*kShapes[dice_.weighted(
                std::array{3, 6, 1, 3, 2, 3, 2, 3, commits, transactions, inserts})])();
    // The last lane's thread tends to be off first, so each part gets that place in some races.
    std::ranges::rotate(race_.lanes, race_.lanes.begin() + dice_.below(race_.lanes.size()));
    const bool staggered = dice_.chance(40);
    for (Lane& lane : race_.lanes) {
      lane.lag = staggered ? static_cast<double>(dice_.below(100)) / 100 : 0;
      // A second call of a client that caches could rest on what its first one saw.
      if (session_.profile.choices.is(Choice::Caches, way::kYes)) {
        lane.calls.resize(1);
      }
    }
    return std::move(race_);
  }

 private:
  /// Everyone creates one name, as one kind of thing or half of them as the other.
  void createOneName() {
    const bool mixed =
        session_.offers(Op::CreateTable) && session_.offers(Op::CreateView) && dice_.chance(60);
    const Keyspace usual = anyKeyspace();
    while (race_.lanes.size() < clients_) {
      const Keyspace alternate = race_.lanes.size() % 2 == 0 ? Keyspace::Tables : Keyspace::Views;
      addLane({create(mixed ? alternate : usual, target_)});
    }
  }

  /// Two kinds of claim on one name, which may be taken at the start.
  void contestName() {
    const Keyspace holder = anyKeyspace();
    const bool taken = dice_.chance(50);
    if (taken) {
      race_.setUp.push_back(create(holder, target_));
    }
    const std::array claims{dice_.below(taken ? 6 : 3), dice_.below(taken ? 6 : 3)};
    while (race_.lanes.size() < racers_) {
      addLane({claim(claims[race_.lanes.size() % 2], holder)});
    }
  }

  Call claim(std::size_t sort, Keyspace holder) {
    const Keyspace keyspace = dice_.chance(70) ? holder : anyKeyspace();
    switch (sort) {
      case 0: return create(keyspace, target_);
      case 1: return calls::rename(opFor(Role::Moves, keyspace), existing(keyspace), target_);
      case 2:
        return session_.offers(Op::CreateOrReplaceView)
                   ? createMarked(Op::CreateOrReplaceView, target_, marks_++)
                   : create(keyspace, target_);
      case 3: return calls::at(opFor(Role::Drops, holder), target_);
      case 4: return calls::rename(opFor(Role::Moves, holder), target_, freshName());
      default: return change(holder, target_);
    }
  }

  void contestNamespace() {
    const bool drops = dice_.chance(40);
    // A store that has a row for each property may be unique only by name and key.
    const bool haveOwnKeys = accepts(Choice::NamespaceProperties) && dice_.chance(50);
    while (race_.lanes.size() < racers_) {
      Call call =
          calls::on(drops && dice_.chance(50) ? Op::DropNamespace : Op::CreateNamespace, {"b"});
      if (haveOwnKeys && call.op == Op::CreateNamespace) {
        call.properties = {{markedProperty(marks_++).key, "v"}};
      }
      addLane({std::move(call)});
    }
  }

  void changeOneTable() {
    race_.setUp.push_back(create(Keyspace::Tables, target_));
    std::size_t columns = accepts(Choice::AddColumn) && dice_.chance(40) ? kMostAddedColumns : 0;
    while (race_.lanes.size() < racers_) {
      if (columns > 0) {
        --columns;
        addLane({calls::alter(target_, {calls::addColumn({calls::serialName('c', marks_++)})})});
      } else if (racers_ <= 4 && dice_.chance(30)) {
        addLane({change(Keyspace::Tables, target_), change(Keyspace::Tables, target_)});
      } else {
        addLane({change(Keyspace::Tables, target_)});
      }
    }
  }

  /// Everyone replaces one view, or alters one namespace.
  void changeOther() {
    const bool view = session_.offers(Op::ReplaceView) && dice_.chance(40);
    if (view) {
      race_.setUp.push_back(create(Keyspace::Views, target_));
    }
    while (race_.lanes.size() < racers_) {
      addLane({view ? change(Keyspace::Views, target_)
                    : Call{.op = Op::AlterNamespace,
                           .ns = kHome,
                           .changes = {markedProperty(marks_++)}}});
    }
  }

  void fillWhileDropping() {
    const Namespace doomed{"b"};
    const Keyspace keyspace = anyKeyspace();
    const std::size_t sort = dice_.below(4);
    race_.setUp.push_back(calls::on(Op::CreateNamespace, doomed));
    addLane({calls::on(Op::DropNamespace, doomed)});
    // With many at it, one nearly always comes first, and the drop has nothing to get wrong.
    for (const std::size_t racers = std::min<std::size_t>(racers_, 2 + dice_.below(2));
         race_.lanes.size() < racers;) {
      const std::string name = freshName().name;
      if (sort == 0 && accepts(Choice::Nesting)) {
        addLane({calls::on(Op::CreateNamespace, {doomed[0], name})});
      } else if (sort == 1 &&
                 accepts(keyspace == Keyspace::Views ? Choice::ViewMoves : Choice::TableMoves)) {
        addLane({calls::rename(opFor(Role::Moves, keyspace), existing(keyspace), {doomed, name})});
      } else {
        addLane({create(keyspace, {doomed, name})});
      }
    }
  }

  void workOnSiblings() {
    const bool onlyCreates = dice_.chance(50);
    const Keyspace keyspace = anyKeyspace();
    while (race_.lanes.size() < racers_) {
      switch (onlyCreates ? 0 : dice_.below(4)) {
        case 0: addLane({create(keyspace, freshName())}); break;
        case 1: addLane({calls::at(opFor(Role::Drops, keyspace), existing(keyspace))}); break;
        case 2: addLane({change(keyspace, existing(keyspace))}); break;
        default: {
          const Identifier from = existing(keyspace);
          addLane({calls::rename(opFor(Role::Moves, keyspace), from, freshName())});
        }
      }
    }
  }

  void readWhileWriting() {
    const Keyspace keyspace = anyKeyspace();
    const std::size_t sort = dice_.below(5);
    const Identifier other = sort == 0 ? freshName() : target_;
    if (sort != 1) {
      race_.setUp.push_back(create(keyspace, target_));
    }
    Call write = change(keyspace, target_);
    if (sort < 2) {
      write = sort == 0 ? calls::rename(opFor(Role::Moves, keyspace), target_, other)
                        : create(keyspace, target_);
    } else if (keyspace == Keyspace::Tables && accepts(Choice::Batches)) {
      write.changes.push_back(markedProperty(marks_++));
    }
    addLane({write});
    while (race_.lanes.size() < std::min<std::size_t>(racers_, 4)) {
      const Call here = calls::at(opFor(Role::Loads, keyspace), target_);
      const Call there = calls::at(opFor(Role::Loads, keyspace), other);
      addLane(dice_.chance(50) ? std::vector{here, there, here} : std::vector{there, here, there});
    }
  }

  /// Appends on one snapshot, of which one at most may win; or one of them beside commits that do
  /// not conflict with it, and must not undo it.
  void commitOnOneBase() {
    std::ranges::copy(tableWithASnapshot(target_), std::back_inserter(race_.setUp));
    const bool allAppend = dice_.chance(50);
    while (race_.lanes.size() < std::min<std::size_t>(racers_, 4)) {
      const bool appends = allAppend || race_.lanes.empty();
      addLane({iceberg::callWith(
          Op::UpdateTable, target_,
          appends ? markedAppend(target_, marks_++) : markedPropertyCommit(marks_++))});
    }
  }

  /// A transaction beside readers, or beside a rival for one of its tables or for both.
  void commitToTwoTables() {
    const Identifier other = atHome("u");
    for (const Identifier& table : {target_, other}) {
      std::ranges::copy(tableWithASnapshot(table), std::back_inserter(race_.setUp));
    }
    addLane({markedTransaction(target_, other, marks_++)});
    const std::size_t sort = dice_.below(4);
    if (sort < 2) {
      addLane({sort == 0
                   ? markedTransaction(other, target_, marks_++)
                   : iceberg::callWith(Op::UpdateTable, other, markedAppend(other, marks_++))});
    }
    const Call here = calls::at(Op::LoadTable, target_);
    const Call there = calls::at(Op::LoadTable, other);
    while (sort >= 2 && race_.lanes.size() < std::min<std::size_t>(racers_, 4)) {
      addLane(race_.lanes.size() % 2 == 1 ? std::vector{here, there, here, there}
                                          : std::vector{there, here, there, here});
    }
  }

  /// Inserts into one table; or one insert beside a change to that table, which must not undo it.
  void insertAtOnce() {
    const Call table = create(Keyspace::Tables, target_);
    race_.setUp.insert(race_.setUp.end(), {table, insertMarked(table, marks_++)});
    const bool allInsert = !session_.offers(Op::AlterTable) || dice_.chance(70);
    while (race_.lanes.size() < std::min<std::size_t>(racers_, 3)) {
      addLane({allInsert || race_.lanes.empty() ? insertMarked(table, marks_++)
                                                : change(Keyspace::Tables, target_)});
    }
  }

  [[nodiscard]] bool accepts(Choice choice) const {
    return session_.profile.choices.is(choice, way::kYes);
  }
  Keyspace anyKeyspace() {
    const bool views =
        session_.offers(Op::CreateView) && (!session_.offers(Op::CreateTable) || dice_.chance(35));
    return views ? Keyspace::Views : Keyspace::Tables;
  }
  Identifier freshName() { return atHome(calls::serialName('n', marks_++)); }
  Identifier existing(Keyspace keyspace) {
    return race_.setUp.emplace_back(create(keyspace, freshName())).ident;
  }
  Call create(Keyspace keyspace, Identifier ident) {
    return createMarked(opFor(Role::Creates, keyspace), std::move(ident), marks_++);
  }
  Call change(Keyspace keyspace, Identifier ident) {
    return changeMarked(keyspace, std::move(ident), marks_++);
  }
  void addLane(std::vector<Call> calls) {
    race_.lanes.push_back({static_cast<int>(race_.lanes.size() + 1), std::move(calls)});
  }

  const Session& session_;
  Dice& dice_;
  unsigned clients_;
  std::size_t racers_ = 2;
  const Identifier target_ = atHome("t");
  std::size_t marks_ = 0;
  Race race_;
};

}  // namespace

Race drawRace(const Session& session, unsigned clients, Dice& dice) {
  return RaceWriter(session, clients, dice).write();
}

}  // namespace catspec::races
