add_executable(dio_bench_map bench/map.c bench/map_kernels.c tests/map/scalar_kernels.c)
dio_configure(dio_bench_map)
set_target_properties(dio_bench_map PROPERTIES OUTPUT_NAME dio-bench-map)
target_include_directories(dio_bench_map PRIVATE src tests)
target_link_libraries(dio_bench_map PRIVATE diorama::map)

# The scalar kernels are the baseline, so the compiler may not turn them into vector ones.
target_compile_options(dio_bench_map PRIVATE -fno-tree-vectorize)
