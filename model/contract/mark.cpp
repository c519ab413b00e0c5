#include "catspec/model/contract/mark.h"

#include <algorithm>
#include <array>

// A mark is held in the `options` of an operation that takes none.

namespace catspec {
namespace {

constexpr std::array<std::string_view, kChangedCount> kChangedNames{"nothing", "history", "content",
                                                                    "anything"};
constexpr const char* kChangedOption = "changed";
constexpr const char* kReasonOption = "reason";

}  // namespace

std::string_view nameOf(Changed changed) {
  return kChangedNames[static_cast<std::size_t>(changed)];
}

std::optional<Changed> changedNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kChangedNames, name);
  return found != kChangedNames.end()
             ? std::optional(static_cast<Changed>(found - kChangedNames.begin()))
             : std::nullopt;
}

Call callFor(const Mark& mark) {
  Call call{.op = Op::Reopen};
  if (mark.changed != Changed::Nothing) {
    call = mark.name ? Call{.op = Op::AlterTable, .ident = {mark.ns, *mark.name}}
                     : Call{.op = Op::AlterNamespace, .ns = mark.ns};
  }
  call.options = {{kChangedOption, std::string(nameOf(mark.changed))},
                  {kReasonOption, mark.reason}};
  return call;
}

std::optional<Mark> markIn(const Call& call) {
  if (call.options.empty() || describe(call.op).takes(args::kOptions)) {
    return std::nullopt;
  }
  const auto changed = call.options.find(kChangedOption);
  const auto reason = call.options.find(kReasonOption);
  if (changed == call.options.end() || reason == call.options.end()) {
    return std::nullopt;
  }
  const bool isOfRelation = call.op == Op::AlterTable;
  return Mark{.changed = changedNamed(changed->second).value_or(Changed::Anything),
              .ns = isOfRelation ? call.ident.ns : call.ns,
              .name = isOfRelation ? std::optional(call.ident.name) : std::nullopt,
              .reason = reason->second};
}

}  // namespace catspec
