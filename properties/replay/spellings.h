// Taking a trace's names that differ only in letter case for one, as its catalog may have.
#pragma once

#include <map>

#include "catspec/model/contract/step.h"
#include "catspec/model/state/key.h"

namespace catspec {

/// Gives each name the spelling in which its object was first seen, until a reply shows that the
/// catalog tells such names apart.
class Spellings {
 public:
  /// Is shown each step in turn. It rewrites the names of its call and of its listing.
  void unify(Step& step);

 private:
  [[nodiscard]] bool showsTwoObjects(const Step& step) const;
  void respell(Namespace& ns, bool isPresent);
  void respell(Identifier& ident, bool isPresent);
  void respell(const Key& key, std::string& name, bool isPresent);

  /// The last step of each object that is there, by its folded key.
  std::map<Key, std::string> present_;
  bool isSensitive_ = false;
};

}  // namespace catspec
