# Reads public_headers.txt, and generates a forwarding header at the old path of each moved one.

set(CATSPEC_HEADER_TABLE ${CMAKE_CURRENT_LIST_DIR}/public_headers.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CATSPEC_HEADER_TABLE})

# Sets CATSPEC_PUBLIC_HEADERS to the public headers as they lie in the source tree,
# CATSPEC_MOVED_HEADERS to the old paths, and CATSPEC_MOVED_<old path> to where that one went.
function(catspec_read_header_table)
  set(public "")
  set(moved "")
  file(STRINGS ${CATSPEC_HEADER_TABLE} rows REGEX "^[^#]")
  foreach(row ${rows})
    separate_arguments(paths UNIX_COMMAND "${row}")
    list(POP_FRONT paths path)
    if(NOT paths)
      set(paths ${path})
    elseif(EXISTS ${PROJECT_SOURCE_DIR}/${path})
      message(FATAL_ERROR "${path} exists, but ${CATSPEC_HEADER_TABLE} says that it has moved.")
    else()
      list(APPEND moved ${path})
      set(CATSPEC_MOVED_${path} ${paths} PARENT_SCOPE)
    endif()
    foreach(header ${paths})
      if(NOT EXISTS ${PROJECT_SOURCE_DIR}/${header})
        message(FATAL_ERROR "The public header ${header} is missing. If it has moved, give its new "
          "path in the row of ${path} in ${CATSPEC_HEADER_TABLE}.")
      endif()
    endforeach()
    list(APPEND public ${paths})
  endforeach()
  set(CATSPEC_PUBLIC_HEADERS ${public} PARENT_SCOPE)
  set(CATSPEC_MOVED_HEADERS ${moved} PARENT_SCOPE)
endfunction()
catspec_read_header_table()

# Writes, below the include folder `includes`, a forwarding header for each header that has moved to
# a path that starts with `prefix`.
function(catspec_write_forwarding_headers includes prefix)
  file(MAKE_DIRECTORY ${includes})
  foreach(old ${CATSPEC_MOVED_HEADERS})
    if("${CATSPEC_MOVED_${old}}" MATCHES "^${prefix}")
      list(JOIN CATSPEC_MOVED_${old} "\"\n#include \"catspec/" paths)
      file(CONFIGURE OUTPUT ${includes}/catspec/${old}
        CONTENT "// This header has moved.\n#include \"catspec/@paths@\"\n" @ONLY)
    endif()
  endforeach()
endfunction()
