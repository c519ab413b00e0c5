# What `./dev package` gives scikit-build-core in place of the project. It compiles nothing: it
# installs from a finished build, and adds the command's shared libraries and their licences.
#
#   CATSPEC_BUILD           the build folder
#   CATSPEC_BUILD_PACKAGES  the Debian packages whose headers or archives are compiled in

cmake_minimum_required(VERSION 3.22)
project(catspec_wheel LANGUAGES NONE)

add_custom_target(catspec)
install(SCRIPT ${CATSPEC_BUILD}/cmake_install.cmake COMPONENT command)
install(CODE "
  set(command [[${CATSPEC_BUILD}/bin/catspec]])
  set(packages [[${CATSPEC_BUILD_PACKAGES}]])
  include([[${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake]])"
  COMPONENT command)
