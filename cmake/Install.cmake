# What `cmake --install` lays out; docs/reference/installing.md describes it. No file names the
# prefix, so the tree can be moved. The command finds share/catspec from bin, so those two folders
# are fixed.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/catspec)
# The component `command` is all that a wheel takes.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)

# The headers. As a component, they can be installed with nothing built.
install(CODE "
  set(catspec_source [[${PROJECT_SOURCE_DIR}]])
  set(catspec_headers [[${CATSPEC_PUBLIC_HEADERS}]])
  set(catspec_includedir [[${CMAKE_INSTALL_INCLUDEDIR}]])
  include([[${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake]])"
  COMPONENT headers)
catspec_write_forwarding_headers(${PROJECT_BINARY_DIR}/forwarding/installed "")
install(DIRECTORY ${PROJECT_BINARY_DIR}/forwarding/installed/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT headers)

# The command and the libraries. The prover is left out, since it would bring in Z3, and the proxy,
# which has no public header.
get_property(libraries GLOBAL PROPERTY CATSPEC_LIBRARIES)
list(REMOVE_ITEM libraries catspec_prover catspec_proxy)
# A wheel has the shared libraries in lib/catspec. An RPATH, unlike a RUNPATH, also serves those that
# they load in turn.
set_target_properties(catspec PROPERTIES EXPORT_NAME command
  INSTALL_RPATH $ORIGIN/../lib/catspec INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
target_link_options(catspec PRIVATE LINKER:--disable-new-dtags)
install(TARGETS catspec ${libraries} EXPORT catspec
  RUNTIME DESTINATION bin
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/catspec COMPONENT libraries
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# All that must be built before an installation, without the tests.
add_custom_target(catspec_installable)
add_dependencies(catspec_installable catspec ${libraries})

# What find_package(catspec) reads.
install(EXPORT catspec NAMESPACE catspec:: FILE catspecTargets.cmake DESTINATION ${package_folder}
  COMPONENT libraries)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/catspecConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES cmake/catspecConfig.cmake ${PROJECT_BINARY_DIR}/catspecConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT libraries)

# The bridges, as source. The JVM's is compiled on first use, into the user's cache.
set(by_products "/(__pycache__|build[^/]*|out)$")
install(DIRECTORY impls/python/catspec_bridge DESTINATION share/catspec/python
  REGEX ${by_products} EXCLUDE)
install(FILES impls/python/pyproject.toml DESTINATION share/catspec/python)
install(DIRECTORY impls/jvm/launcher impls/jvm/src DESTINATION share/catspec/jvm)
install(PROGRAMS impls/jvm/catspec-jvm DESTINATION share/catspec/jvm)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ../share/catspec/jvm/catspec-jvm ${PROJECT_BINARY_DIR}/bin/catspec-jvm SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/bin/catspec-jvm DESTINATION bin)

install(DIRECTORY configs schemas DESTINATION share/catspec)
install(FILES README.md DESTINATION share/doc/catspec)
install(DIRECTORY docs examples DESTINATION share/doc/catspec REGEX ${by_products} EXCLUDE)
