#include "catspec/properties/generate/name_pool.h"

#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

Trait traitOfKinship(std::string_view where, Kinship kinship) {
  return traitOf(where) + static_cast<Trait>(kinship);
}

/// A kinship that the catalog does not always refuse, and that is safe to send.
Kinship drawKinship(const Session& session, const Acceptance& acceptance, Dice& dice,
                    std::string_view where) {
  std::vector<Trait> unused;
  for (int attempt = 0; attempt < 8; ++attempt) {
    const auto kinship = static_cast<Kinship>(dice.weighted(kKinshipWeights));
    if ((kinship != Kinship::Path || session.options().confinement.unsafeNames) &&
        acceptance.allow(traitOfKinship(where, kinship), dice, unused)) {
      return kinship;
    }
  }
  return Kinship::Prefix;
}

unsigned featuresOf(const Entry& entry) {
  if (entry.view) {
    const View& view = entry.view->view;
    return (view.properties.empty() ? 0U : 2U) |
           (view.currentNamespace.empty() && view.sqlConfigs.empty() ? 0U : 4U);
  }
  if (!entry.table) {
    return 0;
  }
  const Definition& definition = entry.table->definition();
  const auto has = [](const auto& part) { return part && !part->empty(); };
  const auto isNested = [](const Column& it) { return it.type.kind != DataType::Kind::Atomic; };
  const bool conflicts =
      definition.columns && std::ranges::any_of(*definition.columns, [](const Column& it) {
        return it.name.starts_with('_');
      });
  const auto isData = [](const Revision& it) { return it.cause == Revision::Cause::Data; };
  return (has(definition.partitioning) ? 1U : 0U) | (conflicts ? 32U : 0U) |
         (definition.properties.entries.empty() ? 0U : 2U) |
         (definition.columns && std::ranges::any_of(*definition.columns, isNested) ? 4U : 0U) |
         (has(definition.constraints) || has(definition.primaryKeys) ? 8U : 0U) |
         (std::ranges::any_of(entry.table->history.revisions(), isData) ||
                  entry.table->branches.size() > 1
              ? 16U
              : 0U);
}

Past pastAfter(const Call& call, const PooledName& pooled, bool existed) {
  const Operation& operation = describe(call.op);
  const bool named = pooled.isNamespace()
                         ? operation.takes(args::kNamespace) && call.ns == pooled.ident.ns
                         : operation.takes(args::kIdent);
  if (!pooled.exists()) {
    if (!named) {
      return Past::Swept;
    }
    return operation.takes(args::kTo) ? Past::RenamedAway : Past::Dropped;
  }
  if (existed) {
    return operation.takes(args::kBranch) ? Past::Committed : Past::Altered;
  }
  if (!named) {
    return Past::Implied;
  }
  return operation.takes(args::kTo) ? Past::RenamedIn : Past::Created;
}

}  // namespace

