// The state of the model: a tree of namespaces, each with one keyspace for its tables and views.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "catspec/model/state/entry.h"

namespace catspec {

struct MetadataReport;

/// What is known of a catalog. A name without an entry is absent if its namespace is closed for
/// that kind, and otherwise not yet known. Pure: it does no I/O and has no clock.
///
/// Its size follows the catalog's, plus three bounded windows: the last `kAbsentWindow` names that
/// were found or made absent, the last `kNoteWindow` notes and the last `kReportWindow` reports.
/// What leaves a window is forgotten, which can hide a violation but never invent one.
class State {
 public:
  static constexpr std::size_t kAbsentWindow = 1024;
  static constexpr std::size_t kNoteWindow = 65536;
  static constexpr std::size_t kReportWindow = 64;
  using Visitor = std::function<void(const Key&, const Entry&)>;

  /// A catalog that is known to be empty, or one of which nothing is known.
  explicit State(bool empty = true);
  State(const State& other);
  State(State&& other) noexcept;
  State& operator=(State other) noexcept;
  ~State();

  /// The entry at a key, or null.
  [[nodiscard]] const Entry* find(const Key& key) const;
  /// The entry at a key, or else what its parent implies.
  [[nodiscard]] Entry lookup(const Key& key) const;
  /// What a parent implies for a child of that keyspace that has no entry.
  static Entry implied(const Entry& parent, Kinds keyspace);

  /// Visits the entries directly under a namespace, absent ones too.
  void forEachChild(const Key& parent, const Visitor& visit) const;
  /// Whether `test` holds for one of those entries.
  bool anyChild(const Key& parent, const std::function<bool(const Entry&)>& test) const;
  /// Visits the entries whose key differs from `key` in the case of its last step alone.
  void forEachTwin(const Key& key, const Visitor& visit) const;
  /// Visits every entry but the root's.
  void forEach(const Visitor& visit) const;
  [[nodiscard]] std::size_t size() const;

  void put(const Key& key, Entry entry);
  /// The provenance of an entry, or null. Changing it is no change of state, and is not undone.
  Provenance* provenance(const Key& key);

  /// A fact that belongs to no one name, such as who owns an id; null if there is none.
  [[nodiscard]] const std::string* note(const std::string& topic) const;
  void putNote(const std::string& topic, std::string fact);

  /// The Iceberg metadata that replies have shown, oldest first. A file holds what it held, so
  /// these outlast their tables and are not undone.
  [[nodiscard]] const std::vector<std::shared_ptr<const MetadataReport>>& reports() const;
  void addReport(std::shared_ptr<const MetadataReport> report);

  /// Starts to journal changes, and gives the point that `rollback` returns to. Nothing leaves a
  /// window from here until `commit`.
  std::size_t checkpoint();
  void rollback(std::size_t checkpoint);
  /// The keys and the topics that were put since a checkpoint, each as often as it was.
  [[nodiscard]] std::vector<Key> keysSince(std::size_t checkpoint) const;
  [[nodiscard]] std::vector<std::string> topicsSince(std::size_t checkpoint) const;
  /// Keeps the changes and ends the journal, so that no checkpoint is valid any longer.
  void commit();

  /// Equal for states that hold the same names with the same definitions, however they came about.
  /// It takes time in proportion to the size.
  [[nodiscard]] std::size_t hash() const;

 private:
  struct Store;
  std::unique_ptr<Store> store_;
};

}  // namespace catspec
