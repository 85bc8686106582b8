# The .deb and the tarball. `./dio package` builds both halves, and then runs cpack.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME diorama)
set(CPACK_PACKAGE_CONTACT "The Diorama authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine for 3D worlds, in a window, a browser or headless")
set(CPACK_PACKAGE_DESCRIPTION "The dio command, five complete worlds, a multiplayer server, and the C library
for the desktop and for WebAssembly. The recommended packages are needed only
to build programs on the library.")
set(CPACK_PACKAGE_FILE_NAME diorama-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} diorama ALL / ${PROJECT_SOURCE_DIR}/build/web diorama ALL /)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# dpkg-shlibdeps finds what the programs link. The GL driver is loaded later: it is those libraries of
# packages.txt that are not for development. The rest of that group builds a game.
file(STRINGS tools/packages.txt packages REGEX "^desktop ")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tools/packages.txt)
list(TRANSFORM packages REPLACE "^desktop " "")
string(REPLACE " " ";" packages "${packages}")
list(FILTER packages EXCLUDE REGEX ^fonts-) # compiled in
set(drivers ${packages})
list(FILTER drivers INCLUDE REGEX ^lib)
list(FILTER drivers EXCLUDE REGEX -dev$)
list(REMOVE_ITEM packages ${drivers})
list(JOIN drivers ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "blender, emscripten, ffmpeg, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
