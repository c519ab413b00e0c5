#include "catspec/properties/generate/kinship.h"

#include "catspec/model/rules/plainness.h"
#include "catspec/model/state/letter_case.h"

namespace catspec {

std::vector<NamePair> kinPairs(Kinship kinship, const std::string& stem) {
  const auto endings = [&](std::string_view plain, std::initializer_list<std::string_view> odd,
                           std::vector<NamePair> pairs = {}) {
    for (const std::string_view ending : odd) {
      pairs.push_back({stem + std::string(plain), stem + std::string(ending)});
    }
    return pairs;
  };
  std::vector<NamePair> pairs;
  switch (kinship) {
    case Kinship::None:
    case Kinship::Joined:
    case Kinship::Prefix: return endings("", {"x", "x", "x"}, {{stem, "x" + stem}});
    case Kinship::Underscore: return endings("xy", {"_y", "_y", "x_"});
    case Kinship::Percent: return endings("xy", {"%", "%y"});
    case Kinship::Glob: return endings("xy", {"*", "?y", "[x]y", ".*", "\\xy"});
    case Kinship::Case:
      pairs.assign(3, {stem, asciiUpper(stem)});
      return endings("x", {"X", "X"}, pairs);
    case Kinship::CaseBeyondAscii: return endings("é", {"É"});
    case Kinship::Accent: return endings("é", {"e", "e\u0301", "è", "?"});
    case Kinship::Space: return endings(" y", {"+y", "%20y", "_y"});
    case Kinship::Encoded:
      return endings("y", {"%79", "%79", "%2579", "%2579", "y%", "y#", "y?x=1", "y&"});
    case Kinship::Padded: return endings("", {" ", " ", "."});
    case Kinship::Long:
      for (const std::size_t length : {36, 70, 132, 200, 260, 260}) {
        const std::string common = stem + std::string(length, 'x');
        pairs.push_back({common + "p", common + "q"});
      }
      return pairs;
    case Kinship::Dot: return endings("", {".y", ".t", ".b"});
    case Kinship::Punctuation:
      return endings("_y", {"-y", ":y", ",y", "=y", ";y", "|y", "@y", "$y"});
    case Kinship::Quote: return endings("y", {"'y", "\"y", "`y", "\\y", "<y>"});
    case Kinship::Reserved:
      for (std::size_t index = 0, count = reservedWords().size(); index < count; ++index) {
        pairs.push_back({std::string(reservedWords()[index]),
                         std::string(reservedWords()[(index + 1) % count])});
      }
      return pairs;
    case Kinship::Suffix:
      return endings("", {".db", "$snapshots", "$files", "_tmp", ".json", ".view", "_1", "#files"});
    case Kinship::Digits:
      pairs.assign(2, {stem, "1" + stem});
      return endings("1", {"01", "10"}, pairs);
    case Kinship::Wide: return endings("表", {"😀", "衣", "ı"});
    case Kinship::Control: return endings("y", {"\ny", "\ty", "\x1fy"});
    case Kinship::Path: break;
  }
  for (const std::string& escape : {std::string(".."), std::string("."), "../" + stem}) {
    pairs.push_back({stem, escape});
  }
  return endings("", {"/y", "/y", "/t", "/t", "/", "/"}, pairs);
}

std::span<const std::string_view> joinedNames() {
  static constexpr auto kJoined =
      std::to_array<std::string_view>({"a.b", "a_b", "ab", "a\037b", "a/b"});
  return kJoined;
}

NamePair kin(Kinship kinship, const std::string& stem, Dice& dice) {
  return dice.pick(kinPairs(kinship, stem));
}

}  // namespace catspec
