// The frame and the small parts that the HTML pages share. What is called `html` here is markup;
// all else is text, and is escaped.
#pragma once

#include <string>
#include <string_view>

#include "catspec/cli/reports/grade.h"

namespace catspec::cli {

/// A whole page, with its style. It forbids the browser to run or to fetch anything.
std::string htmlPage(std::string_view title, const std::string& html);

/// A section under a heading, or nothing if `html` is empty.
std::string htmlSection(std::string_view id, std::string_view heading, const std::string& html);

/// Text in the type for names.
std::string htmlCode(std::string_view text);

/// A sentence, in which the first catspec command between backticks becomes code.
std::string htmlSentence(std::string_view text);

/// A label in a grade's colour, with its sign.
std::string htmlBadge(Grade grade, std::string_view text);

/// The class that gives an element a grade's colours.
std::string_view classFor(Grade grade);

/// The grade whose colour and sign stand for a whole run.
Grade gradeOfRun(const Report& report);

/// The heading that a rule goes under: its group, as in the rule reference.
std::string headingOf(const Clause& clause, Dialect dialect);

}  // namespace catspec::cli
