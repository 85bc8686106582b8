# find_package(Diorama) gives the targets diorama::MODULE and the function dio_game, as add_subdirectory does. Under
# Emscripten they are the browser's.

if(TARGET diorama::app)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.24)
  set(Diorama_FOUND FALSE)
  set(Diorama_NOT_FOUND_MESSAGE "Diorama needs CMake 3.24 or later")
  return()
endif()
cmake_policy(VERSION 3.24)
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} Diorama_PREFIX) # /lib may be a link to /usr/lib
cmake_path(SET Diorama_PREFIX NORMALIZE ${Diorama_PREFIX}/../../..)

enable_language(C CXX) # Bullet and Draco need the C++ linker
if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/wasm.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/web_files.cmake)
  set(DIO_DRACO3D ${Diorama_PREFIX}/lib/diorama/draco3d)
else()
  include(${Diorama_PREFIX}/lib/diorama/cmake/Dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/desktop.cmake)
endif()
include(${Diorama_PREFIX}/lib/diorama/cmake/Game.cmake)

function(dio_name_modules)
  get_property(modules DIRECTORY PROPERTY IMPORTED_TARGETS)
  list(FILTER modules INCLUDE REGEX ^dio_)
  foreach(module IN LISTS modules)
    string(REGEX REPLACE ^dio_ diorama:: name ${module})
    add_library(${name} ALIAS ${module})
  endforeach()
endfunction()
dio_name_modules()
