add_executable(dio_bench_town bench/town.c)
dio_configure(dio_bench_town)
add_dependencies(dio_bench_town town)
target_link_libraries(dio_bench_town PRIVATE town_parts)
set_target_properties(dio_bench_town PROPERTIES OUTPUT_NAME dio-bench-town # beside the town's assets
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/worlds/town)
