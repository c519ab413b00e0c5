// The flags that several commands have.
#include "catspec/cli/commands/commands.h"
#include "catspec/cli/config/config_flag.h"
#include "catspec/model/text.h"

namespace catspec::cli {

CLI::Validator notEmpty() {
  return {[](const std::string& text) { return text.empty() ? "must not be empty" : ""; }, ""};
}

void addTargetFlags(CLI::App& command, TargetOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* description) {
    command.add_option(name, value, description)
        ->type_name(type)
        ->allow_extra_args(false)
        ->group("Target");
  };
  addConfigFlag(command, options)->group("Target");
  add("--conf", options.conf, "K=V", "An option of the catalog; may be repeated");
  add("--dialect", options.dialect, "NAME", "spark or paimon, for a target that has both");
  add("--jars", options.jars, "LIST", "For spark:CLASS: jars, folders or Maven coordinates");
  add("--spark-version", options.sparkVersion, "V",
      "For spark:CLASS: 3.5, 3.5_2.13, 4.0 to 4.3, or a full version");
  add("--timeout", options.timeout, "30s", "How long one call may take");
}

void addScopeFlags(CLI::App& command, TargetOptions& options) {
  command
      .add_option("--namespace", options.within,
                  "Work inside this existing namespace, and create none")
      ->type_name("NS")
      ->check(notEmpty())
      ->group("Scope");
  command
      .add_option("--table-property", options.tableProperties,
                  "Given to every table that is created; may be repeated")
      ->type_name("K=V")
      ->allow_extra_args(false)
      ->group("Scope");
  command
      .add_flag("--unsafe-names", options.unsafeNames,
                "Also send names with / or .. to a store that catspec did not make")
      ->group("Scope");
}

void addProfileFlag(CLI::App& command, std::string& file) {
  command.add_option("--profile", file, "Declares the catalog's choices instead of learning them")
      ->type_name("FILE")
      ->check(notEmpty());
}

CLI::Option* addFailOnFlag(CLI::App& command, std::optional<Harm>& least) {
  const auto take = [&least](const std::string& name) {
    least = harmNamed(name);
    if (!least) {
      throw CLI::ValidationError(
          "--fail-on", "it takes data-loss, wrong-state, unavailable, wrong-error or advice, not " +
                           inQuotes(name));
    }
  };
  return command
      .add_option_function<std::string>(
          "--fail-on", take,
          "The least harm that fails the run: data-loss, wrong-state, unavailable, wrong-error "
          "(the default) or advice")
      ->type_name("HARM");
}

}  // namespace catspec::cli
