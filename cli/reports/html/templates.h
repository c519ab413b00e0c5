// The Mustache templates in templates/, which are compiled into the library.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace catspec::cli {

/// What a template is filled with. Null, false, an empty text and an empty list skip a section.
using TemplateData = nlohmann::ordered_json;

/// The text of a file in templates/, without its last newline. Throws std::logic_error if there is
/// no such file.
std::string_view templateText(std::string_view file);

/// Fills a template. `{{name}}` is `escaped`, and so fit for an element or a quoted attribute;
/// `{{>file}}` includes another template; `{{{html}}}` is only for what this function has returned.
/// Throws std::logic_error if the template is malformed, or uses a name that `data` lacks.
std::string renderTemplate(std::string_view file, const TemplateData& data);

}  // namespace catspec::cli
