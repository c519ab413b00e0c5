#include "catspec/cli/reproductions/finding_order.h"

namespace catspec::cli {

std::vector<Finding*> oneOfEachCauseFirst(Report& report) {
  const std::vector<Cause> causes = report.causes();
  std::vector<Finding*> order;
  for (std::size_t place = 0; place < report.findings.size(); ++place) {
    for (const Cause& cause : causes) {
      if (place < cause.findings.size()) {
        order.push_back(&report.findings[cause.findings[place]]);
      }
    }
  }
  return order;
}

}  // namespace catspec::cli
