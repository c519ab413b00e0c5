#include "catspec/traces/replay/step_spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

/// What comes before the text of each step.
struct RecordHead {
  std::uint64_t line = 0;
  std::size_t bytes = 0;
};

RecordHead headOf(std::string_view record) {
  RecordHead head;
  std::memcpy(&head, record.data(), sizeof head);
  return head;
}

[[noreturn]] void failToSpool(int error) {
  throw std::system_error(error, std::generic_category(),
                          "cannot keep the steps of a long trace in a temporary file (see TMPDIR)");
}

Descriptor openNamelessFile() {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "catspec-steps-XXXXXX";
  Descriptor file(error ? -1 : mkostemp(path.data(), O_CLOEXEC));
  if (file.get() < 0 || unlink(path.c_str()) != 0) {
    failToSpool(error ? error.value() : errno);
  }
  return file;
}

}  // namespace

void StepSpool::add(std::string_view text, std::uint64_t line) {
  if (open_.bytes.size() >= kBlockBytes) {
    writeOpenBlock();
  }
  const RecordHead head{line, text.size()};
  open_.starts.push_back(open_.bytes.size());
  open_.bytes.append(reinterpret_cast<const char*>(&head), sizeof head).append(text);
  ++size_;
}

void StepSpool::writeOpenBlock() {
  if (file_.get() < 0) {
    file_ = openNamelessFile();
  }
  if (const int error = writeAll(file_.get(), open_.bytes)) {
    failToSpool(error);
  }
  extents_.push_back({open_.first, written_, open_.bytes.size()});
  written_ += open_.bytes.size();
  open_.first = size_;
  open_.bytes.clear();
  open_.starts.clear();
}

std::string_view StepSpool::recordAt(std::size_t index) const {
  if (index >= open_.first) {
    return std::string_view(open_.bytes).substr(open_.starts.at(index - open_.first));
  }
  Block& block = lastRead_;
  if (index < block.first || index >= block.first + block.starts.size()) {
    const Extent& extent =
        *std::prev(std::ranges::upper_bound(extents_, index, {}, &Extent::first));
    block.first = extent.first;
    block.starts.clear();
    block.bytes.resize(extent.bytes);
    const ssize_t got =
        pread(file_.get(), block.bytes.data(), extent.bytes, static_cast<off_t>(extent.offset));
    if (std::cmp_not_equal(got, extent.bytes)) {
      failToSpool(got < 0 ? errno : EIO);
    }
    for (std::size_t start = 0; start < extent.bytes;) {
      block.starts.push_back(start);
      start += sizeof(RecordHead) + headOf(std::string_view(block.bytes).substr(start)).bytes;
    }
  }
  return std::string_view(block.bytes).substr(block.starts[index - block.first]);
}

Step StepSpool::at(std::size_t index) const {
  const std::string_view record = recordAt(index);
  return decodeStep(record.substr(sizeof(RecordHead), headOf(record).bytes));
}

std::uint64_t StepSpool::lineAt(std::size_t index) const { return headOf(recordAt(index)).line; }

}  // namespace catspec
