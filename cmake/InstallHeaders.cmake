# Installs the public headers and every file that they include. It runs at install time, so that it
# follows the includes as they are then. Install.cmake sets:
#
#   catspec_source      the source tree
#   catspec_headers     the public headers, relative to it
#   catspec_includedir  the include folder, absolute or relative to the prefix

cmake_policy(VERSION 3.22)

if(NOT IS_ABSOLUTE "${catspec_includedir}")
  set(catspec_includedir "${CMAKE_INSTALL_PREFIX}/${catspec_includedir}")
endif()

set(catspec_installed "")
while(catspec_headers)
  list(POP_FRONT catspec_headers header)
  if(NOT header IN_LIST catspec_installed)
    list(APPEND catspec_installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    file(INSTALL "${catspec_source}/${header}" DESTINATION "${catspec_includedir}/catspec/${folder}")

    set(directive "^#include \"catspec/([^\"]+)\".*")
    file(STRINGS "${catspec_source}/${header}" included REGEX "${directive}")
    list(TRANSFORM included REPLACE "${directive}" "\\1")
    list(APPEND catspec_headers ${included})
  endif()
endwhile()
