// The file's application_id is "CatS", and its user_version is the format version. A row is:
// - in `namespaces`, one level, with its parent and its properties;
// - in `relations`, the name of a table or a view, so that one unique index covers both;
// - in `versions`, a version of a table or a view's current definition, as protocol JSON with an
//   FNV-1a checksum, and the keys of the table's fields;
// - in `table_rows`, a row's values by those keys, with the version that added it;
// - in `functions`, the name of a function;
// - in `counters`, the last relation id and the last commit time.
// format1.sql and format2.sql in tests/impls/sqlite are samples that every release must open.
#include "catspec/impls/sqlite/file_format.h"

#include <fmt/core.h>

#include "catspec/impls/sqlite/document.h"
#include "catspec/impls/sqlite/namespaces.h"
#include "catspec/model/contract/error.h"

namespace catspec::sqlite {
namespace {

constexpr std::int64_t kApplicationId = 0x43617453;  // "CatS"
constexpr std::int64_t kFormatVersion = 2;

/// A new file gets these, and is then upgraded as an old one is.
constexpr std::string_view kTablesOfFormat1 = R"(
CREATE TABLE counters (
  last_relation INTEGER NOT NULL,
  last_commit_time INTEGER NOT NULL
) STRICT;
CREATE TABLE namespaces (
  id INTEGER PRIMARY KEY,
  parent INTEGER REFERENCES namespaces,
  name BLOB NOT NULL,
  document TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  UNIQUE (parent, name)
) STRICT;
CREATE TABLE relations (
  id INTEGER PRIMARY KEY,
  namespace INTEGER NOT NULL REFERENCES namespaces,
  name BLOB NOT NULL,
  is_view INTEGER NOT NULL,
  table_type TEXT NOT NULL,
  UNIQUE (namespace, name)
) STRICT;
CREATE TABLE versions (
  relation INTEGER NOT NULL REFERENCES relations ON DELETE CASCADE,
  version INTEGER NOT NULL,
  commit_time INTEGER NOT NULL,
  has_data INTEGER NOT NULL,
  last_column_id INTEGER NOT NULL,
  document TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (relation, version)
) STRICT;
INSERT INTO counters VALUES (0, 0);
)";

/// The arguments are the document of no value keys, and its checksum. A client of format 1 that
/// still has the file open cannot insert into the wider `versions`, so it cannot lose the keys.
constexpr std::string_view kUpgradeToFormat2 = R"(
ALTER TABLE versions ADD COLUMN value_keys TEXT NOT NULL DEFAULT '{}';
ALTER TABLE versions ADD COLUMN value_keys_checksum INTEGER NOT NULL DEFAULT {};
CREATE TABLE table_rows (
  relation INTEGER NOT NULL,
  version INTEGER NOT NULL,
  position INTEGER NOT NULL,
  document TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (relation, version, position),
  FOREIGN KEY (relation, version) REFERENCES versions ON DELETE CASCADE
) STRICT;
CREATE TABLE functions (
  namespace INTEGER NOT NULL REFERENCES namespaces,
  name BLOB NOT NULL,
  UNIQUE (namespace, name)
) STRICT;
PRAGMA user_version = 2;
)";

std::uintmax_t sizeOrZero(const std::string& file) {
  std::error_code absent;
  const std::uintmax_t size = std::filesystem::file_size(file, absent);
  return absent ? 0 : size;
}

/// Catches what SQLite lets through: it pads a partial page with zeros, takes a file of one byte
/// for a new one, and deletes the log of an empty file.
void checkLength(const std::string& file) {
  constexpr std::uintmax_t kSmallestPage = 512;
  // The log is read first, since another process may be making the file and then its log.
  const bool hasLog = sizeOrZero(file + "-wal") > 0;
  const bool hasJournal = sizeOrZero(file + "-journal") > 0;
  const std::uintmax_t size = sizeOrZero(file);
  if (hasLog && size < kSmallestPage) {
    throw TargetError(fmt::format(
        "{0} is missing or truncated, but its log {0}-wal is there; both were left as they are",
        file));
  }
  if (!hasLog && !hasJournal && size % kSmallestPage != 0) {
    throw TargetError(fmt::format(
        "{} is truncated or is not a database, and was left as it is: it ends within a page",
        file));
  }
}

