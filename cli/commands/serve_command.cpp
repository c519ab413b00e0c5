// catspec serve
#include <unistd.h>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/targets/configured_catalog.h"
#include "catspec/impls/process/serve.h"

namespace catspec::cli {

void addServeCommand(CLI::App& app, int& status) {
  auto options = std::make_shared<TargetOptions>();
  CLI::App* const command =
      app.add_subcommand("serve", "Run a target as an adapter, on stdin and stdout");
  command->add_option("TARGET", options->spec, "The catalog that answers")
      ->required()
      ->type_name("");
  addTargetFlags(*command, *options);
  command->callback([options, &status] {
    Target target(*options);
    ConfiguredCatalog catalog(target.open(), target.sessionOptions().catalogOptions);
    serve(catalog, STDIN_FILENO, STDOUT_FILENO);
    status = kConforms;
  });
}

}  // namespace catspec::cli
