add_subdirectory(contract)

find_package(Boost REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

catspec_library(model
  SOURCES
    rules/choice.cpp
    state/entry.cpp
    state/history.cpp
    state/key.cpp
    state/known_properties.cpp
    state/letter_case.cpp
    rules/plainness.cpp
    spec/prefixes.cpp
    rules/profile.cpp
    rules/rule_patterns.cpp
    rules/rules.cpp
    state/state.cpp
    state/state_hash.cpp
    spec/types.cpp
    # Spark's own part, and the judge.
    spec/column_changes.cpp
    spark/metadata_columns.cpp
    spark/schema_evolution.cpp
    spark/store_assignment.cpp
    text.cpp
    judge/violation.cpp
    judge/diagnosis.cpp
    judge/effects.cpp
    judge/inspection.cpp
    judge/judge.cpp
    judge/ruling.cpp
    judge/ruling_places.cpp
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
