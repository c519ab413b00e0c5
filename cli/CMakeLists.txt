find_package(CLI11 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus>=3.1)
find_path(CATSPEC_MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake)

# Reports and known deviations, which need none of the targets. The GoogleTest suite uses them too.
catspec_library(reports
  SOURCES
    known/baseline.cpp
    known/known_file.cpp
    known/matching.cpp
    known/recheck.cpp
    known/selection.cpp
    reports/titles/subject.cpp
    reports/titles/title.cpp
    reports/merge/comparison.cpp
    reports/merge/contract_coverage.cpp
    reports/files/finding_files.cpp
    reports/terminal/finding_text.cpp
    reports/blocker_text.cpp
    reports/grade.cpp
    reports/html/html_comparison.cpp
    reports/html/html_coverage.cpp
    reports/html/html_finding.cpp
    reports/html/html_page.cpp
    reports/html/html_profile.cpp
    reports/html/html_report.cpp
    reports/html/html_style.cpp
    reports/html/shared_parts.cpp
    reports/html/templates.cpp
    reports/terminal/ink.cpp
    reports/files/json_file.cpp
    reports/files/json_place.cpp
    reports/files/junit_report.cpp
    reports/markup.cpp
    reports/merge/merging.cpp
    reports/files/profile_file.cpp
    reports/terminal/progress_line.cpp
    reports/publish.cpp
    reports/files/report_json.cpp
    reports/rule_reference.cpp
    reports/merge/shards.cpp
    reports/step_lines.cpp
    reports/files/stored_run.cpp
    reports/terminal/terminal_report.cpp
    reports/lane_chart.cpp
    reports/wording.cpp
  PUBLIC catspec::properties fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE pugixml::pugixml)
target_include_directories(catspec_reports SYSTEM PRIVATE ${CATSPEC_MUSTACHE_INCLUDE_DIR})
catspec_embed_text(catspec_reports html_templates.inc
  reports/html/templates/*.mustache reports/html/templates/*.css)
target_compile_definitions(catspec_reports PRIVATE CATSPEC_VERSION="${PROJECT_VERSION}")

# All else but the parsing of arguments, so that tests can link it.
catspec_library(cli
  SOURCES
    interrupt.cpp
    reproductions/finding_order.cpp
    reproductions/outward_steps.cpp
    reproductions/race_essentials.cpp
    reproductions/reproducers.cpp
    reproductions/reproductions.cpp
    reproductions/run_filter.cpp
    reproductions/sql_catalog.cpp
    reproductions/sql_rerun.cpp
    reproductions/sql_script.cpp
    reproductions/sql_trial.cpp
    reproductions/sql_trials.cpp
    targets/bridges.cpp
    targets/scratch_folder.cpp
    targets/target.cpp
    targets/target_secrets.cpp
    targets/target_table.cpp
  PUBLIC
    catspec::reports catspec::faulty catspec::iceberg_rest catspec::memory catspec::process
    catspec::record catspec::sqlite catspec::warehouse)

add_subdirectory(proxy)

add_executable(catspec
  main.cpp
  commands/check_command.cpp
  commands/explore_command.cpp
  commands/replay_command.cpp
  commands/clean_command.cpp
  commands/last_resort.cpp
  commands/merge_command.cpp
  commands/migrate_command.cpp
  commands/trace_runs.cpp
  commands/race_flags.cpp
  commands/record_command.cpp
  commands/rules_commands.cpp
  commands/serve_command.cpp
  commands/shared_flags.cpp
  config/config_file.cpp
  config/config_flag.cpp
  config/variables.cpp)
target_link_libraries(catspec
  PRIVATE catspec::cli catspec::explore catspec::proxy catspec::rerun CLI11::CLI11
    PkgConfig::tomlplusplus)
target_compile_definitions(catspec PRIVATE CATSPEC_VERSION="${PROJECT_VERSION}")
catspec_compile_options(catspec)
catspec_link_allocator(catspec)
add_executable(catspec::command ALIAS catspec)

# The command looks for its bridges in ../share/catspec, here as where it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/catspec)
foreach(bridge python jvm)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/impls/${bridge} ${PROJECT_BINARY_DIR}/share/catspec/${bridge}
    SYMBOLIC)
endforeach()
if(CMAKE_CONFIGURATION_TYPES)
  # With several configurations, the command is one folder further down.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  file(CREATE_LINK ../share ${PROJECT_BINARY_DIR}/bin/share SYMBOLIC)
endif()

foreach(target catspec catspec_cli catspec_reports)
  catspec_optimise(${target} COLD)
endforeach()
catspec_link_hot_code_first(catspec)
