cmake_minimum_required(VERSION 3.21)
project(diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIO_WERROR "Treat warnings as errors" OFF)
option(DIO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DIO_TESTS "Build the tests" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Module.cmake)

add_subdirectory(src/base)
add_subdirectory(src/platform)
add_subdirectory(src/asset)
add_subdirectory(src/scene)
add_subdirectory(src/render)
add_subdirectory(src/app)
add_subdirectory(src/map)
add_subdirectory(cli)
include(bench/map.cmake)

if(DIO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
