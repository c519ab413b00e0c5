// catspec migrate
#include "catspec/cli/commands/commands.h"
#include "catspec/cli/commands/trace_runs.h"
#include "catspec/cli/exit_status.h"

namespace catspec::cli {
namespace {

struct MigrateArguments {
  std::string trace;
  TargetOptions target;
  std::string out;
};

int runMigrate(const MigrateArguments& arguments) {
  refuseToOverwrite({arguments.trace}, arguments.out);
  prepareOutputFolder(arguments.out);
  TraceSource trace(arguments.trace);
  Target target(inDialectOf(trace, arguments.target));
  AgainstOptions options = againstOptionsFor(target);
  options.migrate = true;
  Publication publication{.folder = arguments.out, .replayed = true};
  const Report report = runTraces({&trace, 1}, target, options, publication);
  publish(report, publication);
  return exitStatusOf(report);
}

}  // namespace

void addMigrateCommand(CLI::App& app, int& status) {
  auto arguments = std::make_shared<MigrateArguments>();
  CLI::App& command =
      *app.add_subcommand("migrate", "Tell whether another catalog would serve a recorded job");
  command.add_option("TRACE", arguments->trace, "The job's trace; - is standard input")
      ->required()
      ->type_name("");
  command.add_option("TARGET", arguments->target.spec, "The catalog to move to")
      ->required()
      ->type_name("");
  command.add_option("--out", arguments->out, "Where to write the reports")->type_name("DIR");
  addTargetFlags(command, arguments->target);
  addScopeFlags(command, arguments->target);
  command.footer("Exit status: 0 no blocker, 1 a blocker, 2 cannot tell.");
  command.callback([arguments, &status] { status = runMigrate(*arguments); });
}

}  // namespace catspec::cli