NamePool::NamePool(const Session& session, const Acceptance& acceptance, Dice& dice) {
  const bool confined = !session.options().confinement.within.empty();
  const DialectTraits& dialect = catspec::describe(session.info().dialect);
  const bool nests =
      dialect.nestsNamespaces && (!session.profile.choices.is(Choice::Nesting, way::kNo) ||
                                  dice.chance(session.offers(Op::CreateNamespace) ? 8 : 50));
  names_.reserve(80);
  addNamespace(kWithinAlias);
  if (!confined) {
    addNamespace({"b"});
    if (nests && dice.chance(65)) {
      addNamespace({"a", "b"});
      if (dice.chance(55)) {
        addNamespace(
            dice.oneOf<Namespace>({{"a", "b", "c"}, {"a", "b", "c"}, {"a", "b", "b"}, {"b", "b"}}));
      }
      if (dice.chance(40)) {
        addNamespace({"a", dice.oneOf({"c", "c", "t", "a"})});
      }
    }
    if (dice.chance(65)) {
      addNamespacePair(session, acceptance, dice, nests);
    }
    if (session.offers(Op::CreateNamespace)) {
      addNamespace(nests && dice.chance(25) ? Namespace{"a", "z"} : Namespace{"z"});
      names_.back().phantom = true;
    }
  }
  namespaceCount_ = names_.size();

  std::vector<PooledName> names(2);
  names[0].ident.name = "t";
  names[1].ident.name = dice.chance(90) ? "u" : "b";
  for (const std::size_t stem : {0, 1}) {
    // System tables need a plain name to belong to.
    if (dice.chance(stem == 0 ? 70 : dialect.hasSystemTables ? 0 : 40)) {
      const Kinship kinship = drawKinship(session, acceptance, dice, "relation");
      const std::array<std::string, 2> pair = kin(kinship, names[stem].ident.name, dice);
      const std::size_t partner = names.size();
      names[stem] = {.ident = {{}, pair[0]}, .partner = partner, .kinship = kinship};
      names.push_back({.ident = {{}, pair[1]}, .partner = stem, .kinship = kinship, .odd = true});
    }
  }
  if (names.size() == 2 && dice.chance(60)) {
    names.emplace_back().ident.name = "v";
  }
  for (PooledName& name : names) {
    name.trait = isPlain(name.ident.name) ? std::nullopt
                                          : std::optional(traitOfKinship("relation", name.kinship));
  }
  if (dialect.hasSystemTables && dice.chance(50)) {
    const auto* const suffix = dice.oneOf(
        {"$snapshots", "$files", "$schemas", "$branch_b", "$branch_b$snapshots", "$other"});
    names.push_back({.ident = {{}, names[1].ident.name + suffix},
                     .partner = 1,
                     .kinship = Kinship::Suffix,
                     .odd = true});
  }
  nameCount_ = names.size();
  for (std::size_t ns = 0; ns < namespaceCount_; ++ns) {
    for (PooledName pooled : names) {
      pooled.ident.ns = names_[ns].ident.ns;
      pooled.key = Key::of(pooled.ident);
      pooled.parent = ns;
      pooled.partner = pooled.partner ? std::optional(slot(ns, *pooled.partner)) : std::nullopt;
      names_.push_back(std::move(pooled));
    }
  }
  names_[0].holds = confined ? kind::kNamespace : kind::kAbsent;
}

void NamePool::addNamespace(Namespace levels, Kinship kinship, bool odd) {
  Key key = Key::of(levels);
  if (!find(key)) {
    const std::optional<std::size_t> parent = find(key.parent());
    names_.push_back({.ident = {std::move(levels), ""}, .key = key, .parent = parent});
  }
  PooledName& pooled = names_[*find(key)];
  pooled.kinship = kinship;
  pooled.odd = odd;
  if (!isPlain(key.name())) {
    pooled.trait = traitOfKinship("namespace", kinship);
  }
}

void NamePool::addNamespacePair(const Session& session, const Acceptance& acceptance, Dice& dice,
                                bool nests) {
  std::array<Namespace, 2> pair;
  Kinship kinship = Kinship::Joined;
  std::vector<Trait> unused;
  if (nests && dice.chance(22) &&
      acceptance.allow(traitOfKinship("namespace", kinship), dice, unused)) {
    // The first two are much the commonest in catalogs.
    const std::string_view joined =
        dice.pick(joinedNames().first(dice.chance(45) ? joinedNames().size() : 2));
    const bool safe = !couldEscape(joined) || session.options().confinement.unsafeNames;
    pair = {Namespace{"a", "b"}, {std::string(safe ? joined : joinedNames().front())}};
  } else {
    kinship = drawKinship(session, acceptance, dice, "namespace");
    // A top-level name follows the scope's prefix, which would hide a reserved word.
    const bool nested = nests && dice.chance(kinship == Kinship::Reserved ? 100 : 25);
    const std::array<std::string, 2> names = kin(kinship, nested ? "b" : "a", dice);
    for (const std::size_t index : {0, 1}) {
      pair[index] = nested ? Namespace{"a", names[index]} : Namespace{names[index]};
    }
    if (isSystemNamespace(pair[0]) || isSystemNamespace(pair[1])) {
      return;
    }
  }
  addNamespace(pair[0], kinship, false);
  addNamespace(pair[1], kinship, true);
  const std::size_t plainer = *find(Key::of(pair[0]));
  const std::size_t odder = *find(Key::of(pair[1]));
  names_[plainer].partner = odder;
  names_[odder].partner = plainer;
  const Namespace& parent = pair[dice.chance(30) ? 1 : 0];
  if (nests && dice.chance(55) && !couldEscape(parent.back())) {
    Namespace child = parent;
    child.emplace_back("c");
    addNamespace(std::move(child));
  }
}

