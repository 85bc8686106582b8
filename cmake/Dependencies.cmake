# Gives every third-party library one target, named dep::NAME. An installed Diorama reads this too.

include_guard(GLOBAL)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

function(dio_package name)
  pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  set_target_properties(PkgConfig::${name} PROPERTIES DIO_PKG_CONFIG "${ARGN}")
  add_library(dep::${name} ALIAS PkgConfig::${name})
endfunction()

dio_package(bullet bullet)
dio_package(cjson libcjson)
dio_package(curl libcurl)
dio_package(draco draco)
dio_package(egl egl)
dio_package(expat expat)
dio_package(gles glesv2)
dio_package(opus opus)
dio_package(png libpng)
dio_package(sdl sdl2)
dio_package(sdl_image SDL2_image)
dio_package(sqlite sqlite3)
dio_package(stb stb)
dio_package(websockets libwebsockets)
dio_package(zstd libzstd)

find_package(meshoptimizer REQUIRED GLOBAL)
add_library(dep::meshoptimizer INTERFACE IMPORTED GLOBAL)
target_link_libraries(dep::meshoptimizer INTERFACE meshoptimizer::meshoptimizer)
set_target_properties(dep::meshoptimizer PROPERTIES DIO_LINK_FLAGS -lmeshoptimizer) # it has no .pc file

add_library(dep::system INTERFACE IMPORTED GLOBAL)
target_link_libraries(dep::system INTERFACE Threads::Threads m)
set_target_properties(dep::system PROPERTIES DIO_LINK_FLAGS "-pthread;-lm")
