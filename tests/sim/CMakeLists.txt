if(EMSCRIPTEN)
  dio_node_program(sim-replay SOURCES replay.c LIBRARIES diorama::sim EXPORTS main)
  return()
endif()

add_library(dio_test_yard STATIC yard.c)
dio_configure(dio_test_yard)
target_link_libraries(dio_test_yard PUBLIC dio_test_support diorama::physics)
foreach(test collision events jumping physics walking)
  dio_test(sim/${test} dio_test_yard)
endforeach()

add_executable(sim-replay replay.c)
dio_configure(sim-replay)
target_include_directories(sim-replay PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sim-replay PRIVATE diorama::sim)
dio_test_command(sim.replay ${CMAKE_COMMAND} -E env DIO_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/replay.test.js)
