find_package(ZLIB REQUIRED)

catspec_library(trace_files
  SOURCES
    object_splitter.cpp
    text_file.cpp
    text_input.cpp
    trace.cpp
    trace_header.cpp
    trace_reader.cpp
    trace_writer.cpp
  PUBLIC catspec::codec
  PRIVATE ZLIB::ZLIB)
target_include_directories(catspec_trace_files SYSTEM PRIVATE ${CATSPEC_RAPIDJSON_INCLUDE_DIR})
