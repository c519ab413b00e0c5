#include "catspec/properties/replay/online/spool.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "catspec/traces/codec/codec.h"

namespace catspec::online {
namespace {

struct SpooledHead {
  Position position = 0;
  std::uint64_t size = 0;
};

}  // namespace

std::uint64_t Spool::append(Position position, std::string_view text) {
  const SpooledHead head{position, text.size()};
  if (size_ == 0) {
    file_.reset(std::tmpfile());
  }
  if (error_ == 0 && (!file_ || std::fwrite(&head, sizeof head, 1, file_.get()) != 1 ||
                      std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size())) {
    error_ = errno;
    file_.reset();
  }
  return std::exchange(size_, size_ + sizeof head + text.size());
}

Line Spool::read(std::uint64_t& offset) {
  const auto require = [this](bool worked) {
    if (!worked) {
      throw std::system_error(error_ != 0 ? error_ : errno, std::generic_category(),
                              "cannot keep the lines of a trace in a temporary file");
    }
  };
  SpooledHead head;
  require(file_ && std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) == 0 &&
          std::fread(&head, sizeof head, 1, file_.get()) == 1);
  std::string text(head.size, '\0');
  require(std::fread(text.data(), 1, text.size(), file_.get()) == text.size());
  offset += sizeof head + text.size();
  Step step = decodeStep(text);
  return {std::move(step), head.position, std::move(text)};
}

}  // namespace catspec::online
