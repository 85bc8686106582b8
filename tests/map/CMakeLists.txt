add_library(dio_map_test_support STATIC probe.c scalar_kernels.c)
dio_configure(dio_map_test_support)
target_link_libraries(dio_map_test_support PUBLIC dio_test_support diorama::map)

foreach(name check geometry kernels output payload tiles town world)
  dio_test(map/${name} dio_map_test_support)
endforeach()

target_link_libraries(map.payload PRIVATE dep::zstd)

# Debian's Python packages belong to its own interpreter, which need not be the first on the path.
find_program(DIO_PYTHON python3 HINTS /usr/bin REQUIRED)
dio_test_command(map.command ${DIO_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py $<TARGET_FILE:dio>)

# The view's tests share one run.
set(run ${CMAKE_CURRENT_BINARY_DIR}/run)
dio_test_command(map.view.run ${CMAKE_CURRENT_SOURCE_DIR}/view/generate.sh $<TARGET_FILE:dio> ${run})
set_tests_properties(map.view.run PROPERTIES FIXTURES_SETUP map_run)

add_library(dio_map_view_fixture STATIC view/fixture.c)
dio_configure(dio_map_view_fixture)
add_dependencies(dio_map_view_fixture atlas)
target_compile_definitions(dio_map_view_fixture PRIVATE
  TEST_MAP_RUN="${run}" TEST_MAP_SERVER="${PROJECT_SOURCE_DIR}/tools/js/map-server.js")
target_link_libraries(dio_map_view_fixture PUBLIC dio_test_stage diorama::map_view)

dio_test(map/view/parts diorama::map_view)
foreach(name interaction mishap picture refusal woods)
  dio_test(map/view/${name} dio_map_view_fixture)
endforeach()
dio_test_command(web.atlas ${CMAKE_COMMAND} -E env DIO_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} DIO_MAP_RUN=${run}
  node --test-reporter=spec ${PROJECT_SOURCE_DIR}/tests/worlds/atlas.test.js)
set_tests_properties(map.view.interaction map.view.mishap map.view.picture map.view.refusal map.view.woods web.atlas
  PROPERTIES FIXTURES_REQUIRED map_run)
