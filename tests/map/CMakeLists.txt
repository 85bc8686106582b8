add_library(dio_map_test_support STATIC probe.c scalar_kernels.c)
dio_configure(dio_map_test_support)
target_link_libraries(dio_map_test_support PUBLIC dio_test_support diorama::map)

foreach(name check geometry kernels output payload tiles world)
  dio_test(map/${name} dio_map_test_support)
endforeach()

target_link_libraries(map.payload PRIVATE dep::zstd)

# Debian's Python packages belong to its own interpreter, which need not be the first on the path.
find_program(DIO_PYTHON python3 HINTS /usr/bin REQUIRED)
dio_test_command(map.command ${DIO_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py $<TARGET_FILE:dio>)
dio_test_command(lint.python ${PROJECT_SOURCE_DIR}/tools/lint.sh python)
