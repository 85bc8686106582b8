add_library(dio_test_sweep STATIC sweep.c)
dio_configure(dio_test_sweep)
target_link_libraries(dio_test_sweep PUBLIC dio_test_support)

dio_test(faults/saving dio_test_sweep dio_test_faults dio_test_lockstep dio_test_net dio_map_test_support)
dio_test(faults/verbs dio_test_sweep dio_test_faults dio_test_lockstep dio_test_editor verbs)

add_executable(faults.postgres postgres_test.c)
dio_configure(faults.postgres)
target_link_libraries(faults.postgres PRIVATE
  dio_test_sweep dio_test_faults dio_test_lockstep diorama::postgres dep::postgres)
dio_test_command(faults.postgres ${PROJECT_SOURCE_DIR}/tests/net/with_postgres.sh $<TARGET_FILE:faults.postgres>)

# AddressSanitizer's usual 256 MiB of freed blocks would make each fork several times as slow.
set_property(TEST faults.saving APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=quarantine_size_mb=16)

# tools/web.sh has built the optimised program.
dio_test_command(faults.limits
  ${DIO_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py ${PROJECT_SOURCE_DIR}/build/release/bin/dio)
dio_test_command(faults.threads ${CMAKE_CURRENT_SOURCE_DIR}/threads_test.sh)
