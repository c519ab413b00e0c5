#include "catspec/cli/reports/blocker_text.h"

#include <fmt/format.h>

#include "catspec/cli/reports/wording.h"
#include "catspec/model/contract/printable.h"

namespace catspec::cli {

std::string titleOf(const Blocker& blocker) { return printable(blocker.title, kLongestSentence); }

std::string extentOf(const Blocker& blocker) {
  return fmt::format("{} on {}{}", counted(blocker.calls, "call"),
                     counted(blocker.objects, "object"),
                     blocker.following == 0
                         ? ""
                         : fmt::format(", of which {} {} from an earlier call", blocker.following,
                                       blocker.following == 1 ? "follows" : "follow"));
}

std::string namesOf(const Blocker& blocker) {
  const std::size_t named = blocker.names.size();
  return printable(fmt::format("{}{}", fmt::join(blocker.names, ", "),
                               named > 0 && blocker.objects > named
                                   ? fmt::format(" and {} more", blocker.objects - named)
                                   : ""),
                   kLongestSentence);
}

std::string exampleOf(const Blocker& blocker) {
  const Blocker::Example& example = blocker.example;
  return printable(
      fmt::format("{}:{}: {} {}", example.file, example.line, example.call, example.outcome),
      kLongestSentence);
}

std::string detailsOf(const Blocker& blocker) {
  return fmt::format("  {}\n{}  {}\n", extentOf(blocker),
                     blocker.names.empty() ? "" : "  " + namesOf(blocker) + "\n",
                     exampleOf(blocker));
}

}  // namespace catspec::cli
