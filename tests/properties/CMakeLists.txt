foreach(folder harness explore prove races busy)
  add_subdirectory(${folder})
endforeach()
