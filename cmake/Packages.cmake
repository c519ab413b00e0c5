# The tarball and the .deb that CPack makes of the installed tree.

set(CPACK_GENERATOR TGZ)
find_program(CATSPEC_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CATSPEC_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The catspec maintainers")
set(CPACK_PACKAGE_FILE_NAME
  catspec-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
  "catspec runs generated sequences of calls against a catalog, and shows each\n\
deviation from the contract with a short sequence. This package has the\n\
command, the C++ libraries, the Python and JVM bridges and the JSON Schemas.")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|out|\\.git)(/|$)")

# Depends is what the command links, as dpkg-shlibdeps finds it. The Python bridge and a build
# against the libraries need what is recommended, and spark: targets what is suggested.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The code needs later releases of these than its symbols show. The name of curl's package varies.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.37)")
set(CPACK_DEBIAN_PACKAGE_BREAKS "libcurl4 (<< 7.80)")
set(recommended
  "python3 (>= 3.10)" python3-venv
  "libcurl4-openssl-dev | libcurl-dev" libfmt-dev libpugixml-dev librapidcheck-dev libsqlite3-dev
  libutf8proc-dev nlohmann-json3-dev pkg-config zlib1g-dev)
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless | java17-sdk-headless, maven, libgtest-dev")

include(CPack)
