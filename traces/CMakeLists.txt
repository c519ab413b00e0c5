# RapidJSON is headers alone, and no header of ours includes it.
find_path(CATSPEC_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

foreach(folder codec files record replay)
  add_subdirectory(${folder})
endforeach()