std::size_t NamePool::slot(std::size_t ns, std::size_t name) const {
  return namespaceCount_ + ns * nameCount_ + name;
}

std::size_t NamePool::namesake(std::size_t relation, std::size_t ns) const {
  return slot(ns, (relation - namespaceCount_) % nameCount_);
}

std::optional<std::size_t> NamePool::find(const Key& key) const {
  const auto found = std::ranges::find(names_, key, &PooledName::key);
  return found == names_.end() ? std::nullopt : std::optional<std::size_t>(found - names_.begin());
}

void NamePool::follow(const Sequence& sequence, std::optional<std::size_t> subject) {
  const Step& step = sequence.steps().back();
  const bool writes = catspec::describe(step.call.op).writes;
  if (step.call.op == Op::Reopen) {
    for (PooledName& pooled : names_) {
      pooled.reopenedSinceWrite = pooled.past != Past::Never;
    }
  }
  if (writes || !sequence.incidents().empty()) {
    refresh(sequence.judge().state(), step);
  }
  if (!subject) {
    return;
  }
  PooledName& pooled = names_[*subject];
  pooled.everRead = pooled.everRead || !writes;
  pooled.readSinceWrite = !writes;
  pooled.failedSinceWrite = writes ? !tookEffect(step) : pooled.failedSinceWrite;
  if (const Table* const table = step.reply->get<Table>()) {
    if (table->version && std::ranges::count(pooled.versions, *table->version) == 0) {
      pooled.versions.push_back(*table->version);
    }
    if (table->timestamp && std::ranges::count(pooled.times, *table->timestamp) == 0) {
      pooled.times.push_back(*table->timestamp);
    }
  }
}

void NamePool::refresh(const State& state, const Step& step) {
  const bool wrote = tookEffect(step);
  for (PooledName& pooled : names_) {
    const bool parentAbsent = pooled.parent && names_[*pooled.parent].holds == kind::kAbsent;
    const Entry* const entry = parentAbsent ? nullptr : state.find(pooled.key);
    const Kinds before =
        std::exchange(pooled.holds, entry != nullptr ? entry->possible : kind::kAbsent);
    const bool existed = (before & kind::kAbsent) == 0;
    const bool aimedAt =
        wrote && existed && pooled.exists() &&
        (pooled.isNamespace() ? step.call.ns == pooled.ident.ns : step.call.ident == pooled.ident);
    if (existed != pooled.exists() || aimedAt) {
      pooled.past = pastAfter(step.call, pooled, existed);
      lastChanged_ = static_cast<std::size_t>(&pooled - names_.data());
      if (existed && !pooled.exists()) {
        pooled.former = before;
        pooled.formerContent = pooled.content;
      }
      pooled.readSinceWrite = pooled.failedSinceWrite = pooled.reopenedSinceWrite = false;
      if (pooled.past == Past::RenamedIn) {
        const PooledName& source = names_[find(Key::of(step.call.ident)).value_or(0)];
        pooled.versions = source.versions;
        pooled.times = source.times;
      }
    }
    if (pooled.isNamespace()) {
      pooled.content =
          entry != nullptr && entry->properties && !entry->properties->entries.empty() ? 1U : 0U;
    } else if (before != pooled.holds || aimedAt) {
      pooled.content = entry != nullptr ? featuresOf(*entry) : 0;
    }
    if (pooled.parent && pooled.exists()) {
      names_[*pooled.parent].content |= pooled.holds;
    }
  }
}

