add_subdirectory(contract)

find_package(Boost REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

catspec_library(model
  SOURCES
    choice.cpp
    entry.cpp
    history.cpp
    key.cpp
    known_properties.cpp
    letter_case.cpp
    plainness.cpp
    prefixes.cpp
    profile.cpp
    rule_patterns.cpp
    rules.cpp
    state.cpp
    state_hash.cpp
    types.cpp
    # Spark's own part, and the judge.
    column_changes.cpp
    metadata_columns.cpp
    schema_evolution.cpp
    store_assignment.cpp
    text.cpp
    violation.cpp
    diagnosis.cpp
    effects.cpp
    inspection.cpp
    judge.cpp
    ruling.cpp
    ruling_places.cpp
    # The operations.
    spec/alter_table.cpp
    spec/changelog.cpp
    spec/keyspace.cpp
    spec/listings.cpp
    spec/namespaces.cpp
    spec/paimon.cpp
    spec/paimon_snapshots.cpp
    spec/plugin.cpp
    spec/specification.cpp
    spec/tables.cpp
    spec/time_travel.cpp
    spec/views.cpp
    # What they share.
    spec/column_match.cpp
    spec/hidden_names.cpp
    spec/listing_match.cpp
    spec/parents.cpp
    spec/property_match.cpp
    spec/table_identity.cpp
    spec/table_match.cpp
    spec/view_match.cpp
  PUBLIC catspec::contract
  PRIVATE Boost::headers fmt::fmt PkgConfig::utf8proc)
