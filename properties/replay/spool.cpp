#include "catspec/properties/replay/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

/// A block ends with the step that takes it past this size.
constexpr std::size_t kBlockBytes = std::size_t{16} << 10U;
constexpr std::size_t kMostUnwrittenBytes = std::size_t{1} << 20U;

/// What comes before the text of each step.
struct SpooledHead {
  Position position = 0;
  std::size_t bytes = 0;
};

SpooledHead headOf(std::string_view record) {
  SpooledHead head;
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

void Spool::add(std::string_view text, Position position) {
  if (blocks_.empty() || bytes() - blocks_.back().offset >= kBlockBytes) {
    if (unwritten_.size() >= kMostUnwrittenBytes) {
      writeOut();
    }
    blocks_.push_back({size_, bytes()});
  }
  const SpooledHead head{position, text.size()};
  unwritten_.append(reinterpret_cast<const char*>(&head), sizeof head).append(text);
  ++size_;
}

void Spool::writeOut() {
  if (file_.get() < 0) {
    file_ = openNamelessFile();
  }
  if (const int error = writeAll(file_.get(), unwritten_)) {
    failToSpool(error);
  }
  written_ += unwritten_.size();
  unwritten_.clear();
}

std::string_view Spool::bytesOf(std::size_t block) const {
  const std::uint64_t offset = blocks_[block].offset;
  if (offset >= written_) {
    return std::string_view(unwritten_).substr(offset - written_);
  }
  if (lastRead_ != block) {
    lastRead_.reset();
    // The last block is never in the file.
    lastBytes_.resize(blocks_[block + 1].offset - offset);
    const ssize_t got =
        pread(file_.get(), lastBytes_.data(), lastBytes_.size(), static_cast<off_t>(offset));
    if (std::cmp_not_equal(got, lastBytes_.size())) {
      failToSpool(got < 0 ? errno : EIO);
    }
    lastRead_ = block;
  }
  return lastBytes_;
}

std::string_view Spool::recordAt(std::size_t index) const {
  const auto block = std::ranges::upper_bound(blocks_, index, {}, &Block::first) - 1;
  std::string_view record = bytesOf(static_cast<std::size_t>(block - blocks_.begin()));
  for (std::size_t skipped = block->first; skipped < index; ++skipped) {
    record.remove_prefix(sizeof(SpooledHead) + headOf(record).bytes);
  }
  return record;
}

std::string_view Spool::textAt(std::size_t index) const {
  const std::string_view record = recordAt(index);
  return record.substr(sizeof(SpooledHead), headOf(record).bytes);
}

Step Spool::at(std::size_t index) const { return decodeStep(textAt(index)); }

Position Spool::positionAt(std::size_t index) const { return headOf(recordAt(index)).position; }

}  // namespace catspec
