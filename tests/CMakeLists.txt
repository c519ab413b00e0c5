find_package(GTest REQUIRED)
include(GoogleTest)

foreach(folder
    model traces impls/memory impls/sqlite impls/warehouse impls/faulty impls/process
    impls/iceberg_rest properties cli gtest fuzz bench)
  add_subdirectory(${folder})
endforeach()
