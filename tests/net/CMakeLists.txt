add_library(dio_test_net STATIC party.c)
dio_configure(dio_test_net)
target_compile_definitions(dio_test_net PUBLIC TEST_TOWN="${PROJECT_SOURCE_DIR}/worlds/town")
target_link_libraries(dio_test_net PUBLIC dio_test_support diorama::net)

dio_test(net/building dio_test_net)
dio_test(net/prediction dio_test_net)
dio_test(net/realm dio_test_net dep::sqlite)

# It runs on SQLite, and again on a PostgreSQL of its own.
dio_test(net/durability dio_test_net diorama::postgres diorama::socket dep::postgres)
add_dependencies(net.durability dio-server)
target_compile_definitions(net.durability PRIVATE TEST_SERVER="$<TARGET_FILE:dio-server>")
dio_test_command(net.postgres ${CMAKE_CURRENT_SOURCE_DIR}/with_postgres.sh $<TARGET_FILE:net.durability>)
foreach(test hosting server)
  dio_test_command(net.${test} ${CMAKE_COMMAND} -E env DIO_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/${test}.test.js)
endforeach()

add_executable(net-partner partner.c)
dio_configure(net-partner)
target_link_libraries(net-partner PRIVATE dio_test_net diorama::socket)
