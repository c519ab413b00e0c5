#include "catspec/model/state/key.h"

#include "catspec/model/state/letter_case.h"

namespace catspec {
namespace {

constexpr char kNamespaceMark = '\xFF';
constexpr char kRelationMark = '\xFE';

bool isMark(char byte) { return byte == kNamespaceMark || byte == kRelationMark; }

}  // namespace

Key Key::of(const Namespace& ns) {
  Key key;
  for (const std::string& level : ns) {
    key.path_.append(1, kNamespaceMark).append(level);
  }
  return key;
}

Key Key::of(const Identifier& ident) { return of(ident.ns).child(kind::kRelation, ident.name); }

Key Key::child(Kinds kinds, std::string_view name) const {
  Key key;
  key.path_.reserve(path_.size() + 1 + name.size());
  key.path_.append(path_).push_back(kinds == kind::kNamespace ? kNamespaceMark : kRelationMark);
  key.path_.append(name);
  return key;
}

std::size_t Key::lastMark() const {
  std::size_t end = path_.size();
  while (end > 1 && !isMark(path_[end - 1])) {
    --end;
  }
  return end == 0 ? 0 : end - 1;
}

Key Key::parent() const {
  Key key;
  key.path_.assign(path_, 0, lastMark());
  return key;
}

Kinds Key::keyspace() const {
  return isRoot() || path_[lastMark()] == kNamespaceMark ? kind::kNamespace : kind::kRelation;
}

std::string_view Key::name() const {
  return isRoot() ? std::string_view() : std::string_view(path_).substr(lastMark() + 1);
}

Namespace Key::levels() const {
  Namespace levels;
  for (const char byte : path_) {
    if (isMark(byte)) {
      levels.emplace_back();
    } else {
      levels.back().push_back(byte);
    }
  }
  return levels;
}

Key Key::folded() const { return isRoot() ? *this : parent().child(keyspace(), foldCase(name())); }

}  // namespace catspec
