#include "catspec/cli/reports/html/templates.h"

#include <fmt/format.h>

#include <kainjow/mustache.hpp>
#include <map>
#include <stdexcept>

#include "catspec/cli/reports/markup.h"

namespace catspec::cli {
namespace {

namespace mustache = kainjow::mustache;

mustache::data asMustacheData(const TemplateData& value) {
  if (value.is_object()) {
    mustache::object members;
    for (const auto& [name, member] : value.items()) {
      members.emplace(name, asMustacheData(member));
    }
    return members;
  }
  if (value.is_array()) {
    mustache::list elements;
    for (const TemplateData& element : value) {
      elements.push_back(asMustacheData(element));
    }
    return elements;
  }
  if (value.is_number()) {
    return value.dump();
  }
  if (value.is_string() && !value.get_ref<const std::string&>().empty()) {
    return value.get<std::string>();
  }
  return value == true;
}

/// The library's own context passes over a name that is missing, and looks for included templates
/// among the data, where a catalog's text is.
class StrictContext final : public mustache::context<std::string> {
 public:
  StrictContext(std::string_view file, const mustache::data& data) : context(&data), file_(file) {}

  const mustache::data* get(const std::string& name) const override {
    if (const mustache::data* const value = context::get(name)) {
      return value;
    }
    throw std::logic_error(fmt::format("the template {} has no value for {}", file_, name));
  }

  const mustache::data* get_partial(const std::string& file) const override {
    return &included_.try_emplace(file, std::string(templateText(file))).first->second;
  }

 private:
  std::string_view file_;
  mutable std::map<std::string, mustache::data> included_;
};

}  // namespace

std::string_view templateText(std::string_view file) {
  static const std::map<std::string_view, std::string_view> kFiles{
#include "html_templates.inc"
  };
  const auto found = kFiles.find(file);
  if (found == kFiles.end()) {
    throw std::logic_error(fmt::format("there is no template {}", file));
  }
  return found->second;
}

std::string renderTemplate(std::string_view file, const TemplateData& data) {
  mustache::mustache parsed{std::string(templateText(file))};
  parsed.set_custom_escape(escaped);
  const mustache::data values = asMustacheData(data);
  StrictContext context(file, values);
  std::string html = parsed.render(context);
  if (!parsed.is_valid()) {
    throw std::logic_error(fmt::format("the template {}: {}", file, parsed.error_message()));
  }
  return html;
}

}  // namespace catspec::cli
