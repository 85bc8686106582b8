# A game of your own starts like this, with the path to your checkout of Diorama.
cmake_minimum_required(VERSION 3.24)
project(walk C CXX)
if(NOT TARGET diorama::app)
  add_subdirectory(../.. diorama)
endif()

dio_game(walk TITLE "A walk among the stones" SOURCES walk.c)
