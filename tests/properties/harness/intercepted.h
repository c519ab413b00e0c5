// A catalog whose fault a test writes itself.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "catspec/impls/memory/memory.h"

namespace catspec {

/// The memory catalog, with a function between it and its caller once `isOn` is set.
class Intercepted final : public Catalog {
 public:
  using Hook = std::function<Reply(Catalog&, const Call&)>;

  explicit Intercepted(Hook hook) : hook_(std::move(hook)) {}
  Reply answer(const Call& call) override {
    return isOn ? hook_(*inner_, call) : inner_->answer(call);
  }

  bool isOn = false;

 private:
  std::unique_ptr<Catalog> inner_ = openMemory();
  Hook hook_;
};

}  // namespace catspec
