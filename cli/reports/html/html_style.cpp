#include "catspec/cli/reports/html/html_style.h"

#include "catspec/cli/reports/html/templates.h"

namespace catspec::cli {

std::string_view styleSheet() { return templateText("style.css"); }

}  // namespace catspec::cli
