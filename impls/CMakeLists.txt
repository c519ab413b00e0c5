foreach(folder memory sqlite warehouse faulty process iceberg_rest)
  add_subdirectory(${folder})
endforeach()
