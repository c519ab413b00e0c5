// The templates that several pages use, and their data.
#pragma once

#include <string>
#include <string_view>

#include "catspec/cli/reports/grade.h"
#include "catspec/cli/reports/html/templates.h"
#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// A text with a grade's class and sign, as badge.mustache takes it.
TemplateData gradedText(Grade grade, std::string_view text);

/// For sentence.mustache: the text around the first catspec command between backticks.
TemplateData sentenceData(std::string_view text);

/// For section.mustache. `html` is a rendered template.
TemplateData sectionData(std::string_view id, std::string_view heading, const std::string& html);

/// The `tally` of tally.mustache: how many rules have each grade, or null if the catalog never
/// answered.
TemplateData tallyData(const Report& report);

/// The badge of a rule that was not tested, which tells why when it is pointed at.
std::string untestedBadge(const Report& report, Rule rule, const Publication& publication);

}  // namespace catspec::cli
