add_library(dio_test_sweep STATIC sweep.c)
dio_configure(dio_test_sweep)
target_link_libraries(dio_test_sweep PUBLIC dio_test_support)

dio_test(faults/saving dio_test_sweep dio_test_faults dio_test_lockstep dio_test_net dio_map_test_support)
dio_test(faults/verbs dio_test_sweep dio_test_faults dio_test_lockstep dio_test_editor verbs)

# tools/web.sh has built the optimised program.
dio_test_command(faults.limits
  ${DIO_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py ${PROJECT_SOURCE_DIR}/build/release/bin/dio)
dio_test_command(faults.threads ${CMAKE_CURRENT_SOURCE_DIR}/threads_test.sh)
