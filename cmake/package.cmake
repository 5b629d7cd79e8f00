# A tarball of all that is installed and, where dpkg is, a .deb. ./dev package makes them.
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_CONTACT "The voxspan developers")
set(CPACK_PACKAGE_DESCRIPTION
    "It bakes a level into one small world that a server and its clients share,
and answers floors, moves, rays and paths from it while players change it.
This has the program with its studio, the C libraries and their headers.")
string(TOLOWER "voxspan-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# To link the static core, to draw text, and to open the studio.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzstd-dev, fonts-dejavu-core, xdg-utils")
# To link the static host library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libassimp-dev, libfontconfig-dev, libfreetype-dev, libfribidi-dev, \
libharfbuzz-dev, libjansson-dev, libmeshoptimizer-dev, libraqm-dev")

include(CPack)
