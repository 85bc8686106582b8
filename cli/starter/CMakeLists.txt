cmake_minimum_required(VERSION 3.24)
project(game C CXX)

set(DIORAMA [==[@DIORAMA@]==] CACHE PATH "A checkout of Diorama")
add_subdirectory(${DIORAMA} diorama EXCLUDE_FROM_ALL)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scenes3d/* models/* audio/*)
dio_game(game TITLE "@TITLE@" SOURCES main.c ASSETS ${assets} FLAGS autoplay LIBRARIES diorama::play)

if(NOT EMSCRIPTEN)
  enable_testing()
  add_test(NAME it_can_be_won COMMAND game --autoplay --frames 3600)
  set_tests_properties(it_can_be_won PROPERTIES PASS_REGULAR_EXPRESSION "All [0-9]+ gems found")
endif()
