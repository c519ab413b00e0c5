// A client that has no model: all that it knows of a catalog is what the catalog replies.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "catspec/properties/check.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec {

/// Works on a catalog in a scope of its own.
class Observer {
 public:
  /// Opens a catalog, and clears the scope at the end.
  explicit Observer(const CatalogFactory& open);
  /// Works through a sequence of a check, which judges the replies and cleans up. Calls are dear
  /// there, so `ask` repeats no call until the next `play`. `beforeCall` may throw to end the case.
  Observer(Sequence& sequence, std::function<void()> beforeCall);
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  ~Observer();

  /// Whether the catalog has the call, and the scope admits it.
  [[nodiscard]] bool offers(const Call& call) const;
  /// Makes a call. One that the catalog does not offer is answered with `Unsupported`.
  Reply ask(const Call& call);
  /// Makes a generated step's call, with this catalog's versions and times in it.
  Reply play(const Step& step);

  /// Whether a call about a name gives a result other than `false`.
  bool affirms(Op op, const Identifier& ident);
  /// Nothing if the catalog will not say.
  std::optional<bool> hasNamespace(const Namespace& ns);

  [[nodiscard]] const Session& session() const { return session_; }
  /// Whether it works for a check, whose judge sees to error classes and to details of content.
  [[nodiscard]] bool isJudged() const { return sequence_ != nullptr; }
  /// The catalog's choices, as far as a check has learned them.
  [[nodiscard]] const Profile& profile() const;
  /// Whether the catalog has declined a call, as the judge says that it may.
  [[nodiscard]] bool wasRefused() const { return wasRefused_; }

 private:
  Reply askBeforeTheJudge(const Call& call);

  std::unique_ptr<Catalog> catalog_;
  std::optional<Session> ownSession_;
  Session& session_;
  Scope scope_;
  Rebinder rebinder_;
  Sequence* sequence_ = nullptr;
  std::function<void()> beforeCall_;
  /// The first step of the sequence whose reply `ask` may give again.
  std::size_t firstFreshStep_ = 0;
  bool wasRefused_ = false;
};

/// Whether a reply is a result other than `false`.
bool isAffirmative(const Reply& reply);

/// The identifiers that a call has as arguments.
std::vector<Identifier> identifiersOf(const Call& call);

}  // namespace catspec
