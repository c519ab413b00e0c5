# Compiles text files into a library, so that it needs none of them at run time.

# catspec_embed_text(TARGET OUTPUT PATTERN...)
#
# Writes OUTPUT, for the target's sources to include: `{"NAME", "TEXT"},` for each file that
# matches, with TEXT lacking the file's last newline. That happens at configure time, so clang-tidy
# needs no build. A file that is added or changed makes the next build configure again.
function(catspec_embed_text target output)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(path ${files})
    get_filename_component(name ${path} NAME)
    file(READ ${path} text)
    string(REGEX REPLACE "\n$" "" text "${text}")
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${output} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
