cmake_minimum_required(VERSION 3.24)
project(game C CXX)

set(DIORAMA [==[@DIORAMA@]==] CACHE PATH "A checkout of Diorama, or where it is installed")
if(EXISTS ${DIORAMA}/cmake/Game.cmake)
  add_subdirectory(${DIORAMA} diorama)
else()
  find_package(Diorama 0.1 REQUIRED HINTS ${DIORAMA} NO_CMAKE_FIND_ROOT_PATH)
endif()

file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scenes3d/* models/* audio/*)
dio_game(game TITLE "@TITLE@" SOURCES main.c ASSETS ${assets} FLAGS autoplay LIBRARIES diorama::play)

if(NOT EMSCRIPTEN)
  enable_testing()
  add_test(NAME it_can_be_won COMMAND game --autoplay --frames 3600)
  set_tests_properties(it_can_be_won PROPERTIES PASS_REGULAR_EXPRESSION "All [0-9]+ gems found")
endif()
