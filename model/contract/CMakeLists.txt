catspec_library(contract
  SOURCES
    ascii.cpp
    catalog_info.cpp
    dialect.cpp
    operation.cpp
    printable.cpp
    protocol_names.cpp
    reply.cpp
    roles.cpp
    schema.cpp
    spark/default_methods.cpp
    spark/options.cpp
    spark/plugin_catalog.cpp
  PRIVATE PkgConfig::utf8proc)
catspec_add_folder(paimon)
