find_package(Boost REQUIRED)
find_package(rapidcheck REQUIRED)

catspec_library(properties
  SOURCES
    calls.cpp
    failure_log.cpp
    finding.cpp
    health.cpp
    investigator.cpp
    leftovers.cpp
    probe.cpp
    probe_scripts.cpp
    probe_scripts/first_contact.cpp
    probe_scripts/keyspace.cpp
    probe_scripts/namespaces.cpp
    probe_scripts/tables.cpp
    prober.cpp
    report.cpp
    run_id.cpp
    scope.cpp
    sequence.cpp
    session.cpp
    generate/batch_maker.cpp
    generate/batch_maker_changes.cpp
    generate/batches.cpp
    generate/bearing.cpp
    generate/cast.cpp
    generate/contents.cpp
    generate/contents_definitions.cpp
    generate/crowds.cpp
    generate/epilogue.cpp
    generate/generator.cpp
    generate/inquiries.cpp
    generate/kinship.cpp
    generate/making.cpp
    generate/moves.cpp
    generate/novelty.cpp
    generate/opportunities.cpp
    generate/programme.cpp
    generate/reads.cpp
    generate/reads_for_caches.cpp
    generate/roll_call/batches.cpp
    generate/roll_call/columns.cpp
    generate/roll_call/names.cpp
    generate/roll_call/places.cpp
    generate/roll_call/roll_call.cpp
    generate/roll_call/turn_steps.cpp
    generate/roll_call/undoing.cpp
    generate/roll_call/values.cpp
    generate/stage.cpp
    generate/twins.cpp
    generate/writes.cpp
    check.cpp
    timetable.cpp
    shrink/forecast.cpp
    shrink/related_changes.cpp
    shrink/rewrite_calls.cpp
    shrink/rewrite_columns.cpp
    shrink/rewrite_names.cpp
    shrink/shrinker.cpp
    shrink/witness_reads.cpp
  PUBLIC catspec::model catspec::replay rapidcheck Threads::Threads
  PRIVATE Boost::headers)

foreach(folder explore prove races invariants rerun)
  catspec_add_folder(${folder})
endforeach()
