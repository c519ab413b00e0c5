#include "catspec/properties/replay/line_tally.h"

#include <algorithm>

#include "catspec/model/contract/printable.h"

namespace catspec {

std::string traceName(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : printable(path.string(), 4096);
}

void LineTally::add(const std::string& file, Position line) {
  if (count_++ < kMostNamed) {
    named_.emplace_back(file, line);
  }
}

std::string LineTally::text(std::size_t skipped) const {
  std::string text;
  for (std::size_t index = skipped; index < named_.size(); ++index) {
    const auto& [file, line] = named_[index];
    text += index == skipped ? "" : ", ";
    text += index == skipped || file != named_[index - 1].first ? file + ":" : "";
    text += std::to_string(line);
  }
  return count_ > named_.size() ? text + " and " + std::to_string(count_ - named_.size()) + " more"
                                : text;
}

void Remarks::add(const std::string& file, Position line, std::string sentence, std::string topic) {
  if (topic.empty()) {
    topic = sentence;
  }
  auto remark = std::ranges::find(remarks_, topic, &Remark::topic);
  if (remark == remarks_.end()) {
    remark = remarks_.insert(
        remark, {std::move(topic), file + ":" + std::to_string(line) + ": " + std::move(sentence)});
  }
  remark->lines.add(file, line);
}

std::uint64_t Remarks::lines() const {
  std::uint64_t count = 0;
  for (const Remark& remark : remarks_) {
    count += remark.lines.count();
  }
  return count;
}

void Remarks::appendTo(std::vector<std::string>& notes) const {
  for (const Remark& remark : remarks_) {
    notes.push_back(remark.first + "." +
                    (remark.lines.count() > 1 ? " Likewise " + remark.lines.text(1) + "." : ""));
  }
}

}  // namespace catspec
