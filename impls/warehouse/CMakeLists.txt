catspec_library(warehouse
  SOURCES
    column_options.cpp
    disk.cpp
    field.cpp
    file_system_catalog.cpp
    file_systems.cpp
    json_file.cpp
    layout.cpp
    local_file_system.cpp
    manifest_list.cpp
    option_faults.cpp
    own_files.cpp
    schema_change.cpp
    schema_validation.cpp
    snapshots.cpp
    spark_catalog.cpp
    staged_table.cpp
    store.cpp
    system_tables.cpp
    table_directory.cpp
    table_options.cpp
    table_schema.cpp
    warehouse.cpp
    word_lists.cpp
  PUBLIC catspec::contract catspec::paimon_contract
  PRIVATE catspec::codec fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(catspec_warehouse PRIVATE CATSPEC_WAREHOUSE_VERSION="${PROJECT_VERSION}")
