// What the model knows about one name.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/contract/view.h"
#include "catspec/model/rules/rules.h"
#include "catspec/model/state/history.h"
#include "catspec/model/state/key.h"

namespace catspec {

/// A call's place in its history, counted from 1: in a trace file, its line.
using Position = std::uint64_t;

struct KnownMetadata;

/// What is known of the snapshots on one branch of a Paimon table.
struct BranchState {
  /// How many there are at least.
  std::size_t atLeast = 0;
  /// Whether there are exactly that many.
  bool exact = true;

  bool operator==(const BranchState&) const = default;
};

/// What is known of a table.
struct TableState {
  History history;
  /// The call that created it, which tells it from every other table; 0 if that was not seen.
  Position createdAt = 0;
  std::optional<std::string> id;
  /// The id of every column that it has had.
  std::vector<std::string> columnIds;
  /// As last reported.
  std::shared_ptr<const Columns> metadataColumns;
  bool canRenameMetadataColumns = false;
  bool evolvesAutomatically = false;
  /// The changes that it has called supported since it last changed.
  std::vector<Change> promised;
  /// A batch that it refused, less the changes that it has since accepted one by one.
  std::vector<Change> refusedBatch;
  /// Paimon: whether it is a format table, and its branches, with the main one under "".
  std::optional<bool> isFormatTable;
  std::map<std::string, BranchState> branches;
  /// Its location properties that were full URIs when last reported.
  Properties uris;
  /// Paimon: its tags, if they are known.
  std::optional<std::set<std::string>> tags;
  /// Its Iceberg metadata, or null.
  std::shared_ptr<const KnownMetadata> metadata;
  /// Whether the catalog chose its location, with none from a caller to go by.
  bool hasChosenLocation = false;
  /// If so, that location as reported since it last moved, or empty.
  std::string location;

  [[nodiscard]] const Definition& definition() const { return *history.current().definition; }
};

/// What is known of a view.
struct ViewState {
  View view;
  KnownProperties properties;
  /// The SQL settings of the view that this one replaced.
  Properties replacedConfigs;
  /// Whether it was taken from a reply rather than from the call that made it.
  bool fromReply = false;
  /// If not, `view` is taken from the next reply.
  bool isDefinitionKnown = true;
  std::shared_ptr<const KnownMetadata> metadata;
};

/// What is known of the functions in a namespace.
struct KnownFunctions {
  /// Whether there is one, by its name in lower case.
  std::map<std::string, bool> exists;
  /// Whether there is none but those.
  bool isComplete = false;
  /// Those that a call made. They are content of the namespace.
  std::set<std::string> made;
  /// Whether a call may have made others.
  bool isInDoubt = false;

  bool operator==(const KnownFunctions&) const = default;
};

/// A table that is staged, and neither committed nor aborted.
struct StagedTable {
  /// The call that staged it.
  Call call;
  /// The writes that have since been aimed at its name, whatever came of them.
  std::size_t laterWrites = 0;
  /// Whether it may also not be staged, or be staged otherwise.
  bool isInDoubt = false;

  bool operator==(const StagedTable&) const = default;
};
using StagedTables = std::map<Identifier, StagedTable>;

/// How a namespace came to be.
enum class Origin : std::uint8_t {
  Created,
  /// Only by what was put in it; `Entry::lifetime` says whether it outlives that.
  Implied,
  /// Implied, and now empty: it is still there exactly if `Entry::lifetime` says that it stays.
  Vacated,
  /// Any of these.
  Unknown,
};

/// Whose the files of a table or a view are. Each value is less certain than the one before.
enum class FileOwnership : std::uint8_t {
  Own,
  /// Another name was registered from them, or this one from those of another.
  Shared,
  /// Shared with one that was dropped, and may have taken them along.
  MayBeLost,
};

/// Which calls bear on an entry. This serves to explain a violation, never to find one.
struct Provenance {
  /// The last write that took effect on it, and the last that was aimed at it at all.
  Position wroteAt = 0;
  Position touchedAt = 0;
  /// That last write, and the rule that it fell under.
  Op op = Op::Initialize;
  Rule rule = kNoRule;
  /// The last replies that bore out its presence, and its content.
  Position seenAt = 0;
  Position readAt = 0;
  /// A read that contradicted it and has been reported.
  std::optional<Op> doubtedBy;
};

/// One name: a namespace, or a slot for a table or a view. Details are null where not known, and
/// are shared between states rather than copied.
struct Entry {
  /// What may be there. One bit means that it is known.
  Kinds possible = kind::kAbsent;
  /// Whether the key spells the name as its creator did.
  bool spelledAsGiven = false;
  /// For a namespace, the kinds of child of which there are none but those with an entry.
  Kinds closed = 0;
  Origin origin = Origin::Unknown;
  Choice lifetime = Choice::Nothing;
  std::shared_ptr<const KnownProperties> properties;
  std::shared_ptr<const TableState> table;
  std::shared_ptr<const ViewState> view;
  Provenance provenance;
  std::shared_ptr<const KnownFunctions> functions;
  /// Of the root only, since these are the client's and stand at no name.
  std::shared_ptr<const StagedTables> staged;
  FileOwnership files = FileOwnership::Own;

  /// Nothing is there, and so nothing is under it.
  static Entry absent() { return {.closed = kind::kAnyObject}; }
  /// Anything of that keyspace may be there.
  static Entry unknown(Kinds keyspace) {
    return {.possible = static_cast<Kinds>(keyspace | kind::kAbsent)};
  }

  [[nodiscard]] bool isAbsent() const { return possible == kind::kAbsent; }
  [[nodiscard]] bool isPresent() const { return (possible & kind::kAbsent) == 0; }
  /// Weakens this to what holds whether the truth is this or `other`.
  void join(const Entry& other);
};

}  // namespace catspec
