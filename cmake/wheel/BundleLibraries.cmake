# Copies the shared libraries of `command` to where its RPATH finds them, unchanged. The licences of
# their Debian packages, and of `packages`, go with them. It runs at install time.

cmake_policy(VERSION 3.22)

set(libraries ${CMAKE_INSTALL_PREFIX}/lib/catspec)
set(licences ${CMAKE_INSTALL_PREFIX}/share/doc/catspec/licences)

# glibc and the compiler's own libraries are the system's. The manylinux tag says how recent.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${command} RESOLVED_DEPENDENCIES_VAR files
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|resolv|rt|gcc_s|stdc\\+\\+)\\.so")
file(MAKE_DIRECTORY ${libraries} ${licences})
foreach(file ${files})
  cmake_path(GET file FILENAME name)
  file(COPY_FILE ${file} ${libraries}/${name})
  # dpkg knows a file as in /lib or as in /usr/lib, whichever its package says.
  file(REAL_PATH ${file} real)
  string(REGEX REPLACE "^/usr/" "/" real ${real})
  execute_process(COMMAND dpkg-query --search ${real} /usr${real} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^([^: ]+):")
    message(FATAL_ERROR "${file} is of no Debian package, so its licence is not known.")
  endif()
  list(APPEND packages ${CMAKE_MATCH_1})
endforeach()

list(REMOVE_DUPLICATES packages)
foreach(package ${packages})
  file(COPY_FILE /usr/share/doc/${package}/copyright ${licences}/${package}.txt)
endforeach()
# The texts that those files refer to.
file(GLOB texts /usr/share/common-licenses/*)
file(MAKE_DIRECTORY ${licences}/common-licenses)
foreach(text ${texts})
  cmake_path(GET text FILENAME name)
  file(COPY_FILE ${text} ${licences}/common-licenses/${name})
endforeach()
execute_process(
  COMMAND dpkg-query --show
    "--showformat=\${Package}: apt-get source \${source:Package}=\${source:Version}\n" ${packages}
  OUTPUT_FILE ${licences}/SOURCES.txt COMMAND_ERROR_IS_FATAL ANY)
