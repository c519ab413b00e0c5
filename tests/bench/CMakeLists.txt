add_executable(zoo_score zoo_score.cpp)
target_link_libraries(zoo_score PRIVATE fmt::fmt catspec::properties catspec::faulty catspec::memory)
target_include_directories(zoo_score PRIVATE ${PROJECT_SOURCE_DIR}/tests)
catspec_compile_options(zoo_score)
catspec_link_allocator(zoo_score)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(check_benchmark EXCLUDE_FROM_ALL check_benchmark.cpp)
  target_link_libraries(check_benchmark
    PRIVATE catspec::properties catspec::faulty catspec::memory fmt::fmt benchmark::benchmark)
  target_include_directories(check_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  catspec_compile_options(check_benchmark)
  catspec_link_allocator(check_benchmark)

  add_executable(busy_benchmark EXCLUDE_FROM_ALL
    busy_benchmark.cpp ../properties/busy/busy_clients.cpp)
  target_link_libraries(busy_benchmark
    PRIVATE catspec::memory catspec::races catspec::rerun catspec::warehouse benchmark::benchmark_main)
  target_include_directories(busy_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  catspec_compile_options(busy_benchmark)
  catspec_link_allocator(busy_benchmark)
  catspec_link_hot_code_first(busy_benchmark)
endif()
