// Names that differ only in the case of their letters.
#pragma once

#include <string>
#include <string_view>

#include "catspec/model/rules/choice.h"

namespace catspec {

/// The two choices that govern one kind of name.
struct CaseChoices {
  Choice mode;
  /// Whether an insensitive mode reaches beyond the ASCII letters.
  Choice beyondAscii;
};
inline constexpr CaseChoices kNamespaceCase{Choice::NamespaceCase,
                                            Choice::NamespaceCaseBeyondAscii};
inline constexpr CaseChoices kRelationCase{Choice::RelationCase, Choice::RelationCaseBeyondAscii};
inline constexpr CaseChoices kColumnCase{Choice::ColumnCase, Choice::ColumnCaseBeyondAscii};

std::string asciiLower(std::string_view text);
std::string asciiUpper(std::string_view text);

/// The text under Unicode case folding. Two names are twins when these are equal.
std::string foldCase(std::string_view text);

bool areTwins(std::string_view one, std::string_view other);

/// The modes under which a name that was given as `given` is reported as `reported`.
Ways modesReporting(std::string_view given, std::string_view reported);

}  // namespace catspec