bool isBlank(Database& database) {
  return database.integer("PRAGMA application_id") == 0 &&
         database.integer("PRAGMA user_version") == 0 &&
         database.integer("SELECT count(*) FROM sqlite_schema") == 0;
}

std::int64_t formatOf(Database& database) { return database.integer("PRAGMA user_version"); }

void upgradeUnlessRaced(Database& database) {
  if (formatOf(database) == 1) {
    const Document noKeys = documentOfRow({});
    database.script(fmt::format(kUpgradeToFormat2, noKeys.json, noKeys.checksum));
  }
}

void createUnlessRaced(Database& database) {
  if (isBlank(database)) {
    database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = 1; {}",
                                kApplicationId, kTablesOfFormat1));
    insertRootNamespace(database);
    upgradeUnlessRaced(database);
  }
}

void checkFormat(Database& database, const std::string& file) {
  if (database.integer("PRAGMA application_id") != kApplicationId) {
    throw TargetError(fmt::format("{} is not a catspec catalog, and was left as it is", file));
  }
  const std::int64_t version = formatOf(database);
  if (version > kFormatVersion) {
    throw TargetError(fmt::format(
        "{} has format version {}, and this catspec reads up to {}: use a newer catspec", file,
        version, kFormatVersion));
  }
  if (version < 1) {
    database.damaged("it has no format version");
  }
}

/// `documents` gives a document and its checksum in each row.
void checkDocuments(Database& database, Query documents) {
  while (documents.next()) {
    verifiedDocument(database, documents, 0);
  }
}

void checkContent(Database& database) {
  Query verdict = database.query("PRAGMA integrity_check(1)");
  if (verdict.next() && verdict.bytes(0) != "ok") {
    database.damaged(verdict.bytes(0));
  }
  if (database.query("PRAGMA foreign_key_check").next()) {
    database.damaged("a row has lost its parent");
  }
  if (database.integer("SELECT last_relation < (SELECT max(id) FROM relations) FROM counters") !=
      0) {
    database.damaged("the counter of ids is behind the ids in use");
  }
  checkDocuments(database, database.query("SELECT document, checksum FROM namespaces "
                                          "UNION ALL SELECT document, checksum FROM versions"));
  if (formatOf(database) > 1) {
    checkDocuments(database, database.query("SELECT value_keys, value_keys_checksum FROM versions "
                                            "UNION ALL SELECT document, checksum FROM table_rows"));
  }
}

void upgrade(Database& database) {
  try {
    database.write(upgradeUnlessRaced);
  } catch (const CatalogError& error) {
    throw TargetError(fmt::format("cannot upgrade the catalog to format version {}: {}",
                                  kFormatVersion, error.what()));
  }
}

}  // namespace

std::unique_ptr<Database> openStore(const SqliteOptions& options, Opening opening) {
  const std::string file = options.file.string();
  const bool first = opening == Opening::First;
  checkLength(file);
  try {
    auto store = std::make_unique<Database>(options, first);
    if (first && store->read(isBlank)) {
      store->write(createUnlessRaced);
    }
    const bool isOld = store->read([&](Database& database) {
      checkFormat(database, file);
      const bool old = formatOf(database) < kFormatVersion;
      if (first || old) {
        checkContent(database);
      }
      return old;
    });
    if (isOld) {
      upgrade(*store);
    }
    store->trust();
    return store;
  } catch (const CatalogError& error) {
    throw TargetError(fmt::format("cannot open the catalog: {}", error.what()));
  }
}

}  // namespace catspec::sqlite
