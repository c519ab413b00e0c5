find_package(Boost REQUIRED)
find_package(rapidcheck REQUIRED)

catspec_library(properties
  SOURCES
    causes/aftermath.cpp
    causes/causes.cpp
    causes/damage.cpp
    causes/features.cpp
    causes/harm.cpp
    causes/holdings.cpp
    causes/ingredients.cpp
    causes/trigger.cpp
    causes/trigger_shared_faults.cpp
    session/calls.cpp
    session/failure_log.cpp
    finding.cpp
    session/health.cpp
    shrink/investigator.cpp
    session/leftovers.cpp
    probe/probe.cpp
    probe/probe_scripts.cpp
    probe/scripts/first_contact.cpp
    probe/scripts/keyspace.cpp
    probe/scripts/namespaces.cpp
    probe/scripts/tables.cpp
    probe/prober.cpp
    report.cpp
    session/run_id.cpp
    session/scope.cpp
    session/sequence.cpp
    session/session.cpp
    generate/batch_maker.cpp
    generate/batch_maker_changes.cpp
    generate/batches.cpp
    generate/change_facts.cpp
    generate/name_pool.cpp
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
    generate/sequence_builder.cpp
    generate/related_names.cpp
    generate/writes.cpp
    check.cpp
    timetable.cpp
    shrink/forecast.cpp
    shrink/related_changes.cpp
    shrink/rewrite_calls.cpp
    shrink/rewrite_columns.cpp
    shrink/rewrite_names.cpp
    shrink/rewrite_nesting.cpp
    shrink/shrinker.cpp
    shrink/witness_reads.cpp
  PUBLIC catspec::model catspec::replay rapidcheck Threads::Threads
  PRIVATE Boost::headers)

foreach(folder explore prove races invariants replay)
  catspec_add_folder(${folder})
endforeach()
