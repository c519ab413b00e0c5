// The latest calls of a trace, kept so that a finding can show the lines that led to it.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <optional>
#include <span>

#include "catspec/properties/replay/online/flight.h"
#include "catspec/traces/replay/step_window.h"

namespace catspec::online {

/// Holds as much text as a `StepWindow`, in any order of positions, and finds calls by their names.
class RecentCalls {
 public:
  /// Takes the call's text.
  void add(Flight& call);

  [[nodiscard]] std::optional<Step> at(Position position) const;
  /// Whether the step is held, and has nothing to do with the call's names.
  [[nodiscard]] bool isApartFrom(const Flight& call, Position position) const;

  /// Whether it holds every call so far, and they are few enough to be searched as a whole.
  [[nodiscard]] bool isShortHistory() const;
  /// In the order of their lines: the call, those at `positions`, and the latest that are related
  /// to it. Of a short history, all.
  [[nodiscard]] StepWindow::Content around(const Flight& call,
                                           std::span<const Position> positions) const;

 private:
  /// The hashes of a call's first and last path, and of their namespaces'.
  struct Names {
    std::array<std::size_t, 2> own{};
    std::array<std::size_t, 2> homes{};
  };
  struct Held {
    Position position = 0;
    std::string text;
    Names names;
    bool writes = false;
  };
  class Relation;

  [[nodiscard]] const Held* find(Position position) const;

  std::deque<Held> calls_;
  std::size_t bytes_ = 0;
  bool isWhole_ = true;
};

}  // namespace catspec::online
