// Making calls through Spark SQL, with the JVM bridge.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "catspec/model/contract/catalog.h"

namespace catspec::cli {

/// A statement that was run: one line, without its semicolon, and with secrets masked.
struct SqlStatement {
  std::string sql;
  /// Spark's exception, if it failed.
  std::optional<std::string> failure;
};

/// What became of a call as SQL.
struct SqlAccount {
  enum class Course : std::uint8_t {
    /// The statements came to what the reply says.
    Reached,
    /// SQL cannot say the call, or Spark refuses the statement without making it.
    Barred,
    /// Neither is known.
    Unclear,
  };

  Course course = Course::Unclear;
  /// Unless it was reached: a clause that says why not. It may quote the catalog.
  std::string why;
  /// They stop at the first that fails. A call that stages a table may leave its own to the next.
  std::vector<SqlStatement> statements;
  /// After a write, those that show the object in its reply.
  std::vector<SqlStatement> witnesses;
  /// Whether the statements hand the catalog all that the call does.
  bool exact = true;
  /// Whether it is a batch that no statement sends, said one change at a time.
  bool split = false;
  /// Whether Spark refused it since the catalog said that some object is missing, or is there.
  bool lookUp = false;
  /// Whether the catalog refused it with one of Spark's errors that says what is wrong.
  bool explained = false;

  /// Whether the catalog may now hold what neither the call's success nor its failure leaves.
  [[nodiscard]] bool leavesDoubt() const;
};

/// Passes calls on to the bridge, and those that it is told to as SQL. Both kinds come to the same
/// instance of the catalog.
class SqlCatalog final : public Catalog {
 public:
  /// One statement stages a table and commits it, or aborts it if its query fails.
  enum class Staging : std::uint8_t {
    /// No statement can say it.
    Unsaid,
    /// The next call commits or aborts it, and it is said with that.
    EndsNext,
    /// No call ends it. A statement whose query fails comes nearest.
    Abandoned,
  };

  struct Manner {
    /// A statement gives no table or view. With this, the reply to a write has one that is loaded
    /// afterwards.
    bool withObject = false;
    /// Whether the write has an unknown effect if that load fails, as it has through the API when
    /// its result cannot be read.
    bool needsObject = false;
    /// For a call that stages a table.
    Staging staging = Staging::Unsaid;
  };

  explicit SqlCatalog(Catalog& bridge) : bridge_(bridge) {}

  /// Has the next call made through SQL.
  void sayNext(Manner manner) { next_ = manner; }
  /// Of that call, once. Nothing if it was never made.
  std::optional<SqlAccount> takeAccount();
  /// The Spark settings under which the statements run, with secrets masked.
  [[nodiscard]] const Properties& settings() const { return settings_; }

  /// A write that did not reach the catalog is not sent; a read is answered all the same.
  Reply answer(const Call& call) override;

 private:
  Reply putOffStaging(const Call& call, Staging staging, SqlAccount& account);
  std::optional<Reply> say(const Call& call, SqlAccount& account, bool aborts = false);
  Reply succeed(const Call& call, Manner manner, SqlAccount& account);

  Catalog& bridge_;
  std::optional<Manner> next_;
  /// The call that staged a table, until the commit or abort that follows it.
  std::optional<Call> staging_;
  std::optional<SqlAccount> account_;
  Properties settings_;
};

}  // namespace catspec::cli
