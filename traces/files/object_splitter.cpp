#include "catspec/traces/files/object_splitter.h"

#include <algorithm>

#include "catspec/model/contract/printable.h"

namespace catspec {
namespace {

/// NUL is among them because a crash can leave the end of a file filled with it.
constexpr std::string_view kBlanks{" \t\n\0", 4};

/// How much text the parser is given at first. It copies all that it is given.
constexpr std::size_t kUsualObjectBytes = 4096;

std::size_t newlinesIn(std::string_view text) {
  return text.contains('\n') ? std::ranges::count(text, '\n') : 0;
}

}  // namespace

std::optional<JsonValue> ObjectSplitter::next() {
  if (finished_) {
    return std::nullopt;
  }
  if (!seekObject()) {
    finish(false);
    return std::nullopt;
  }
  objectLine_ = currentLine_;
  for (std::size_t size = kUsualObjectBytes;; size = std::min(4 * size, kMaxLineBytes + 1)) {
    has(size);
    objectText_ = unread().substr(0, size);
    const std::expected<JsonValue, FormatError> object = document_.parseFirst(objectText_);
    if (object) {
      at_ += objectText_.size();
      currentLine_ += newlinesIn(objectText_);
      return *object;
    }
    if (object.error().offset() < size) {
      explainMalformed(object.error());
      return std::nullopt;
    }
  }
}

void ObjectSplitter::fail(std::string_view cause) const {
  throw FormatError(input_.describeAt(objectLine_, cause));
}

bool ObjectSplitter::has(std::size_t count) {
  while (buffer_.size() - at_ < count) {
    buffer_.erase(0, at_);
    at_ = 0;
    if (!input_.readMore(buffer_)) {
      return false;
    }
  }
  return true;
}

bool ObjectSplitter::onlyBlanksLeft() {
  for (; has(1); ++at_) {
    if (!kBlanks.contains(buffer_[at_])) {
      return false;
    }
    currentLine_ += buffer_[at_] == '\n' ? 1 : 0;
  }
  return true;
}

bool ObjectSplitter::seekObject() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  while (!onlyBlanksLeft()) {
    const char letter = buffer_[at_];
    if (letter == '{') {
      return true;
    }
    if (letter == (inArray_ ? ']' : '[')) {
      inArray_ = !inArray_;
      ++at_;
    } else if (letter == ',') {
      ++at_;
    } else if (has(kByteOrderMark.size()) && unread().starts_with(kByteOrderMark)) {
      at_ += kByteOrderMark.size();
    } else {
      const std::string_view character =
          unread().substr(0, std::max<std::size_t>(utf8Length(unread()), 1));
      throw FormatError(input_.describeAt(
          currentLine_, "expected a JSON object, found \"" + printable(character) + "\""));
    }
  }
  return false;
}

void ObjectSplitter::explainMalformed(const FormatError& error) {
  // An unclosed line of a line-by-line trace swallows the steps after it, which are not at fault.
  std::string_view firstLine = objectText_.substr(0, objectText_.find('\n'));
  const std::size_t next = objectText_.find_first_not_of(kBlanks, firstLine.size());
  if (firstLine.size() > 1 && next != std::string_view::npos &&
      objectText_.substr(next - 1).starts_with("\n{")) {
    fail(document_.parseFirst(firstLine).error().what());
  }
  const std::size_t faultyLine = objectLine_ + newlinesIn(objectText_.substr(0, error.offset()));
  at_ += error.offset();
  if (!onlyBlanksLeft()) {
    objectLine_ = faultyLine;
    fail(error.what());
  }
  finish(true);
}

void ObjectSplitter::finish(bool tornObject) {
  finished_ = true;
  if (tornObject) {
    warnings_.push_back(
        input_.describeAt(objectLine_, "the last step is cut short and is left out"));
  } else if (inArray_ || input_.endsEarly()) {
    warnings_.push_back(
        input_.describeAt(currentLine_, "the file is cut short; later steps may be missing"));
  }
}

}  // namespace catspec
