#include "catspec/cli/targets/target_table.h"

#include "catspec/cli/exit_status.h"
#include "catspec/cli/targets/bridges.h"
#include "catspec/impls/faulty/zoo.h"
#include "catspec/impls/iceberg_rest/iceberg_rest.h"
#include "catspec/impls/memory/memory.h"
#include "catspec/impls/sqlite/sqlite_catalog.h"
#include "catspec/impls/warehouse/warehouse.h"
#include "catspec/model/contract/printable.h"

namespace catspec::cli {
namespace {

using Path = std::filesystem::path;
using Words = std::vector<std::string>;

/// The first use of the JVM bridge downloads Spark and builds the bridge.
constexpr std::chrono::minutes kJvmStartTimeout{20};
/// Importing a catalog's packages can take longer than any call.
constexpr std::chrono::minutes kPythonStartTimeout{2};

std::unique_ptr<Catalog> openSqliteTarget(Target& target) {
  const bool temporary = target.ownsStore();
  return openSqlite({.file = temporary ? target.newStore() / "catalog.db" : Path(target.argument()),
                     .sync = !temporary});
}

std::unique_ptr<Catalog> openWarehouseTarget(Target& target) {
  const bool temporary = target.ownsStore();
  return openWarehouse(
      {temporary ? target.newStore() : Path(target.argument()), target.dialect(), !temporary});
}

AdapterCommand shellCommand(const TargetOptions&, const std::string& line, const Path&) {
  return {.argv = {"/bin/sh", "-c", line}};
}

AdapterCommand pyIcebergCommand(const TargetOptions&, const std::string& name, const Path& store) {
  return pythonBridge({"pyiceberg", name, "--store", store});
}

AdapterCommand pyPaimonCommand(const TargetOptions&, const std::string& folder, const Path& store) {
  return pythonBridge({"pypaimon", folder.empty() ? store.string() : folder});
}

AdapterCommand sparkCommand(const TargetOptions& options, const std::string& className,
                            const Path& store) {
  Words argv{bridgeFolder("jvm") / "catspec-jvm", className, "--store", store};
  for (const std::string& jars : options.jars) {
    argv.insert(argv.end(), {"--jars", jars});
  }
  if (!options.sparkVersion.empty()) {
    argv.insert(argv.end(), {"--spark-version", options.sparkVersion});
  }
  return {.argv = std::move(argv)};
}

Words serveSqlite(const std::string&, const std::string& folder) {
  return {"sqlite:" + folder + "/catalog.db"};
}

Words serveWarehouse(const std::string&, const std::string& folder) {
  return {"warehouse:" + folder};
}

Words serveSpecimen(const std::string& spec, const std::string& folder) {
  return {spec, "--conf", std::string(kSpecimenStoreOption) + "=" + folder};
}

}  // namespace

std::span<const TargetType> targetTypes() {
  static const std::vector<TargetType> kTypes{
      {.scheme = "sqlite",
       .kind = Target::Kind::Sqlite,
       .usage = "sqlite[:FILE]",
       .summary = "catspec's own catalog in a SQLite file",
       .takesPath = true,
       .open = openSqliteTarget,
       .argumentIsPath = true,
       .serveArguments = serveSqlite},

      {.scheme = "warehouse",
       .kind = Target::Kind::Warehouse,
       .usage = "warehouse[:DIR]",
       .summary = "catspec's own catalog in a folder",
       .takesPath = true,
       .dialects = {Dialect::Spark, Dialect::Paimon},
       .open = openWarehouseTarget,
       .argumentIsPath = true,
       .serveArguments = serveWarehouse},

      {.scheme = "memory",
       .kind = Target::Kind::Memory,
       .usage = "memory",
       .summary = "catspec's own catalog in memory",
       .takesArgument = false,
       .dialects = {Dialect::Spark, Dialect::Paimon},
       .open = [](Target& target) { return openMemory(target.dialect()); },
       .crashRefusal = "--crash needs a store that outlives a process, and memory has none"},

      {.scheme = "faulty",
       .kind = Target::Kind::Faulty,
       .usage = "faulty:NAME",
       .summary = "one with a known bug or oddity (catspec zoo)",
       .requiredArgument = "NAME",
       .open = [](Target& target) { return openSpecimen(target.argument()); },
       .ownsStore = [](std::string_view) { return true; },
       .serveArguments = serveSpecimen},

      {.scheme = "exec",
       .kind = Target::Kind::Exec,
       .usage = "exec:COMMAND",
       .summary = "any catalog, through an adapter",
       .requiredArgument = "COMMAND",
       .command = shellCommand,
       .maskArgument = [](const std::string& line,
                          Secrets& found) { return maskCommand(line, found); }},

      {.scheme = "pyiceberg",
       .kind = Target::Kind::PyIceberg,
       .usage = "pyiceberg:sql  pyiceberg:NAME",
       .summary = "PyIceberg's SqlCatalog, or a configured catalog",
       .requiredArgument = "sql, or a configured catalog's name",
       .command = pyIcebergCommand,
       .isBridge = true,
       .startTimeout = kPythonStartTimeout,
       .ownsStore = [](std::string_view name) { return name == "sql"; },
       .reproducer = &kPythonReproducer,
       .takesIcebergTypes = true},

      {.scheme = "pypaimon",
       .kind = Target::Kind::PyPaimon,
       .usage = "pypaimon[:DIR]",
       .summary = "pypaimon on a warehouse",
       .takesPath = true,
       .command = pyPaimonCommand,
       .isBridge = true,
       .startTimeout = kPythonStartTimeout,
       .reproducer = &kPythonReproducer},

      {.scheme = "spark",
       .kind = Target::Kind::Spark,
       .usage = "spark:CLASS",
       .summary = "a Spark catalog plugin",
       .requiredArgument = "CLASS",
       .takesJars = true,
       .command = sparkCommand,
       .isBridge = true,
       .startTimeout = kJvmStartTimeout,
       .scratchContent = ScratchFolder::Content::Programs,
       // The JVM bridge cannot tell where a catalog keeps its store.
       .crashRefusal = "--crash needs a store that outlives the JVM",
       .durableConf = "catspec.durable=true",
       .reproducer = &kJavaReproducer,
       .speaksSql = true},

      {.scheme = "iceberg-rest",
       .kind = Target::Kind::IcebergRest,
       .usage = "iceberg-rest:URL",
       .summary = "an Iceberg REST server",
       .requiredArgument = "URL",
       .open =
           [](Target& target) { return openIcebergRest({target.argument(), target.timeout()}); },
       .crashRefusal = "--crash kills only processes that catspec started, and a server is none",
       .secretVariables = {"CATSPEC_REST_TOKEN", "CATSPEC_REST_CREDENTIAL"},
       .reproducer = &kCurlReproducer},
  };
  return kTypes;
}

const TargetType& targetTypeOf(std::string_view spec) {
  const std::string_view scheme = spec.substr(0, spec.find(':'));
  std::vector<std::string_view> known;
  for (const TargetType& type : targetTypes()) {
    if (type.scheme == scheme) {
      return type;
    }
    known.push_back(type.scheme);
  }
  // It may be a command that lacks its `exec:`, whose secrets come after the first word.
  const std::string_view shown = scheme.substr(0, scheme.find_first_of(" \t\n="));
  throw UsageError(unknownNameMessage("target", shown, known) +
                   " (catspec --help lists the targets)");
}

}  // namespace catspec::cli