void NamePool::describe(std::size_t index, unsigned topic, bool fully, Situation& situation) const {
  const PooledName& pooled = names_[index];
  const PooledName* const parent = pooled.parent ? &names_[*pooled.parent] : nullptr;
  const auto past = static_cast<unsigned>(pooled.past);
  situation.add(topic, {pooled.holds, parent != nullptr && !parent->exists() ? 1U : 0U});
  situation.add(topic + 1,
                {pooled.holds, past, pooled.former,
                 pooled.ident.ns.size() > 1 && pooled.isNamespace() ? 1U : 0U},
                2);
  const auto describeKin = [&](const PooledName& named, unsigned kinTopic,
                               const PooledName& partner) {
    situation.add(kinTopic,
                  {static_cast<unsigned>(named.kinship), named.odd ? 1U : 0U,
                   pooled.exists() ? 1U : 0U, partner.holds,
                   partner.isNamespace() && (partner.content & kind::kAnyObject) != 0 ? 1U : 0U},
                  partner.exists()
                      ? 0.3F +
                            0.05F * static_cast<float>(
                                        kKinshipWeights[static_cast<std::size_t>(named.kinship)]) +
                            (named.kinship == Kinship::Joined ? 0.5F : 0)
                      : 0.1F);
  };
  if (pooled.partner) {
    describeKin(pooled, topic + 2, names_[*pooled.partner]);
  } else if (parent != nullptr && parent->partner && !pooled.isNamespace()) {
    describeKin(*parent, topic + 3, names_[namesake(index, *parent->partner)]);
  }
  situation.add(topic + 4, {static_cast<unsigned>(pooled.ident.ns.size())});
  if (!fully) {
    return;
  }
  situation.add(topic + 5,
                {pooled.readSinceWrite ? 2U : static_cast<unsigned>(pooled.everRead),
                 pooled.failedSinceWrite ? 1U : 0U, pooled.reopenedSinceWrite ? 1U : 0U});
  if (pooled.exists()) {
    situation.add(topic + 6, {pooled.holds, pooled.content}, pooled.isNamespace() ? 1 : 0.35F);
  } else if (pooled.former != kind::kAbsent) {
    situation.add(
        topic + 6,
        {pooled.holds, pooled.former, pooled.formerContent & (pooled.isNamespace() ? ~0U : 3U)},
        0.35F);
  }
  if (!pooled.isNamespace()) {
    unsigned namesakes = 0;
    // Whether one of its own kind stands a level down, and a level up.
    unsigned inLine = 0;
    const std::size_t name = (index - namespaceCount_) % nameCount_;
    for (std::size_t ns = 0; ns < namespaceCount_; ++ns) {
      const Kinds holds = ns == pooled.parent ? kind::kAbsent : names_[slot(ns, name)].holds;
      namesakes |= holds;
      if (pooled.exists() && holds == pooled.holds) {
        inLine |= (names_[ns].parent == pooled.parent ? 1U : 0U) | (parent->parent == ns ? 2U : 0U);
      }
    }
    if (inLine != 0) {
      situation.add(topic + 8, {pooled.holds, inLine});
    }
    situation.add(topic + 7, {namesakes & kind::kRelation, static_cast<unsigned>(parent->past)});
  } else if (!pooled.exists()) {
    const auto isSibling = [&](const PooledName& it) {
      return it.parent == pooled.parent && it.exists();
    };
    situation.add(
        topic + 9,
        {std::ranges::any_of(std::span(names_).first(namespaceCount_), isSibling) ? 1U : 0U,
         parent != nullptr ? 1U : 0U});
  } else {
    unsigned deeper = 0;
    for (const PooledName& child : std::span(names_).first(namespaceCount_)) {
      deeper |= child.parent == index ? child.content & kind::kAnyObject : 0U;
    }
    situation.add(topic + 7, {deeper});
    for (const PooledName& child : names_) {
      if (child.parent == index && &child == &names_[lastChanged_]) {
        situation.add(topic + 8, {static_cast<unsigned>(child.past),
                                  child.exists() ? child.holds : child.former});
      }
    }
  }
}

}  // namespace catspec
