#include "catspec/model/contract/ascii.h"

namespace catspec {
namespace {

std::string shiftLetters(std::string_view text, char fromA, char toA) {
  std::string shifted(text);
  for (char& letter : shifted) {
    if (letter >= fromA && letter < fromA + 26) {
      letter = static_cast<char>(letter - fromA + toA);
    }
  }
  return shifted;
}

}  // namespace

std::string asciiLower(std::string_view text) { return shiftLetters(text, 'A', 'a'); }
std::string asciiUpper(std::string_view text) { return shiftLetters(text, 'a', 'A'); }

}  // namespace catspec
