add_executable(bench-atlas bench/atlas.c)
dio_configure(bench-atlas)
target_link_libraries(bench-atlas PRIVATE diorama::map_view)
