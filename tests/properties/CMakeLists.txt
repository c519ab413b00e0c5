foreach(folder harness explore prove races busy)
  catspec_add_folder(${folder})
endforeach()
