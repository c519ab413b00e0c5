#include "catspec/properties/replay/differences.h"

#include "catspec/properties/replay/discrepancies.h"
#include "catspec/properties/replay/outcomes.h"

namespace catspec {

std::optional<Difference> differenceFrom(const Step& recorded, const Reply& now) {
  const Op op = recorded.call.op;
  if (!recorded.reply || recorded.reply->hasUnknownEffect() || recorded.reply->wasWithheld() ||
      op == Op::GetOptions || op == Op::ListFiles) {
    return std::nullopt;
  }
  const Reply& before = *recorded.reply;
  const auto isFalse = [](const Reply& reply) {
    return reply.get<bool>() != nullptr && !*reply.get<bool>();
  };
  if (before.error != now.error || isFalse(before) != isFalse(now)) {
    const std::string sort = contrastOf(before, now);
    return Difference{sort, sort + quotationOf(recorded.call, now)};
  }
  const std::vector<Discrepancy> discrepancies = discrepanciesBetween(recorded, now);
  if (discrepancies.empty()) {
    return std::nullopt;
  }
  return Difference{std::string(discrepancies.front().sort), describeDiscrepancies(discrepancies)};
}

}  // namespace catspec
